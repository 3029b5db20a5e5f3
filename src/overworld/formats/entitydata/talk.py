"""What the interact key does to an entity, as the steps of its `talk`."""

from typing import Any

from overworld.formats.entitydata.source import Source, Table, line_text, numbered, stated, whole

_SPOKEN = ("Talk", "Check", "TalkReturnToOriginalFlip")
_LOCKED_DOOR_EVENT = 59


def talk_steps(source: Source) -> list[Table]:
    interaction = source.record.interaction
    if interaction in _SPOKEN:
        return _dialogue(source)
    if interaction in ("Event", "LockedDoor"):
        number = source.record.event_id if interaction == "Event" else _LOCKED_DOOR_EVENT
        event = numbered(number)
        return [] if event is None else [{"run": event}]
    if interaction == "None":
        return []
    cause = f"the interaction {interaction} is not simulated, and only says its name"
    source.note_once("interaction", cause)
    return [{"say": f"[{interaction}]"}]


def _dialogue(source: Source) -> list[Table]:
    """The last entry whose flag is set, or is negative, is the one spoken."""
    steps: list[Table] = []
    later: list[str] = []
    for entry in reversed(source.record.dialogues.used):
        flag, line_id = whole(entry.x), whole(entry.y)
        when: list[Any] = [str(flag)] if flag >= 0 else []
        when += [{"not": other} for other in later]
        steps.append(stated({"when": when, "say": line_text(line_id)}))
        if flag < 0:
            break
        later.append(str(flag))
    return steps
