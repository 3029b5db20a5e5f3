"""`overworld check`: what is wrong with some files, before a game finds out."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from overworld.cli import options, terminal
from overworld.core.errors import Problem

if TYPE_CHECKING:
    from overworld.level.level import Level


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Levels, Tiled or LDtk maps, entity data, think params, or folders of them.",
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    modules: options.Imports = None,
) -> None:
    """List every problem, with its place and a fix. Exits with 1 if there are errors."""
    # Imports and parsed files make next to no cycles, so looking for them only delays the answer.
    gc.disable()
    from overworld import checks

    options.run_imports(modules)
    report, summaries = checks.check_and_sum_up(paths, _timetable)
    errors = sum(finding.severity == "error" for finding in report.findings)
    warnings = len(report.findings) - errors
    if as_json:
        problems = [
            {"severity": severity, **msgspec.structs.asdict(problem)}
            for severity, problem in report.findings
        ]
        files = [str(file) for file in report.files]
        found = {"files": files, "errors": errors, "warnings": warnings, "problems": problems}
        maps = [{"map": name, "summary": lines} for name, lines in summaries]
        terminal.say_json(found | {"maps": maps} if maps else found)
    else:
        for name, lines in summaries:
            for line in (f"{name}:", *(f"  {line}" for line in lines)):
                terminal.say(line)
        for severity, problem in report.findings:
            terminal.say(f"{severity}: {problem}")
        counts = ((len(report.files), "file"), (errors, "error"), (warnings, "warning"))
        terminal.say(", ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts))
    if errors:
        raise typer.Exit(1)


def _timetable(level: "Level") -> list[Problem]:
    """Only a game with a clock has the runtime loaded."""
    from overworld.world.timetable import problems_of

    return problems_of(level)
