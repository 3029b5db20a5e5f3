"""Checks that need all of a game's maps: exits, flags, items, variables and journeys."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from overworld.checks import places
from overworld.checks.findings import Finding, Severity, located, warnings
from overworld.checks.map_report import MapReport, Summary
from overworld.core.entity import Portal
from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.geometry.units import XY
from overworld.core.shapes import Fault
from overworld.formats import usual_path
from overworld.level.expressions import Meanings, is_expression, mistaken_flags, switchable
from overworld.level.level import Level
from overworld.level.references import is_map, map_path, needing_a_clock, split_part, unknown_vars

Timetable = Callable[[Level], list[Problem]]


def identity(path: Path) -> str:
    """A key that is the same for every spelling of a file's path."""
    try:
        return os.path.realpath(usual_path(path))
    except (OSError, ValueError):
        return str(path)


class _Supply(NamedTuple):
    flags: set[str]
    items: set[str]
    vars: dict[str, object]
    clocks: list[MapReport]
    """The maps that have one."""


class Game:
    """Some maps, and all that their exits and scripts lead to. Each is read once."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._reports: dict[str, MapReport] = {}
        self._ways_in: dict[str, list[XY | str | None]] = {}
        self._neighbors: dict[str, set[str]] = {}
        self._supplies: dict[str, _Supply] = {}
        self._identity = cache(identity)
        self._levels: dict[str, list[str]] = {}
        """For each file that was asked for, its own key and those of its other levels."""
        for file in files:
            report = self._report(file, is_asked=True)
            whole = [file] if split_part(file)[1] else [file, *report.siblings]
            self._levels[self._identity(file)] = list(map(self._identity, whole))
            for sibling in whole:
                self._report(sibling, is_asked=True)
        waiting = list(self._reports.items())
        for key, report in waiting:
            for _, (_, arrive), target in _exits(report):
                self._ways_in.setdefault(self._identity(target), []).append(arrive)
            for target in filter(is_map, (*report.next_maps, *report.siblings)):
                other = self._identity(target)
                self._join(key, other)
                if other not in self._reports:
                    waiting.append((other, self._report(target, is_asked=False)))
        parts = {it for report in self._reports.values() for it in report.parts}
        self.included = set(map(self._identity, parts))

    def summaries(self, files: Iterable[Path]) -> list[Summary]:
        return [it for key in self._keys(files) if (it := self._reports[key].summary)]

    def _report(self, file: Path, *, is_asked: bool) -> MapReport:
        if (key := self._identity(file)) not in self._reports:
            self._reports[key] = MapReport(file, thorough=is_asked)
        return self._reports[key]

    def _keys(self, files: Iterable[Path]) -> list[str]:
        return list(dict.fromkeys(key for it in files for key in self._levels[self._identity(it)]))

    def findings(self, files: Iterable[Path]) -> Iterator[Finding]:
        for key in self._keys(files):
            report = self._reports[key]
            yield from report.findings
            if (level := report.level) is None:
                continue
            checks: list[tuple[Severity, Iterable[Fault]]] = [
                (report.play_severity, self._bad_arrivals(report)),
                ("warning", self._unset_flags(key)),
                ("warning", self._expressions(key, level)),
                ("warning", self._ungiven_items(key)),
                ("error", unknown_vars(level.outward, self._supply_around(key).vars)),
            ]
            if not self._supply_around(key).clocks:
                checks.append(("warning", needing_a_clock(level.outward)))
            if report.has_ground:
                checks.append(("warning", self._cut_off_exits(key, level)))
            for severity, faults in checks:
                yield from located(severity, level.draft, faults)

    def journey_findings(self, files: Iterable[Path], timetable: Timetable) -> Iterator[Finding]:
        """For each game among the files, begun on the first of its maps that has a clock."""
        starts = {id(it): it for key in self._keys(files) if (it := self._supply_around(key))}
        for supply in starts.values():
            for report in supply.clocks[:1]:
                # A map that does not load has been reported.
                with suppress(OverworldError):
                    if report.level and not report.first_error:
                        yield from warnings(timetable(report.level))

    def _join(self, key: str, other: str) -> None:
        self._neighbors.setdefault(key, set()).add(other)
        self._neighbors.setdefault(other, set()).add(key)

    def _cut_off_exits(self, key: str, level: Level) -> Iterator[Fault]:
        return places.cut_off_exits(level, self._ways_in.get(key, ()))

    def _bad_arrivals(self, report: MapReport) -> Iterator[Fault]:
        for index, (to, arrive), target in _exits(report):
            other = self._reports[self._identity(target)]
            if other is not report and not other.is_asked and (error := other.first_error):
                cause = f"the map {quoted(to)} does not load: {error.cause}"
                yield Fault(("entity", index, "to"), cause, "Check that file too.")
            elif isinstance(arrive, str) and other.names and arrive not in other.names:
                cause = f"no entity of {quoted(to)} is named {quoted(arrive)}"
                yield Fault(("entity", index, "arrive"), cause, suggestion(arrive, other.names))

    def _unset_flags(self, key: str) -> Iterator[Fault]:
        flags = self._supply_around(key).flags
        names = None
        for path, _, name in self._reports[key].flags_read:
            if name not in flags and not is_expression(name):
                names = names or sorted(flags)
                if name in self._reports[key].names:
                    fix = f"To read the entity of that name, write {{ on = {quoted(name)} }}."
                elif not (fix := suggestion(name, names)).endswith("?"):
                    fix = "Set it in a script or with `sets`, unless the game's code does."
                yield Fault(path, f"nothing sets the flag {quoted(name)}", fix)

    def _expressions(self, key: str, level: Level) -> Iterator[Fault]:
        supply = self._supply_around(key)
        meanings = Meanings(supply.vars, supply.items, switchable(level.entities))
        return mistaken_flags(level.odd_flags, supply.flags, meanings, in_code=False)

    def _ungiven_items(self, key: str) -> Iterator[Fault]:
        items = self._supply_around(key).items
        names = None
        for path, _, name in self._reports[key].items_needed:
            if name not in items:
                names = names or sorted(items)
                if not (fix := suggestion(name, names)).endswith("?"):
                    fix = "Give it in a script, shop or pickup, unless the game's code does."
                yield Fault(path, f"nothing gives the item {quoted(name)}", fix)

    def _supply_around(self, key: str) -> _Supply:
        """What any map has that is joined to this one, in either direction."""
        if key not in self._supplies:
            supply = self._supplies[key] = _Supply(set(), set(), {}, [])
            waiting = [key]
            while waiting:
                here = waiting.pop()
                supply.flags.update(self._reports[here].flags_set)
                supply.items.update(self._reports[here].items_given)
                if level := self._reports[here].level:
                    supply.vars.update(level.settings.vars)
                    supply.clocks.extend([self._reports[here]] * bool(level.settings.clock))
                new = [
                    near
                    for near in sorted(self._neighbors.get(here, ()))
                    if near not in self._supplies
                ]
                self._supplies.update(dict.fromkeys(new, supply))
                waiting += new
        return self._supplies[key]


def _exits(report: MapReport) -> Iterator[tuple[int, tuple[str, XY | str | None], Path]]:
    """The exits that lead to an existing file."""
    for index, entity in enumerate(report.level.entities if report.level else ()):
        if isinstance(entity, Portal):
            destination = entity.destination()
            if is_map(target := map_path(report.file.parent, destination[0])):
                yield index, destination, target
