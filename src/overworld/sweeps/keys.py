"""Finds the option that a typed key means, and gives it another value."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import msgspec

from overworld.characters.character import Character
from overworld.core import limits
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef
from overworld.core.errors import quoted, suggestion
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, KeyPath, Reading, folded
from overworld.level.draft import Draft
from overworld.level.kinds import EntityShape, ancestry, with_kinds
from overworld.level.level import Level
from overworld.level.report import key_text
from overworld.level.settings import Settings
from overworld.minds.mind import Mind

Family = Literal["level", "player", "kinds", "entity"]

_WORD = re.compile(r""""([^"]*)"|'([^']*)'(?!\w)|([^./\[\]]+)""")
_PREFIXES: dict[str, Family] = {
    **dict.fromkeys(("kind", "kinds"), "kinds"),
    **dict.fromkeys(("entity", "entities"), "entity"),
    "level": "level",
    PLAYER: "player",
}
_NOT_VARIED = ("format", "tiled", "ldtk", "levels", "kept", "kinds", "entity", PLAYER)


class Key(msgspec.Struct, frozen=True):
    """An option of the level, the player, a kind or an entity."""

    family: Family
    owner: str = ""
    path: KeyPath = ()
    index: int = 0
    """An entity's index in the file."""

    def __str__(self) -> str:
        head = {"level": (), "player": (PLAYER,), "kinds": ("kinds", self.owner)}
        return key_text((*head.get(self.family, (self.owner,)), *self.path))

    def members(self, level: Level) -> list[EntityDef]:
        """The entities that the key may affect, as they start."""
        if self.family == "kinds":
            return [
                entity
                for entity, table in zip(level.entities, level.settings.entity, strict=True)
                if self.owner in ancestry(ENTITY_TYPES.write(table), level.kinds)
            ]
        if self.family == "entity":
            return [level.entities[self.index]]
        return [level.settings.player] if self.family == "player" else []

    def sample(self, level: Level) -> EntityDef:
        """An entity of the key's kind, as if spawned. Raises `Invalid`."""
        table = {"kind": self.owner, "at": (0, 0)}
        return EntityShape(level.kinds).read(table, Reading(level.written_in, level.units))

    def set_in(self, draft: Draft, value: Any) -> Draft:
        """A copy of the draft with the key set to a value. Raises `Invalid`."""
        tables = draft.tables
        head: KeyPath = {"level": (), "player": (PLAYER,), "kinds": ("kinds", self.owner)}.get(
            self.family, ("entity", self.index)
        )
        kinds = tables.get(key_like("kinds", tables) or "", {})
        return replace(draft, tables=_with(tables, (*head, *self.path), value, kinds, len(head)))


def key_named(text: str, level: Level) -> Key:
    """The key that some text names. Raises `Invalid`, suggesting the nearest key."""
    words = [word for groups in _WORD.findall(text) if (word := "".join(groups).strip())]
    if not 0 < len(words) <= limits.NESTING:
        raise Invalid("this is not a key", "Write KEY=A,B, as in player.speed=3,5.")
    owner, words = _owner(words, level)
    options = _options(owner, level)
    if not words:
        examples = [path for path in options.values() if path[-1] in ("sight", "speed")]
        example = msgspec.structs.replace(owner, path=examples[-1] if examples else ("at",))
        raise Invalid("it names no option", f"Add one, as in {example}.")
    path = options.get(folded(words[0]))
    if path is None:
        fix = suggestion(words[0], dict.fromkeys(str(path[-1]) for path in options.values()))
        raise Invalid(f"{str(owner) or 'a level'} has no option {quoted(words[0])}", fix)
    rest = (int(word) if word.isdecimal() and len(word) < 10 else word for word in words[1:])
    return msgspec.structs.replace(owner, path=(*path, *rest))


