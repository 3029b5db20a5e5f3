"""Tiled's and LDtk's files as levels: by themselves, or under the rules of a level file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.files import ReadCache, note_use
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, KeyPath, Reading, folded
from overworld.formats import ldtk
from overworld.formats.tiled import reader as tiled
from overworld.formats.tiled.world import parse_world
from overworld.formats.tilemap.project import Project, Site
from overworld.formats.tilemap.reading import drafted
from overworld.formats.tilemap.rule_checks import check_rules
from overworld.formats.tilemap.rules import Rules, Terms
from overworld.formats.tilemap.survey import Survey
from overworld.level.draft import Draft
from overworld.level.kinds import with_kinds
from overworld.level.level import read_ground
from overworld.level.references import map_path, split_part
from overworld.level.report import value_at
from overworld.level.settings import OPEN_FORMAT

_PLACED = ("entity", "walls", "terrain", "tile")
"""A level file's keys that hold places, and so are for its own level alone."""
_FOR_ALL_LEVELS = ("format", "tilesize", "yup", "tiled", "ldtk", "levels", "include", "kinds")
_homes: ReadCache[str] = ReadCache(16)


def read(file: Path, part: str | None) -> Draft:
    terms = plain_terms(file)
    return _draft(file, terms, site_in(file, part, None, terms, file.name))


def plain_terms(file: Path) -> Terms:
    """For a map that no level file names."""
    return _for_file(file, Terms(Rules(file=file.name), file.parent))


def site_in(
    file: Path, part: str | None, home: str | None, terms: Terms, called: str | None
) -> Site | None:
    """None for a single Tiled map. `home` is the level that the level file picks, if any."""
    if file.suffix.lower() == ".ldtk":
        project = ldtk.parse(file)
    elif file.suffix.lower() == ".world":
        project = parse_world(file, partial(tiled.load, terms=terms))
    else:
        return None
    if home is None:
        key = file, tuple(project.places), repr(terms)
        home = _homes.get(key, partial(_with_player, file, project, terms))
    home = project.named(home)
    return Site(project, home if part is None else project.named(part), home, called)


def site_of(draft: Draft, key: str, part: str | None) -> tuple[Path, Terms, Site | None]:
    """For a level that names a map under `key`. Raises `Invalid` for the level's own mistakes."""
    try:
        rules = table_of(Rules).read(draft.tables[key], Reading(Units(), Units()))
    except Invalid as error:
        raise Invalid.of(error.under(key)) from None
    ground = read_ground(draft.tables)
    file, home = split_part(map_path(draft.folder, rules.file))
    if (folded(key) == "ldtk") != (file.suffix.lower() == ".ldtk"):
        other = "tiled" if folded(key) == "ldtk" else "ldtk"
        raise Invalid(f"{quoted(file.name)} is not for this key", f"Name it under {other}.", key)
    terms = Terms(
        rules,
        draft.folder,
        _whole_kinds(draft.tables),
        ground.format,
        ground.tile_size,
        ground.y_up,
    )
    terms = _for_file(file, terms)
    called = draft.file.name if draft.file and draft.file.suffix.lower() == ".toml" else None
    return file, terms, site_in(file, part, home, terms, called)


def with_map(draft: Draft, key: str, part: str | None) -> Draft:
    """The draft of a level file, with the map that it names merged in."""
    file, terms, site = site_of(draft, key, part)
    drawn = _draft(file, terms, site)
    if site:
        draft = _for_level(draft, site)
    own = _entities(draft.tables)
    tables = merged(drawn.tables, draft.tables)
    tables[key_like("entity", tables) or "entity"] = [*own, *drawn.tables["entity"]]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        index = keys[1] if len(keys) > 1 and folded(str(keys[0])) == "entity" else None
        if drawn.locate and isinstance(index, int) and index >= len(own):
            return drawn.locate(("entity", index - len(own), *keys[2:]))
        if drawn.locate and keys[:1] == ("player",) and value_at(draft.tables, keys[:2]) is None:
            return drawn.locate(keys)
        return draft.locate(keys) if draft.locate else (draft.file, None)

    advice = {
        (path[0], int(path[1]) + len(own), *path[2:]) if path[0] == "entity" else path: text
        for path, text in drawn.advice.items()
    }
    return replace(
        drawn,
        tables=tables,
        file=draft.file,
        locate=locate,
        notes=[*draft.notes, *drawn.notes],
        shared_scripts=draft.shared_scripts,
        includes=draft.includes,
        advice=advice,
    )


