"""`overworld run`: a level with no window."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, repeat
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, get_args

import typer

from overworld.cli import options, play, terminal
from overworld.core.errors import input_error, quoted
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.states import Skill

if TYPE_CHECKING:
    from overworld.world.entity import Entity
    from overworld.world.replay import Turn
    from overworld.world.world import World

_Action = Literal["jump"] | Skill
_ACTIONS: tuple[_Action, ...] = ("jump", *get_args(Skill))


class _Stop(NamedTuple):
    goal: XY | str
    action: _Action | None = None


def run(
    level: options.Level,
    frames: Annotated[int, typer.Option(min=0, metavar="N", help="60 make a second.")] = 600,
    seed: options.Seed = 0,
    row: play.Row = None,
    player: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Start the player here.")
    ] = None,
    walk_to: Annotated[
        list[str] | None,
        typer.Option(
            metavar="X,Y|NAME",
            help="Walk to a point, or to an entity and use it. End it in :jump or an ability, "
            "as in :strike, to do that there. Repeatable.",
        ),
    ] = None,
    choose: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Answer with the choice that starts so. Repeatable."),
    ] = None,
    flag: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Set a flag first. Repeatable.")
    ] = None,
    where: Annotated[bool, typer.Option("--where", help="List where everyone ended.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    record: play.Record = None,
) -> None:
    """Run a level with no window, and print its events and state hash."""
    start = None if player is None else options.point(player, "--player")
    stops = deque(map(_stop, walk_to or ()))
    answers = deque(choose or ())
    play.check_record(record)

    from overworld.world.replay import Recorder, Start

    opening = Start(str(level), seed, row, tuple(flag or ()), start)
    recorder = Recorder(opening) if record else None
    world = recorder.world if recorder else opening.begin()
    if start is not None and world.player.distance_to(start) > world.player.radius:
        terminal.note(f"the player starts at {_place(world.player.pos)}, the nearest free spot")
    try:
        for turn in islice(_playing(world, stops, answers), frames):
            for event in recorder.step(turn) if recorder else turn.play(world):
                _print(event.as_dict(), event_line(event), as_json)
    finally:
        if record and recorder:
            recorder.replay().save(record)
    if stops:
        terminal.note(_shortfall(world, stops[0].goal))
    if answers:
        terminal.note(f"no choice came up for the answer {quoted(answers[0])}")
    if where:
        _print_entities([world.player, *(each for each in world if each.exists)], as_json)
    digest = world.state_hash()
    _print({"kind": "state_hash", "frame": world.frame, "hash": digest}, f"hash {digest}", as_json)


def _stop(text: str) -> _Stop:
    goal, _, ending = text.rpartition(":")
    for action in _ACTIONS:
        if goal and ending.casefold() == action:
            return _Stop(options.point_or_name(goal, "--walk-to"), action)
    return _Stop(options.point_or_name(text, "--walk-to"))


def _playing(world: "World", stops: deque[_Stop], answers: deque[str]) -> Iterator["Turn"]:
    """Yield input without end, using up the stops and the answers in order."""
    from overworld import autopilot
    from overworld.world.replay import Turn

    def walking() -> Iterator[Turn]:
        while stops:
            yield from autopilot.walk_to(world, stops[0].goal)
            action = stops.popleft().action
            if action == "jump":
                yield Turn(jump=True)
            elif action:
                yield from autopilot.use_ability(action)
        yield from repeat(Turn())

    def answer(choices: tuple[str, ...]) -> int | None:
        return _number_of(answers.popleft(), choices) if answers else None

    return autopilot.with_dialogue(world, walking(), answer)


def _shortfall(world: "World", goal: XY | str) -> str:
    from overworld.autopilot import obstacle

    name = quoted(goal) if isinstance(goal, str) else _place(goal)
    note = f"the player ended at {_place(world.player.pos)}, short of {name}"
    if (not isinstance(goal, str) or goal in world) and (thing := obstacle(world, goal)):
        note += f"; the {thing.type} {quoted(thing.name)} is in the way"
    return note


def _number_of(answer: str, choices: tuple[str, ...]) -> int:
    """The number of a choice. Its first words are enough, since a shop's choices end in prices."""
    if answer in choices:
        return choices.index(answer)
    begun = [at for at, text in enumerate(choices) if text.casefold().startswith(answer.casefold())]
    if len(begun) != 1:
        raise input_error(f"{quoted(answer)} is not a choice", f"Give one of {quoted(choices)}.")
    return begun[0]


def _print(record: dict[str, Any], line: str, as_json: bool) -> None:
    if as_json:
        terminal.say_json(record)
    else:
        terminal.say(line)


def event_line(event: Event) -> str:
    details = [
        f"{key}={value!r}"
        for key, value in event.as_dict().items()
        if key not in ("kind", "entity", "frame") and value not in (None, (), [])
    ]
    return f"{event.frame:>6}  {event.kind:<15} {event.entity or '-'}  {' '.join(details)}".rstrip()


def _print_entities(entities: "list[Entity]", as_json: bool) -> None:
    width = max(len(entity.name) for entity in entities)
    for entity in entities:
        state = {key: getattr(entity, key) for key in ("type", "pos", "z", "alert", "on", "active")}
        remarks = [
            f"z={entity.z:.2f}" if entity.z else "",
            entity.alert if entity.alert != "idle" else "",
            "on" if entity.on else "",
            "" if entity.active else "asleep",
        ]
        line = f"{entity.name:<{width}}  {entity.type:<15} {_place(entity.pos)}"
        line = "  ".join(filter(None, [line, *remarks]))
        _print({"kind": "entity", "entity": entity.name, **state}, line, as_json)


def _place(point: XY) -> str:
    return f"({point[0]:z.2f}, {point[1]:z.2f})"
