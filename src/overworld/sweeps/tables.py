"""A sweep's figures: a row for each setting, and a row for each run."""

import csv
import io
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from overworld.core.errors import printable
from overworld.core.geometry.units import FRAME_RATE
from overworld.sweeps.runs import Ending, Moment, Run
from overworld.sweeps.settings import Setting
from overworld.sweeps.sweep import Sweep

Outcome = Literal["heard", "seen", "caught"]
OUTCOMES: tuple[Outcome, ...] = ("heard", "seen", "caught")

ENDINGS: tuple[Ending, ...] = ("finished", "left", "won", "lost")
"""Those that are counted beside the outcomes."""

_FORMULA = re.compile(r"\s*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?", re.ASCII)


class Tally(NamedTuple):
    """The runs of one setting."""

    setting: Setting
    runs: Sequence[Run]

    def seconds(self, outcome: Outcome) -> list[float]:
        """When the event first happened, in each run where it did."""
        return [first.frame / FRAME_RATE for run in self.runs if (first := getattr(run, outcome))]

    def share(self, outcome: Outcome) -> float:
        return len(self.seconds(outcome)) / len(self.runs)

    def median(self, outcome: Outcome) -> float | None:
        return statistics.median(seconds) if (seconds := self.seconds(outcome)) else None

    @property
    def histories(self) -> tuple[object, ...]:
        """What happened to the player in each run."""
        return tuple(
            (run.frames, run.heard, run.sightings, run.caught, run.ending) for run in self.runs
        )

    def ended(self, ending: Ending) -> int:
        return sum(run.ending == ending for run in self.runs)


def tallies(sweep: Sweep, runs: Sequence[Run]) -> list[Tally]:
    return [
        Tally(setting, runs[index * sweep.seeds : (index + 1) * sweep.seeds])
        for index, setting in enumerate(sweep.settings)
    ]


def key_names(rows: Sequence[Tally]) -> list[str]:
    return [str(key) for key, _ in rows[0].setting.changes]


def ineffective_keys(rows: Sequence[Tally]) -> Iterator[str]:
    """The keys with several values that all led to the same results."""
    for column, name in enumerate(key_names(rows)):
        others = [(*r.setting.values[:column], *r.setting.values[column + 1 :]) for r in rows]
        cases = set(zip(others, (row.histories for row in rows), strict=True))
        if len(cases) == len(set(others)) < len(rows):
            yield name


def percent(share: float) -> str:
    """Format a share as a percentage. It is never rounded to 0% or 100%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def summary_csv(rows: Sequence[Tally]) -> bytes:
    parts = ("runs", "share", "median_seconds")
    head = [f"{outcome}_{part}" for outcome in OUTCOMES for part in parts]
    endings = ENDINGS if any(row.ended("won") or row.ended("lost") for row in rows) else ENDINGS[:2]
    head += [f"{ending}_runs" for ending in endings]
    lines: list[list[object]] = [[*key_names(rows), "runs", *head]]
    for row in rows:
        line: list[object] = [*row.setting.values, len(row.runs)]
        for outcome in OUTCOMES:
            line += [len(row.seconds(outcome)), row.share(outcome), row.median(outcome)]
        lines.append([*line, *map(row.ended, endings)])
    return _csv(lines)


def runs_csv(rows: Sequence[Tally]) -> bytes:
    head = [f"{outcome}_{part}" for outcome in OUTCOMES for part in ("seconds", "by", "x", "y")]
    lines: list[list[object]] = [
        [*key_names(rows), "seed", "ending", "seconds", "sightings", *head, "state_hash"]
    ]
    for row in rows:
        for run in row.runs:
            moments = [cell for outcome in OUTCOMES for cell in _cells(getattr(run, outcome))]
            figures = run.seed, run.ending, run.frames / FRAME_RATE, len(run.sightings)
            lines.append([*row.setting.values, *figures, *moments, run.state_hash])
    return _csv(lines)


def _cells(moment: Moment | None) -> tuple[object, ...]:
    return (moment.frame / FRAME_RATE, moment.by, *moment.at) if moment else (None,) * 4


def _csv(lines: Iterable[Sequence[object]]) -> bytes:
    """CSV with a byte order mark, by which Excel recognizes UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 4):z.12g}"
    if not isinstance(value, str):
        return value
    is_formula = _FORMULA.match(value) and not _PLAIN_NUMBER.fullmatch(value)
    return printable(f"'{value}" if is_formula else value)
