"""Warns of conditions that were typed as code, wherever a game hands one over."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from overworld.core import limits
from overworld.core.entity import BEHAVIORS, Behavior
from overworld.core.errors import OverworldError, Problem
from overworld.core.shapes import Fault
from overworld.core.vocabulary.conditions import Test, facts_read
from overworld.core.vocabulary.orders import Choice, Direct, If, Order, Pick
from overworld.level.expressions import (
    Meanings,
    is_expression,
    mistaken_flags,
    odd_flags,
    switchable,
)
from overworld.level.items import given_and_needed
from overworld.level.references import Reference, references_in
from overworld.level.report import key_text, problems_in
from overworld.world.state.game import Game


def warn_of_level(game: Game) -> None:
    level = game.map.level
    faults = _faults(game, level.odd_flags, in_code=level.draft.file is None)
    for note in problems_in(level.draft, faults):
        game.atlas.warn_once(note)


def warn_of(game: Game, references: Iterable[Reference], entity: str | None = None) -> None:
    for path, cause, fix in _faults(game, odd_flags(references), in_code=True):
        game.atlas.warn_once(Problem(cause, fix, entity=entity or None, key=key_text(path)))


def warn_of_test(game: Game, test: Test) -> None:
    # A game may ask on every frame, so the usual answer must be quick.
    for source, name in facts_read(test):
        if source == "flag" and is_expression(name) and name not in game.atlas.odd_flags_met:
            warn_of(game, [Reference(("condition",), "flag?", name)])


def warn_of_behavior(game: Game, behavior: Behavior | None, entity: str) -> None:
    warn_of(game, references_in(behavior, BEHAVIORS, ("behavior",)), entity)


def warn_of_plan(game: Game, plan: Iterable[Order]) -> None:
    for test in _tests_in(plan):
        warn_of_test(game, test)


def _tests_in(plan: Iterable[Order]) -> Iterator[Test]:
    for order in plan:
        if isinstance(order, If):
            yield order.condition
            yield from _tests_in((*order.then, *order.otherwise))
        elif isinstance(order, Choice | Pick):
            for option in order.options:
                yield from () if option.when is None else (option.when,)
                yield from _tests_in(option.then)
        elif isinstance(order, Direct):
            yield from _tests_in(order.orders)


def _faults(game: Game, odd: Sequence[Reference], *, in_code: bool) -> list[Fault]:
    atlas, variables = game.atlas, game.variables
    if not odd:
        return []
    atlas.odd_flags_met.update(it.name for it in odd)
    if atlas.odd_flags is None:
        atlas.odd_flags = _odd_flags_set(game)
    atlas.odd_flags.update(it.name for it in odd if it.of == "flag" or it.name in variables.flags)
    atlas.odd_flags.update(it.name for it in game.map.level.odd_flags if it.of == "flag")
    if all(it.name in atlas.odd_flags for it in odd):
        return []
    level = game.map.level
    given, _ = given_and_needed(level)
    items = {*given, *variables.inventory, *level.settings.item_names}
    objects = switchable(level.entities)
    faults = mistaken_flags(
        odd, atlas.odd_flags, Meanings(variables.vars, items, objects), in_code=in_code
    )
    return list(islice(faults, limits.PROBLEMS))


def _odd_flags_set(game: Game) -> set[str]:
    """On any map of the game. A copy of the atlas reads them, so that play meets them as before."""
    atlas, names = game.atlas.with_maps(game.atlas.added), set[str]()
    keys = list(dict.fromkeys([atlas.first_key, game.map.key, *atlas.added]))
    for key in islice(keys, limits.MAPS):
        with suppress(OverworldError):
            names.update(it.name for it in atlas.level(key).odd_flags if it.of == "flag")
            keys += [other for other in atlas.neighbors(key) if other not in keys]
    return names