def _owner(words: list[str], level: Level) -> tuple[Key, list[str]]:
    """The owner of the option that the words name, and the remaining words."""
    family = _PREFIXES.get(folded(words[0]))
    words = words[1:] if family else words
    if family in ("level", "player"):
        return Key(family), words
    owners = [Key("kinds", name) for name in level.kinds if family != "entity"]
    if family != "kinds":
        owners += [Key("entity", each.name, index=n) for n, each in enumerate(level.entities)]
    for count in range(len(words), 0, -1):  # A name may have dots in it.
        name = ".".join(words[:count])
        found = [owner for owner in owners if owner.owner == name]
        found = found or [owner for owner in owners if folded(owner.owner) == folded(name)]
        if len(found) > 1 and found[0].members(level) != found[1].members(level):
            one, other = (f"{owner.family}.{owner.owner}" for owner in found[:2])
            raise Invalid(f"{quoted(name)} has two meanings", f"Begin with {one} or {other}.")
        if found:
            return found[-1], words[count:]
    name = words[0] if words else ""
    if family == "entity" and name in map(str, range(len(owners))):
        return owners[int(name)], words[1:]
    if family is None and folded(name) in _options(Key("level"), level):
        return Key("level"), words
    raise _unknown(name, words, owners, level, family)


def _unknown(
    name: str, words: list[str], owners: list[Key], level: Level, family: Family | None
) -> Invalid:
    names = [owner.owner for owner in owners]
    if family is not None:
        noun = "kind" if family == "kinds" else family
        return Invalid(f"there is no {noun} {quoted(name)}", suggestion(name, names))
    cause = f"no kind, entity or setting that can be varied is called {quoted(name)}"
    for owner in (Key("player"), *owners[: limits.PROBLEMS]):
        has_mind = any(getattr(each, "mind", None) for each in owner.members(level))
        path = _options(owner, level).get(folded(name))
        if path and (has_mind or path[0] != "mind"):
            meant = msgspec.structs.replace(owner, path=(*path, *words[1:]))
            return Invalid(cause, f"Did you mean {quoted(str(meant))}?")
    settings = (str(path[0]) for path in _options(Key("level"), level).values())
    return Invalid(cause, suggestion(name, [PLAYER, *names, *settings]))


def _options(owner: Key, level: Level) -> dict[str, KeyPath]:
    """By folded name, the owner's options, and those of its mind and behavior that are not
    hidden."""
    if owner.family == "level":
        own = _paths([Settings])
        return {name: path for name, path in own.items() if name not in _NOT_VARIED}
    members = owner.members(level)
    if not members:
        with suppress(Invalid):
            members = [owner.sample(level)]
    characters = [each for each in members if isinstance(each, Character)]
    return {
        **_paths((type(each.behavior) for each in characters), "behavior"),
        **_paths([Mind] if characters else [], "mind"),
        **_paths(map(type, members) if members else ENTITY_TYPES.types.values()),
        **({} if owner.family == "player" else {"kind": ("kind",), "type": ("type",)}),
    }


def _paths(classes: Iterable[type[Definition]], *head: str) -> dict[str, KeyPath]:
    fields = (field for cls in dict.fromkeys(classes) for field in table_of(cls).fields)
    return {folded(field.key): (*head, field.key) for field in fields}


def _with(held: Any, path: KeyPath, value: Any, kinds: Mapping[str, Any], owner_at: int) -> Any:
    """A copy of `held` with the value set at a path. The first `owner_at` keys name the owner."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(held, Definition):
        held = held.shape().write(held)
    if owner_at == 0 and isinstance(held, Mapping) and any(isinstance(key, int) for key in path):
        held = with_kinds(
            held, kinds
        )  # A list is replaced whole, and may come from the entity's kind.
    if isinstance(step, int):
        is_list = isinstance(held, Sequence) and not isinstance(held, str)
        items = list(held) if is_list else [] if held is None else [held]
        if step >= len(items):
            fix = f"The level gives {len(items)}, counted from 0. Or vary the whole list."
            raise Invalid(f"there is no item {step}", fix)
        items[step] = _with(items[step], rest, value, kinds, owner_at - 1)
        return items
    if isinstance(held, list | tuple):
        raise Invalid(f"a list has no option {quoted(step)}", "Number an item first, from 0.")
    table = held if isinstance(held, Mapping) else {"type": held} if isinstance(held, str) else {}
    step = key_like(step, table) or step
    if not rest:
        return merged(table, {step: value})
    return {**table, step: _with(table.get(step), rest, value, kinds, owner_at - 1)}
