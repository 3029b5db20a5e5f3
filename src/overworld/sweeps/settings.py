"""The settings of a sweep: every mix of the varied values, each checked before any is run."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product

import msgspec

from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.shapes import Invalid, folded
from overworld.level.draft import Draft
from overworld.level.level import Level, build_level
from overworld.sweeps.keys import Key, key_named
from overworld.sweeps.values import MOST_SETTINGS, value_of, value_texts
from overworld.world.state.atlas import warn

_LONGEST_SHOWN = 200


class Setting(msgspec.Struct, frozen=True):
    """A value, as typed, for each varied key."""

    changes: tuple[tuple[Key, str], ...] = ()

    def __str__(self) -> str:
        return ", ".join(f"{key}={text}" for key, text in self.changes) or "as written"

    @property
    def values(self) -> list[str]:
        return [text for _, text in self.changes]

    def applied_to(self, draft: Draft) -> Draft:
        # Set a table before its keys, and a kind before the entities that inherit from it.
        order = sorted(self.changes, key=lambda c: (c[0].family != "kinds", len(c[0].path)))
        for key, text in order:
            draft = key.set_in(draft, value_of(text))
        return draft


def settings_of(level: Level, varied: Sequence[str]) -> list[Setting]:
    """The settings for texts such as `player.speed=3,5`. The last key changes fastest."""
    axes: dict[str, list[tuple[Key, str]]] = {}
    for text in varied:
        name, _, values = text.partition("=")
        with _reported_as(name.strip() or text, level):
            key = key_named(name, level)
            identity = repr((key.family, key.owner, [folded(str(part)) for part in key.path]))
            if identity in axes:
                raise Invalid(f"{key} is varied twice", "Give all its values together.")
            axes[identity] = [(key, value) for value in value_texts(values)]
    if (count := math.prod(map(len, axes.values()))) > MOST_SETTINGS:
        cause = f"the values make {count:,} settings, over the limit of {MOST_SETTINGS:,}"
        raise input_error(cause, "Vary fewer keys, or give fewer values.")
    settings = [Setting(changes) for changes in product(*axes.values())]
    for setting in settings:
        _built(setting, level)
    for number, axis in enumerate(axes.values()):
        first = settings[0].changes
        line = [Setting((*first[:number], change, *first[number + 1 :])) for change in axis]
        _check_reach(axis[0][0], line, level)
    return settings


def _built(setting: Setting, level: Level) -> Level:
    with _reported_as(str(setting), level):
        varied = build_level(setting.applied_to(level.draft))
        for key, _ in setting.changes:
            if key.family == "kinds" and not key.members(varied):
                _check_unused_kind(key, varied)
        return varied


def _check_unused_kind(key: Key, level: Level) -> None:
    """Check a kind that no entity starts as. Loading skips it, but a script may spawn it."""
    try:
        key.sample(level)
    except Invalid as error:
        option = folded(str(key.path[0]))
        if own := [f for f in error.faults if f.path and folded(str(f.path[0])) == option]:
            raise Invalid.of(own) from None


def _check_reach(key: Key, line: list[Setting], level: Level) -> None:
    """Check that the key reaches its entities. An entity's own value hides its kind's."""
    if key.family != "kinds" or len(line) < 2:
        return
    members = key.members(level)
    if not members:
        warn(Problem(f"no entity starts as a {quoted(key.owner)}", f"{key} is for those spawned."))
        return
    unmoved = key.members(_built(line[0], level))
    for setting in line[1:]:
        now = {each.name: each for each in key.members(_built(setting, level))}
        unmoved = [each for each in unmoved if now.get(each.name) == each]
    if not unmoved:
        return
    own = Key("entity", unmoved[0].name, key.path)
    if len(unmoved) == len(members):
        cause = "this changes nothing, as every entity of the kind has its own value"
        raise input_error(cause, f"Vary {quoted(str(own))}.", file=level.draft.file, key=str(key))
    cause = f"{key} leaves {len(unmoved):,} of {len(members):,} entities as they are"
    warn(Problem(cause, f"They have their own value, such as {quoted(str(own))}."))


@contextmanager
def _reported_as(varied: str, level: Level) -> Iterator[None]:
    """Report a fault against the typed setting, since a line of the level would mislead."""
    try:
        yield
    except (Invalid, OverworldError) as error:
        first = error.faults[0] if isinstance(error, Invalid) else error.problems[0]
        place = varied[:_LONGEST_SHOWN]
        raise input_error(first.cause, first.fix, file=level.draft.file, key=place) from None
