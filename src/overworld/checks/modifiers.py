"""In entity data a piece of a name changes the entity, even the ROT in CARROT."""

import re
from collections.abc import Iterator

from overworld.core.errors import quoted
from overworld.core.shapes import Fault
from overworld.formats.entitydata.modifiers import MODIFIERS
from overworld.level.level import Level

_KEYS_NEEDED = {
    **{text: tuple(options) for text, options in MODIFIERS.items()},
    **dict.fromkeys(["ShwKEY", "debug"], ()),
    **dict.fromkeys(["TOG", "TOD"], ("mode",)),
}
_MODIFIER = re.compile("|".join(_KEYS_NEEDED))
_MORE_CAPITALS = re.compile(r"[A-Z](?![a-z])")


def accidental_modifiers(level: Level) -> Iterator[Fault]:
    """Warn of modifiers that are part of a longer word, and that affect the entity's type."""
    for index, entity in enumerate(level.entities):
        around = _MODIFIER.split(entity.name)
        for place, text in enumerate(_MODIFIER.findall(entity.name)):
            before, after = around[place][-1:], around[place + 1]
            if text.isupper():
                is_in_word = before.isupper() or bool(_MORE_CAPITALS.match(after))
            else:
                is_in_word = after[:1].islower() or (text.islower() and before.islower())
            if is_in_word and all(hasattr(entity, key) for key in _KEYS_NEEDED[text]):
                cause = f"the name holds the modifier {quoted(text)}, which the game will apply"
                fix = "Change its letter case. If it is meant, set it apart from the other letters."
                yield Fault(("entity", index, "name"), cause, fix)
