"""Turns an Ink story into orders, one line at a time."""

from overworld.core.errors import input_error
from overworld.core.rng import stream_for
from overworld.core.vocabulary.orders import Narrate, Option, Plan, Recite
from overworld.world.simulation import Simulation


def next_line(sim: Simulation, order: Narrate, origin: str) -> Plan:
    """The orders that show the story's next line, and then ask for another."""
    game, name = sim.game, order.story
    key = game.atlas.key_for(name, origin)
    story, states = game.atlas.story(key), game.variables.stories
    if order.knot is not None and (trouble := story.file.missing(order.knot)):
        raise input_error(*trouble)
    state = states.get(key) or story.first_state(stream_for(game.seed, key))
    answer = None if order.answer is None else int(order.answer)
    beat = story.advance(state, game.variables.vars, order.knot, answer)
    sim.world.vars.update(beat.changes)
    states[key] = beat.state
    if beat.choices:
        answers = (
            Option(text, (Narrate(name, answer=index),)) for index, text in enumerate(beat.choices)
        )
        return [Recite(beat.text, tuple(answers), tags=beat.tags)]
    return [Recite(beat.text, (), tags=beat.tags), Narrate(name)] if beat.text else []
