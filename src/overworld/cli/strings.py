"""`overworld strings`: a game's texts, as a template for translators."""

from pathlib import Path
from typing import Annotated

import typer

from overworld.cli import options, terminal
from overworld.core.files import write_atomically


def strings(
    level: options.Level,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this .pot.")
    ] = None,
    modules: options.Imports = None,
) -> None:
    """List every text of a level and of the maps that it leads to, as a gettext template."""
    if output is not None and output.suffix.lower() != ".pot":
        raise typer.BadParameter("the name must end in .pot.", param_hint="-o")

    from overworld.cli.columns import counted
    from overworld.describe.texts import game_texts
    from overworld.formats import catalogs

    options.run_imports(modules)
    texts = list(game_texts(level))
    template = catalogs.template(texts, level.parent)
    if output is None:
        for line in template.splitlines():
            terminal.say(line)
    else:
        write_atomically(output, template.encode())
        count = counted(len({each.text for each in texts}), "text", "texts")
        terminal.say(f"Wrote {output}: {count}.")
