"""Checks for distances in a mind that contradict each other."""

from collections.abc import Iterator

from overworld.behaviors.wandering import Meander, Wander
from overworld.characters.character import Character
from overworld.core.shapes import Fault
from overworld.level.level import Level
from overworld.level.parts import NestedDefinitions

_ORDER = (
    ("soft_leash", "leash", "it never takes effect"),
    ("reengage_range", "soft_leash", "it is keener away from home than at home"),
    ("near", "mid", "the middle band is empty"),
    ("mid", "far", "the far band is empty"),
    ("far", "out", "the last band is empty"),
)


def conflicting_distances(level: Level) -> Iterator[Fault]:
    wanders: NestedDefinitions[Wander | Meander] = NestedDefinitions(Wander, Meander)
    for index, entity in enumerate(level.entities):
        if not isinstance(entity, Character) or (mind := entity.mind) is None:
            continue
        bands = {attack.band for attack in mind.attacks or ()}
        for lesser, greater, effect in _ORDER:
            low, high = getattr(mind, lesser), getattr(mind, greater)
            matters = greater in bands or greater.endswith("leash")
            if matters and low is not None and high is not None and low > high:
                cause = f"{lesser} ({low:g}) is more than {greater} ({high:g}), so {effect}"
                fix = f"Lower {lesser}, or raise {greater}."
                yield Fault(("entity", index, "mind", lesser), cause, fix)
        if mind.leash is None:
            continue
        for path, part in wanders.of(entity.behavior):
            if part.within > mind.leash:
                cause = f"it wanders {part.within:g} from home, past its leash of {mind.leash:g}"
                fix = "Lower within, or raise mind.leash."
                yield Fault(("entity", index, "behavior", *path, "within"), cause, fix)
