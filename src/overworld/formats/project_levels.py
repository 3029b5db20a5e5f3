"""One level file stands for all the levels of a project. This gives each its share of the keys."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from overworld.core.errors import quoted, suggestion
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, KeyPath, folded
from overworld.formats.tilemap.project import Site
from overworld.level.draft import Draft
from overworld.level.report import value_at

_PLACED = ("entity", "walls", "terrain", "tile")
"""A level file's keys that hold places, and so are for its own level alone."""
_FOR_ALL_LEVELS = ("format", "tilesize", "yup", "tiled", "ldtk", "levels", "include", "kinds")


def for_level(draft: Draft, site: Site) -> Draft:
    """A level file's tables, as they hold on one level of its project."""
    tables = dict(draft.tables)
    if site.name != site.home:
        tables = {key: it for key, it in tables.items() if folded(key) not in _PLACED}
        if isinstance(player := tables.get(key := key_like("player", tables) or ""), Mapping):
            tables[key] = {it: player[it] for it in player if folded(it) not in ("at", "z")}
    path, own = _own_tables(draft, site)
    shared = entities_of(tables)
    tables = merged(tables, own)
    tables[key_like("entity", tables) or "entity"] = [*shared, *entities_of(own)]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        if len(keys) > 1 and folded(str(keys[0])) == "entity" and isinstance(keys[1], int):
            if keys[1] >= len(shared):
                keys = (*path, keys[0], keys[1] - len(shared), *keys[2:])
        elif keys and value_at(own, keys[:2]) is not None:
            keys = (*path, *keys)
        return draft.place_of(keys)

    # A script may name the entities of any one level.
    scripts = value_at(draft.tables, ("scripts",))
    names = frozenset(scripts if isinstance(scripts, Mapping) else ())
    return replace(draft, tables=tables, locate=locate, shared_scripts=names)


def _own_tables(draft: Draft, site: Site) -> tuple[KeyPath, Mapping[str, Any]]:
    """What `levels` says of one level, and the key under which it does."""
    levels, found = value_at(draft.tables, ("levels",)), None
    seen: set[str] = set()
    for name, own in levels.items() if isinstance(levels, Mapping) else ():
        if (level := site.project.find(name)) is None:
            fix = suggestion(name, site.project.places)
            raise Invalid(f"no level is named {quoted(name)}", fix, "levels", name)
        for key in own if isinstance(own, Mapping) else ():
            if folded(key) in _FOR_ALL_LEVELS:
                cause = f"{key} is the same on all levels"
                raise Invalid(cause, "Move it to the top of the file.", "levels", name, key)
        if level in seen:
            raise Invalid(f"{quoted(level)} is given twice", "Join the two.", "levels", name)
        seen.add(level)
        if level == site.name and isinstance(own, Mapping):
            found = ("levels", name), own
    return found or ((), {})


def entities_of(tables: Mapping[str, Any]) -> list[Any]:
    own = tables.get(key_like("entity", tables) or "entity", [])
    return list(own) if isinstance(own, list | tuple) else [own]
