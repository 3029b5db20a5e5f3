"""Finds what is wrong with levels and tables without running them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from overworld.checks.findings import Finding, errors
from overworld.checks.folders import files_in
from overworld.checks.game import Game, Timetable, identity
from overworld.checks.map_report import Summary
from overworld.core.errors import Problem
from overworld.core.files import unchanging
from overworld.formats.thinkparam import is_table

__all__ = ["Finding", "Report", "check"]


class Report(NamedTuple):
    files: list[Path]
    findings: list[Finding]
    """The findings, sorted by file and line."""


def check(paths: Iterable[Path], timetable: Timetable | None = None) -> Report:
    """Check files, and the levels and tables in folders. Bad input never raises.

    `timetable` finds the problems of a game's journeys, for which it needs the runtime.
    """
    return check_and_sum_up(paths, timetable)[0]


@unchanging()
def check_and_sum_up(
    paths: Iterable[Path], timetable: Timetable | None = None
) -> tuple[Report, list[Summary]]:
    """With a summary of each Tiled or LDtk map."""
    findings: list[Finding] = []
    files: dict[str, Path] = {}
    named: set[str] = set()
    for path in paths:
        inside = files_in(path)
        if inside is None:
            named.add(identity(path))
        elif not inside:
            fix = "Name a folder with levels, Tiled or LDtk maps, entity data or think params."
            findings += errors([Problem("there is nothing to check here", fix, str(path))])
        for file in [path] if inside is None else inside:
            files.setdefault(identity(file), file)
    tables = [file for file in files.values() if is_table(file)]
    maps = {key: file for key, file in files.items() if file not in tables}
    if tables:
        from overworld.checks import think

        findings += (finding for file in tables for finding in think.findings(file))
    game = Game(maps.values())
    # A file that a level includes makes sense only with the rest of that level.
    checked = [file for key, file in maps.items() if key in named or key not in game.included]
    findings += game.findings(checked)
    if timetable is not None:
        findings += game.journey_findings(checked, timetable)
    unique = dict.fromkeys(findings)
    in_order = sorted(unique, key=lambda f: (f.problem.file or "", f.problem.line or 0))
    return Report([*checked, *tables], in_order), game.summaries(checked)
