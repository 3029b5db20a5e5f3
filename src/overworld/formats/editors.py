"""Tiled's and LDtk's files as levels: by themselves, or under the rules of a level file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from overworld.core.errors import OverworldError, Problem, quoted
from overworld.core.files import ReadCache
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, KeyPath, Reading, folded
from overworld.formats import ldtk
from overworld.formats.project_levels import entities_of, for_level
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

_surveyed: ReadCache[str] = ReadCache(16)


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
    if (project := _project(file, terms)) is None:
        return None
    key = file, tuple(project.places), repr(terms)
    with_player = _surveyed.get(key, partial(_survey, file, terms))
    home = with_player if home is None else project.named(home)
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
        draft = for_level(draft, site)
    own = entities_of(draft.tables)
    tables = merged(drawn.tables, draft.tables)
    tables[key_like("entity", tables) or "entity"] = [*own, *drawn.tables["entity"]]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        index = keys[1] if len(keys) > 1 and folded(str(keys[0])) == "entity" else None
        if drawn.locate and isinstance(index, int) and index >= len(own):
            return drawn.locate(("entity", index - len(own), *keys[2:]))
        if drawn.locate and keys[:1] == ("player",) and value_at(draft.tables, keys[:2]) is None:
            return drawn.locate(keys)
        return draft.place_of(keys)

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
    draft_of = drafted if terms.key == "ldtk" else tiled.draft_of
    draft = draft_of(site.project.load(site.name), terms, site)
    if site.file_name is None and len(site.project.places) > 1:
        cause = "a world that is built in code has only one of the project's levels"
        draft.notes.append(Problem(cause, "Name the project in a level file.", str(file)))
    return draft


def _project(file: Path, terms: Terms) -> Project | None:
    if file.suffix.lower() == ".world":
        return parse_world(file, partial(tiled.load, terms=terms))
    return ldtk.parse(file) if terms.key == "ldtk" else None


def _survey(file: Path, terms: Terms) -> str:
    """Check the rules against a whole project, and find the first level that has the player."""
    project = _project(file, terms)
    assert project
    check_rules(terms, map(project.load, project.places))
    for name in project.places:
        with suppress(OverworldError):
            if Survey(project.load(name), terms).player:
                return name
    return next(iter(project.places))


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
