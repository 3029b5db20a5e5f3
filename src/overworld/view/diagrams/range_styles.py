"""The styles of a mind's ranges, shared by all diagrams."""

from overworld.minds.mind import Mind
from overworld.view.diagrams.sheet import Style

SIGHT = Style("sight", (200, 130, 0), 45)
HEARING = Style("hearing", (28, 110, 200), 22, 1)
SMELL = Style("smell", (70, 140, 20), 40, 1)
LEASH = Style("leash", (103, 65, 217))
SOFT_LEASH = Style("soft leash", (174, 62, 201), width=1)


def senses(mind: Mind) -> list[tuple[Style, float, float]]:
    """Each sense's style, range and full angle. Hearing is for a noise of normal loudness."""
    carried = mind.hearing - mind.sound_cut
    heard = carried + mind.hearing_bonus if carried >= 0 else 0.0
    return [
        (SIGHT, mind.sight, mind.sight_angle),
        (HEARING, heard, mind.hearing_angle),
        (SMELL, mind.smell, 360.0),
    ]
