"""The reasons for waking an entity, as bits. Saves hold them by number: add only at the end."""

(
    DONE,  # its order ended
    FAILED,
    RANGE,  # the player came into range or touch, or left
    SENSES,  # it gained or lost its target, or the target left its band
    ALARMED,
    STRAINED,  # its leash held it back
    FELL,
    HURT,
    FRESH,  # it has no plan yet
    DEACTIVATED,  # it went inactive in mid-walk
    HEARD,
    CALLED,
    NOTICED,  # the clues in view have changed
    REACTED,  # its mind has taken notice of a noise, and has yet to plan
) = (1 << position for position in range(14))

NOISES = HEARD | CALLED
FOR_A_MIND = SENSES | STRAINED | ALARMED | NOTICED | NOISES
