"""The dialogue box: one line at a time, for whoever asked first."""

from copy import deepcopy
from typing import Any

from overworld.core import shapes
from overworld.core.errors import input_error, quoted
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import DialogueEnded
from overworld.core.vocabulary.orders import Choice, Option, Plan, Recite, Say
from overworld.world.arguments import argument
from overworld.world.plans import wording
from overworld.world.simulation import Simulation
from overworld.world.state.scripts import Line, PendingLine, Runner, RunningScript, Talk

_VALUE = shapes.Value()


def offered(sim: Simulation, options: tuple[Option, ...], origin: str) -> tuple[int, ...]:
    facts = sim.game.facts_on(origin)
    return tuple(at for at, it in enumerate(options) if it.when is None or holds(it.when, facts))


def show(
    sim: Simulation, runner: Runner, order: Say | Choice, speaker: str | None, origin: str
) -> None:
    game = sim.game
    on_offer = offered(sim, order.options, origin) if isinstance(order, Choice) else ()
    line = _line(sim, order, speaker, on_offer, origin)
    game.talk = Talk(line, runner, on_offer)
    if isinstance(runner, RunningScript):
        runner.spoke = runner.holds_player = True
    sim.emit(PendingLine(speaker, game.frame, line))


def remark(sim: Simulation, order: Say, speaker: str | None) -> None:
    sim.emit(PendingLine(speaker, sim.game.frame, _line(sim, order, speaker, (), sim.map.key)))


def plan_of_choice(sim: Simulation, choice: int | str) -> Plan:
    """What follows an answer to the line that is showing, given by its number or its text."""
    game, talk = sim.game, sim.game.talk
    if talk is None or not talk.line.choices or not isinstance(talk.runner.order, Choice):
        raise input_error("there is nothing to choose", "Look at world.dialogue.choices first.")
    shown, plain = (wording.worded(talk.line, game, how) for how in (sim.hooks.translate, str))
    spellings = shown.choices, plain.choices, talk.line.choices
    index = next((texts.index(choice) for texts in spellings if choice in texts), choice)
    if isinstance(index, bool | str) or index not in range(len(shown.choices)):
        fix = f"Give one of {quoted(shown.choices)}, or its number from 0."
        raise input_error(f"{quoted(choice)} is not a choice", fix)
    return talk.runner.order.options[talk.offered[int(index)]].then


def abandon(sim: Simulation) -> None:
    """The speaker has been interrupted."""
    talk, sim.game.talk = sim.game.talk, None
    if talk is not None:
        report_end(sim, talk)


def report_end(sim: Simulation, talk: Talk) -> None:
    """A script reports the end of its dialogue itself, once it is over."""
    if not isinstance(talk.runner, RunningScript):
        sim.emit(DialogueEnded(talk.line.speaker, sim.game.frame))


def _line(
    sim: Simulation,
    order: Say | Choice,
    speaker: str | None,
    on_offer: tuple[int, ...],
    origin: str,
) -> Line:
    options = [order.options[index] for index in on_offer] if isinstance(order, Choice) else []
    text, choices = order.text, tuple(option.text for option in options)
    if isinstance(order, Recite):
        return Line(speaker, text, choices, tags=order.tags, is_verbatim=True)

    def resolved(fill: dict[str, Any]) -> dict[str, shapes.Scalar]:
        values = {key: argument(key, _VALUE, value) for key, value in fill.items()}
        return {
            key: wording.item_name(sim.game, value, origin) if isinstance(value, str) else value
            for key, value in values.items()
        }

    fills = [order.fill, *(option.fill for option in options)] if isinstance(order, Choice) else []
    return Line(
        speaker,
        text,
        choices,
        deepcopy(order.props),
        vars=wording.vars_in((text, *choices), sim.game),
        fills=tuple(map(resolved, fills)) if any(fills) else (),
    )
