"""Findings: problems with a severity."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

import msgspec

from overworld.core import limits
from overworld.core.errors import Problem
from overworld.core.shapes import Fault
from overworld.level.draft import Draft
from overworld.level.report import problems_in

Severity = Literal["error", "warning"]
_USUAL_FIX = "Correct it, if that is not what was meant."


class Finding(NamedTuple):
    severity: Severity
    problem: Problem


def errors(problems: Iterable[Problem]) -> list[Finding]:
    return _rated("error", problems)


def warnings(problems: Iterable[Problem]) -> list[Finding]:
    return _rated("warning", problems)


def located(severity: Severity, draft: Draft, faults: Iterable[Fault]) -> list[Finding]:
    """One check's faults, with their files and lines."""
    taken = list(islice(faults, limits.PROBLEMS))
    problems = problems_in(draft, taken)
    if len(taken) == limits.PROBLEMS:
        cause = f"a check stopped at its limit of {limits.PROBLEMS} problems"
        problems.append(Problem(cause, "Mend these, and check again.", str(draft.file)))
    return _rated(severity, problems)


def _rated(severity: Severity, problems: Iterable[Problem]) -> list[Finding]:
    return [
        Finding(severity, msgspec.structs.replace(p, fix=p.fix or _USUAL_FIX, key=p.key or None))
        for p in problems
    ]
