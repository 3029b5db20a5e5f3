"""The dialogue box: one line at a time, for whoever asked first."""

from overworld.core.errors import input_error, quoted
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import DialogueEnded, Said
from overworld.core.vocabulary.orders import Choice, Plan, Say
from overworld.world.simulation import Simulation
from overworld.world.state.scripts import Dialogue, Runner, RunningScript, Talk


def show(sim: Simulation, runner: Runner, order: Say | Choice, speaker: str | None) -> None:
    game = sim.game
    options = order.options if isinstance(order, Choice) else ()
    offered = tuple(
        index
        for index, option in enumerate(options)
        if option.when is None or holds(option.when, game)
    )
    line = Dialogue(speaker, str(order.text), tuple(options[index].text for index in offered))
    game.talk = Talk(line, runner, offered)
    if isinstance(runner, RunningScript):
        runner.spoke = runner.holds_player = True
    sim.emit(Said(speaker, game.frame, line.text, line.choices))


def plan_of_choice(sim: Simulation, choice: int | str) -> Plan:
    """What follows an answer to the line that is showing, given by its number or its text."""
    talk = sim.game.talk
    if talk is None or not talk.line.choices or not isinstance(talk.runner.order, Choice):
        raise input_error("there is nothing to choose", "Look at world.dialogue.choices first.")
    choices = talk.line.choices
    index = choices.index(choice) if choice in choices else choice
    if isinstance(index, bool | str) or index not in range(len(choices)):
        fix = f"Give one of {quoted(choices)}, or its number from 0."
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
