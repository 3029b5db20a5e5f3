"""What an object's page in the Internal Docs demands of its line, besides its arrays' lengths."""

from collections.abc import Iterator

from overworld.core.shapes import Fault
from overworld.formats.entitydata.places import CRYSTAL_BERRY
from overworld.formats.entitydata.record import Record

_NEED_A_BOX = ("BeetleGrass", "BreakableRock", "CoiledObject", "JumpSpring", "PushRock", "Switch")
_NEED_A_MODEL = frozenset(
    {
        "CoiledObject",
        "PathPlatform",
        "PressurePlate",
        "PushRock",
        "RollingRock",
        "RotatingPlatform",
        "SavePoint",
        "ScrewSwitch",
        "TempPlatform",
    }
)
_VALID_DATA: dict[str, dict[int, range]] = {
    "BeetleGrass": {0: range(7)},
    "Item": {0: range(CRYSTAL_BERRY + 1)},
    "JumpSpring": {1: range(2)},
    "PushRock": {2: range(4)},
    "RollingRock": {0: range(2)},
    "Switch": {0: range(2), 4: range(2)},
    "TriggerSwitch": {1: range(-1, 2)},
    "WaterSwitch": {4: range(2)},
}
_HONEY = 1


def unmet_demands(record: Record) -> Iterator[Fault]:
    """Each is keyed by its field's name."""
    if record.entity_type != "Object":
        return
    kind, data = record.object_type, dict(enumerate(record.data.used))
    if kind in _NEED_A_BOX and not record.has_box:
        yield Fault(("has_box",), f"{kind} needs a box, and it has none", "Give it one.")
    for slot, valid in _VALID_DATA.get(kind, {}).items():
        if data.get(slot, valid[0]) not in valid:
            fix = f"Use a number from {valid[0]} to {valid[-1]}."
            yield Fault(("data", slot), f"{kind} has no meaning for {data[slot]} here", fix)
    if kind == "Geizer" and data.get(0, 0) > _HONEY:
        yield Fault(("data", 0), f"the game has no geyser {data[0]}", "Use 0, or 1 for honey.")
    if kind == "Dropplet" and data.get(3, 0) > 0 and data[2] != 1:
        yield Fault(("data", 3), "the cube breaks at once", "Set data[2] to 1, or this to 0.")
    if kind == "PressurePlate" and record.activation_flag < -1:
        yield Fault(("activation_flag",), "the plate can never be pressed", "Use -1 for no flag.")
    if kind == "RotatingPlatform" and any(it.x == 1 for it in record.dialogues.used[1:2]):
        cause = "a platform that turns cannot be in loop mode"
        yield Fault(("dialogues", 1), cause, 'Set its x to 0. In TOML, remove repeat = "once".')


def missing_model(record: Record) -> Iterator[Fault]:
    is_object = record.entity_type == "Object"
    if is_object and record.object_type in _NEED_A_MODEL and record.anim_id < 0:
        fix = "Give it the sprite of another object of its type."
        yield Fault((), "it has no sprite, and the game's code for it needs a model", fix)
