"""`overworld check`: what is wrong with some files, before a game finds out."""

import gc
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from overworld.cli import terminal
from overworld.core.errors import input_error, quoted


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            readable=False,
            help="Levels, Tiled maps, entity data, think params, or folders of them.",
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    modules: Annotated[
        list[str] | None,
        typer.Option(
            "--import", metavar="MODULE", help="First run this module, for the types it registers."
        ),
    ] = None,
) -> None:
    """List every problem, with its place and a fix. Exits with 1 if there are errors."""
    # Imports and parsed files make next to no cycles, so looking for them only delays the answer.
    gc.disable()
    from overworld import checks

    for module in modules or ():
        _import(module)
    report = checks.check(paths)
    errors = sum(finding.severity == "error" for finding in report.findings)
    warnings = len(report.findings) - errors
    if as_json:
        problems = [
            {"severity": severity, **msgspec.structs.asdict(problem)}
            for severity, problem in report.findings
        ]
        files = [str(file) for file in report.files]
        terminal.say_json(
            {"files": files, "errors": errors, "warnings": warnings, "problems": problems}
        )
    else:
        for severity, problem in report.findings:
            terminal.say(f"{severity}: {problem}")
        counts = ((len(report.files), "file"), (errors, "error"), (warnings, "warning"))
        terminal.say(", ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts))
    if errors:
        raise typer.Exit(1)


def _import(module: str) -> None:
    sys.path.insert(0, "")
    try:
        import_module(module.removesuffix(".py").replace("/", ".").strip("."))
    except (ImportError, ValueError) as error:
        fix = "Name it as an import would, from the current folder."
        raise input_error(f"cannot import {quoted(module)}: {error}", fix) from None
