"""Doors that let through others than their author meant."""

from collections.abc import Iterator

from overworld.characters.walker import USUAL_TEAMS, Walker
from overworld.core.errors import quoted, suggestion
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault
from overworld.level.level import Level
from overworld.objects.doors import Door
from overworld.scripts.interactions.locks import Lock


def wrongly_open(level: Level) -> Iterator[Fault]:
    teams = _teams_in(level)
    for index, door in enumerate(level.entities):
        if not isinstance(door, Door):
            continue
        if door.automatic and (door.opens_for or isinstance(door.interaction, Lock)):
            despite = "whatever its team" if door.opens_for else "even while it is locked"
            cause = f"anyone opens an automatic door, {despite}"
            fix = 'Remove automatic, and name who may pass, as in opens_for = ["enemies"].'
            yield Fault(("entity", index, "automatic"), cause, fix)
        for team in door.opens_for:
            if team not in teams:
                cause = f"nobody on this map is on the team {quoted(team)}"
                yield Fault(("entity", index, "opens_for"), cause, suggestion(team, teams))


def _teams_in(level: Level) -> dict[str, None]:
    """Those of kinds count, as the game may spawn them."""
    walkers = (it for it in (level.settings.player, *level.entities) if isinstance(it, Walker))
    of_kinds = (kind[key] for kind in level.kinds.values() if (key := key_like("team", kind)))
    return dict.fromkeys(
        [*USUAL_TEAMS.values(), *(it.team_name for it in walkers), *map(str, of_kinds)]
    )
