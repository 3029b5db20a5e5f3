"""`overworld show --day`: who is where, hour by hour."""

from pathlib import Path
from typing import TYPE_CHECKING

from overworld.cli import terminal
from overworld.cli.columns import counted, say_table
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.vocabulary.calendar import DAY, time_text, weekday_at
from overworld.formats import read_draft
from overworld.level.level import build_level

if TYPE_CHECKING:
    from overworld.view.diagrams.page import Diagram

_DOINGS = {"walking": "walks to", "there": "is at", "blocked": "has no way to"}


def show(path: Path, day: int, name: str | None, *, draw: bool) -> "Diagram | None":
    from overworld.world.timetable import day_of

    level = build_level(read_draft(path))
    for note in level.notes:
        terminal.note(str(note))
    spans = day_of(level, day)
    if name is not None:
        if name not in spans:
            cause = f"nobody named {quoted(name)} has a schedule"
            raise input_error(cause, suggestion(name, spans), file=path)
        spans = {name: spans[name]}
    who = counted(len(spans), "schedule", "schedules")
    title = f"{path.name}: day {day} ({weekday_at((day - 1) * DAY)}), {who}"
    if draw:
        from overworld.view.diagrams.day_diagram import day_diagram

        return day_diagram(spans, title)
    terminal.say(title)
    rows = (
        [name, time_text(int(start)), map_, f"{_DOINGS[state]} {stop}" if stop else "stays"]
        for name, each in spans.items()
        for start, _, map_, state, stop in each
    )
    say_table(["name", "from", "map", "what"], rows)
    return None
