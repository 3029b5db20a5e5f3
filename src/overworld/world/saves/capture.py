"""Takes a running game down as saved state."""

from typing import Any

import numpy as np

from overworld.core.entity import BEHAVIORS
from overworld.kernels import columns as c
from overworld.world.actor import GONE, Actor, Thread
from overworld.world.game import Game
from overworld.world.saves.format import SavedActor, SavedStage, SavedTalk, SavedThread, State
from overworld.world.stage import Stage


def state_of(game: Game) -> State:
    talk, threads = game.talk, game.scripts.running
    saved_talk = None
    if talk.line is not None and isinstance(talk.runner, Actor | Thread):
        runner = talk.runner.name if isinstance(talk.runner, Actor) else threads.index(talk.runner)
        saved_talk = SavedTalk(talk.line, runner, talk.offered)
    return State(
        game.seed,
        game.frame,
        list(game.flags),
        _stage(game.stage),
        list(game.records).index(game.stage.key),
        list(game.records.values()),
        [_thread(thread) for thread in threads],
        saved_talk,
        game.camera,
        game.paused,
        game.keys,
        dict(game.inventory),
        game.memory,
        game.cutscene,
        game.battle,
    )


def _stage(stage: Stage) -> SavedStage:
    table = stage.space.table
    actors = [actor for actor in stage.actors if actor.row != GONE]
    rows = [actor.row for actor in actors]
    wholes, renumbered = table.wholes[:, rows], table.renumbering(rows)
    for at, column in enumerate(c.WHOLE_COLUMNS):
        if column.role == "link":
            wholes[at] = renumbered[wholes[at]]
    return SavedStage(
        [_actor(actor) for actor in actors],
        _columns(c.REAL_COLUMNS, table.reals[:, rows]),
        _columns(c.WHOLE_COLUMNS, wholes),
        list(stage.removed),
        stage.space.edits,
        [(body.name, box.name) for body, box in stage.touches.pairs()],
        sorted(actor.name for actor in stage.wiring.pending),
        [actor.name for actor in stage.resting],
        stage.space.router.state(),
        stage.timers.clock,
        stage.next_serial,
        stage.roster.next_turn,
        stage.suffixes,
        stage.inside,
        stage.water_level,
        stage.noises.waiting,
        stage.noises.stride,
    )


def _columns(columns: list[c.Column], values: Any) -> dict[str, Any]:
    # Adding zero turns -0.0 into 0.0, so that equal states have equal bytes.
    return {
        column.name: (row + 0).tolist()
        for column, row in zip(columns, values, strict=True)
        if column.role != "derived" and np.any(row != column.blank)
    }


def _actor(actor: Actor) -> SavedActor:
    return SavedActor(
        actor.name,
        actor.home,
        actor.home_z,
        actor.control,
        actor.stack,
        actor.order,
        actor.outcome,
        actor.on,
        actor.memory,
        actor.timers,
        actor.awareness,
        actor.in_range,
        actor.in_touch,
        actor.is_committed,
        sorted(actor.states),
        BEHAVIORS.write(actor.forced),
        actor.anim,
        actor.emote,
        actor.legs,
        actor.stamp,
    )


def _thread(thread: Thread) -> SavedThread:
    awaited = thread.awaited
    return SavedThread(
        thread.owner.name if thread.owner else None,
        thread.stack,
        thread.order,
        [actor.name for actor in thread.cast],
        awaited.name if awaited else None,
        thread.frames_left,
        thread.holds_player,
        thread.spoke,
        thread.owner is not None and thread.owner.row == GONE,
    )
