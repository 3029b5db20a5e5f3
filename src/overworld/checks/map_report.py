"""One map's own problems, and what the other maps need to know of it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from overworld.checks import (
    doors,
    followers,
    grid,
    kinds,
    minds,
    places,
    spoken_names,
    wiring,
)
from overworld.checks.findings import Finding, Severity, errors, located, warnings
from overworld.core import limits
from overworld.core.entity import PLAYER
from overworld.core.errors import OverworldError, Problem
from overworld.core.geometry.ground import SOLID_GROUND
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, folded
from overworld.formats import ink, read_draft
from overworld.level.items import given_and_needed
from overworld.level.level import Level, level_references, partial_level
from overworld.level.recovery import Recovery
from overworld.level.references import KnownNames, Reference, dangling, map_path, split_part
from overworld.level.report import problems_in

_GROUND_KEYS = {
    "map",
    "legend",
    "size",
    "tilesize",
    "yup",
    "terrain",
    "cellspertile",
    "tiled",
    "ldtk",
}
_CLEARING_KEYS = ("clear", "fleeing_clears")
_GAMES_OWN_FLAG = re.compile(r"(regional:)?\d+")


class Summary(NamedTuple):
    """What was made of a Tiled or LDtk map."""

    map: str
    lines: list[str]


class MapReport:
    def __init__(self, file: Path, *, thorough: bool) -> None:
        """Check one map. A map that is read only as a neighbor needs no `thorough` check."""
        self.file, self.is_asked = file, thorough
        self._is_native = split_part(file)[0].suffix.lower() == ".toml"
        self.play_severity: Severity = "error" if self._is_native else "warning"
        """The severity of problems that show only in play. Other games' files ship with such
        problems."""
        self.findings: list[Finding] = []
        self.level: Level | None = None
        self.has_ground = False
        self.parts: list[Path] = []
        """The files that it includes, a Tiled map among them."""
        self.siblings: list[Path] = []
        """The other levels of its project."""
        self.summary: Summary | None = None
        self.names: dict[str, None] = {}
        self.flags_set: set[str] = set()
        self.flags_read: list[Reference] = []
        self.next_maps: list[Path] = []
        """The maps that this map's exits and scripts lead to."""
        self.items_given: set[str] = set()
        self.items_needed: list[Reference] = []
        try:
            self._read()
        except OverworldError as error:
            self.findings += errors(error.problems)
        except MemoryError:
            cause = "there is not enough memory to check it"
            self.findings += errors([Problem(cause, "Split it into several.", str(file))])

    @property
    def first_error(self) -> Problem | None:
        return next((problem for severity, problem in self.findings if severity == "error"), None)

    def _read(self) -> None:
        draft, recovery = read_draft(self.file), Recovery()
        level = partial_level(draft, recovery)
        self.findings += located("error", draft, recovery.faults)
        self.parts += draft.includes
        self.siblings = [map_path(draft.folder, name) for name in draft.siblings]
        if draft.source and draft.source.file != draft.file:
            self.parts.append(draft.source.file)
        if draft.source:
            self.parts += map(Path, draft.source.members)
        if draft.source and self.is_asked:
            title = f"{draft.file}#{draft.part}" if draft.part else str(draft.file)
            self.summary = Summary(title, draft.source.summary())
        if level is None:
            return
        spoiled = {folded(str(key)) for fault in recovery.faults for key in fault.path[:1]}
        self.has_ground = spoiled.isdisjoint(_GROUND_KEYS)
        self.names = dict.fromkeys([PLAYER, *(entity.name for entity in level.entities)])
        references_in = level_references(level.draft, level.settings, level.entities)
        self.items_given, self.items_needed = given_and_needed(level)
        self._sort(references_in, recovery)
        self.next_maps = [
            map_path(level.folder, name) for _, of, name in references_in if of == "map"
        ]
        if self._is_entity_data(level):
            self.play_severity, self.flags_read, self.items_needed = "warning", [], []
        if self.is_asked:
            self.findings += self._examine(level, references_in)
        # A folder may hold hundreds of large maps that are nothing but terrain.
        settings = level.settings
        is_declaring = settings.vars or settings.clock or level.outward
        if level.entities or self.flags_read or self.items_needed or is_declaring:
            self.level = level

    def _sort(self, references_in: list[Reference], recovery: Recovery) -> None:
        self.flags_set = set(_texts(recovery.dropped))
        self.items_given |= self.flags_set
        for reference in references_in:
            keys = [key for key in reference.path if isinstance(key, str)]
            if reference.of == "flag" and keys[-1] not in _CLEARING_KEYS:
                self.flags_set.add(reference.name)
            elif reference.of == "flag?" and not _GAMES_OWN_FLAG.fullmatch(reference.name):
                self.flags_read.append(reference)
            elif reference.of == "has?":
                self.items_needed.append(reference)

    def _is_entity_data(self, level: Level) -> bool:
        """Whether the map is entity data, or was converted from it."""
        if self._is_native:
            return key_like("kept", level.draft.tables) is not None
        return level.draft.terrain is None

    def _examine(self, level: Level, references_in: list[Reference]) -> Iterator[Finding]:
        draft, known = level.draft, KnownNames(self.names, level.scripts, level.folder)
        known = known._replace(maps=draft.siblings)
        maps = (dangling(reference, known) for reference in references_in if reference.of == "map")
        lost = list(islice(filter(None, maps), limits.PROBLEMS))
        told = set(problems_in(draft, lost))
        yield from located(self.play_severity, draft, lost)
        yield from warnings(note for note in level.notes if note not in told)
        yield from located(self.play_severity, draft, wiring.wrong_types(level))
        story_named = cache(lambda name: ink.read(map_path(level.folder, name)))
        yield from located("error", draft, ink.faults_in(level, story_named))
        checks = [
            wiring.never_on(level, references_in),
            wiring.loops(level),
            doors.wrongly_open(level),
            minds.conflicting_distances(level),
            kinds.unused_kind_mistakes(level),
            spoken_names.scripts_said_aloud(level),
            grid.misfits(level),
        ]
        if self.has_ground:
            checks += [places.in_walls(level), places.cut_off_waypoints(level)]
        if self._is_entity_data(level):
            checks += _entity_data_checks(level, self.file)
            if not level.entities:
                checks.append(iter([Fault((), "the map has no entities", "Export it again.")]))
        else:
            checks.append(followers.standing_still(level))
        for faults in checks:
            yield from located("warning", draft, faults)
        if draft.source:
            has_walls = bool((level.terrain.cells & SOLID_GROUND).any())
            yield from warnings(draft.source.warnings(has_walls=has_walls))


def _entity_data_checks(level: Level, file: Path) -> Iterator[Iterator[Fault]]:
    from overworld.checks import entity_data, modifiers
    from overworld.formats.entitydata import ids, is_entity_data, ranges

    yield modifiers.accidental_modifiers(level)
    if is_entity_data(level.draft):
        yield ranges.out_of_range(level)
        is_level = file.suffix.lower() == ".toml"
        yield ids.unknown_names(level.draft.tables) if is_level else entity_data.faults_in(file)


def _texts(value: Any) -> Iterator[str]:
    """All the text in what could not be read. Any of it may be a flag set or an item given."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
