"""Lists the examples, runs one, or copies one out."""

import ast
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from overworld.cli import BAD_INPUT, terminal
from overworld.cli.play import play
from overworld.cli.repeats import Command
from overworld.core.errors import OverworldError, input_error, quoted, suggestion
from overworld.core.files import write_atomically
from overworld.view.ui.display import pygame_problem

FOLDER = Path(__file__).parent
COMMAND = "python -m overworld.examples"


class Example(NamedTuple):
    data: tuple[str, ...] = ()
    """The files that its program reads."""
    needs: str | None = None
    """The module that it imports, beyond overworld's own dependencies."""
    is_level: bool = False
    """It has no program: its first file is a level to play."""

    def files(self, name: str) -> tuple[str, ...]:
        return self.data if self.is_level else (f"{name}.py", *self.data)


EXAMPLES = {
    "pygame_guard": Example(needs="pygame"),
    "pygame_swarm": Example(needs="pygame"),
    "arcade_guard": Example(needs="arcade"),
    "tiled_orchard": Example(("orchard.toml", "orchard.tmx", "orchard.png"), "pygame"),
    "town": Example(("town.toml", "shop.toml", "inn.toml", "common.toml"), "pygame", is_level=True),
    "museum": Example(("museum.toml",), "pygame", is_level=True),
    "custom_types": Example(),
    "test_vault": Example(("vault.toml",), "pytest"),
}


def examples(
    name: Annotated[str | None, typer.Argument(help="The example to run or to copy.")] = None,
    copy: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Copy its files there, and run nothing.")
    ] = None,
) -> None:
    """List the examples, run one, or copy one out."""
    if name is None and copy is not None:
        raise typer.BadParameter("name the example to copy.", param_hint="--copy")
    if name is None:
        _list()
        return
    known = name.removesuffix(".py").replace("-", "_").lower()
    if known not in EXAMPLES:
        raise input_error(f"no example is named {quoted(name)}", suggestion(name, EXAMPLES))
    if copy is None:
        _run(known)
    else:
        _copy(known, copy)


def _list() -> None:
    for name, example in EXAMPLES.items():
        text = (FOLDER / example.files(name)[0]).read_text("utf-8")
        about = text.lstrip("# ") if example.is_level else ast.get_docstring(ast.parse(text)) or ""
        terminal.say(f"{name:15}{about.splitlines()[0]}")
    terminal.say("")
    terminal.say(f"Run one:       {COMMAND} NAME")
    terminal.say(f"Copy one out:  {COMMAND} NAME --copy FOLDER")


def _run(name: str) -> None:
    needs = EXAMPLES[name].needs
    if needs == "pygame" and (problem := pygame_problem(name)):
        raise OverworldError(problem)
    if needs and find_spec(needs) is None:
        raise input_error(f"{name} needs {needs}", f"Run: pip install {needs}")
    first = FOLDER / EXAMPLES[name].files(name)[0]
    if EXAMPLES[name].is_level:
        play(first)
    else:
        runpy.run_path(str(first), run_name="__main__")


def _copy(name: str, folder: Path) -> None:
    files = EXAMPLES[name].files(name)
    for file in files:
        if (folder / file).exists():
            raise input_error("it exists already", "Copy to another folder.", file=folder / file)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot make this folder: {error.strerror}"
        raise input_error(cause, "Copy to another folder.", file=folder) from None
    for file in files:
        write_atomically(folder / file, (FOLDER / file).read_bytes())
        terminal.say(f"Wrote {folder / file}")


def main() -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(cls=Command)(examples)
    try:
        with terminal.attached():
            app(prog_name=COMMAND)
    except OverworldError as error:
        terminal.tell(f"error: {error}")
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()