def _for_file(file: Path, terms: Terms) -> Terms:
    """The first release read no LDtk project, so none has names to protect from the engine's."""
    return (
        replace(terms, format=OPEN_FORMAT, key="ldtk") if file.suffix.lower() == ".ldtk" else terms
    )


def _draft(file: Path, terms: Terms, site: Site | None) -> Draft:
    if site is None:
        return tiled.draft_of(tiled.load(file, terms), terms)
    check_rules(terms, site.project.maps_from(site.name))
    draft_of = tiled.draft_of if site.project.files else drafted
    draft = draft_of(site.project.load(site.name), terms, site)
    if site.file_name is None and len(site.project.places) > 1:
        cause = "a world that is built in code has only one of the project's levels"
        draft.notes.append(Problem(cause, "Name the project in a level file.", str(file)))
    return draft


def _with_player(file: Path, project: Project, terms: Terms) -> str:
    """The first level that has the player, or else the first."""
    # The project was read before, so the cache has to be told which files the answer comes from.
    files = {name: Path(real) for real, name in project.files.items()}
    if not files:
        ldtk.parse(file)
    for name in project.places:
        with suppress(OverworldError):
            note_use(files.get(name, file))
            if Survey(project.load(name), terms).player:
                return name
    return next(iter(project.places))


def _for_level(draft: Draft, site: Site) -> Draft:
    """A level file's tables, as they hold on one level of its project."""
    tables = dict(draft.tables)
    if site.name != site.home:
        tables = {key: it for key, it in tables.items() if folded(key) not in _PLACED}
        if isinstance(player := tables.get(key := key_like("player", tables) or ""), Mapping):
            tables[key] = {it: player[it] for it in player if folded(it) not in ("at", "z")}
    path, own = _own_tables(draft, site)
    shared = _entities(tables)
    tables = merged(tables, own)
    tables[key_like("entity", tables) or "entity"] = [*shared, *_entities(own)]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        if len(keys) > 1 and folded(str(keys[0])) == "entity" and isinstance(keys[1], int):
            if keys[1] >= len(shared):
                keys = (*path, keys[0], keys[1] - len(shared), *keys[2:])
        elif keys and value_at(own, keys[:2]) is not None:
            keys = (*path, *keys)
        return draft.locate(keys) if draft.locate else (draft.file, None)

    # A script may name the entities of any one level.
    scripts = value_at(draft.tables, ("scripts",))
    names = frozenset(scripts if isinstance(scripts, Mapping) else ())
    return replace(draft, tables=tables, locate=locate, shared_scripts=names)


def _own_tables(draft: Draft, site: Site) -> tuple[KeyPath, Mapping[str, Any]]:
    """What `levels` says of one level, and the key under which it does."""
    levels, found = value_at(draft.tables, ("levels",)), None
    for name, own in levels.items() if isinstance(levels, Mapping) else ():
        if (level := site.project.find(name)) is None:
            fix = suggestion(name, site.project.places)
            raise Invalid(f"no level is named {quoted(name)}", fix, "levels", name)
        for key in own if isinstance(own, Mapping) else ():
            if folded(key) in _FOR_ALL_LEVELS:
                cause = f"{key} is the same on all levels"
                raise Invalid(cause, "Move it to the top of the file.", "levels", name, key)
        if level == site.name and isinstance(own, Mapping):
            found = ("levels", name), own
    return found or ((), {})


def _entities(tables: Mapping[str, Any]) -> list[Any]:
    own = tables.get(key_like("entity", tables) or "entity", [])
    return list(own) if isinstance(own, list | tuple) else [own]


def _whole_kinds(tables: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    """Each with all that it takes from others. Mistakes are left for the level to report."""
    kinds = value_at(tables, ("kinds",))
    if not isinstance(kinds, Mapping) or not all(isinstance(k, Mapping) for k in kinds.values()):
        return {}
    whole: dict[str, Mapping[str, Any]] = {name: {} for name in kinds}
    for name in kinds:
        with suppress(Invalid):
            whole[name] = with_kinds(kinds[name], kinds)
    return whole
