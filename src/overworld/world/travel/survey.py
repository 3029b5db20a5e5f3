"""Finds the maps that a game can reach, and how far each is from the running one."""

from collections.abc import Iterable

from overworld.core import limits
from overworld.core.errors import input_error
from overworld.core.files import unchanging
from overworld.world.state.atlas import Atlas


@unchanging()
def reachable(atlas: Atlas, starts: Iterable[str], surveyed: Iterable[str] = ()) -> list[str]:
    """Those not yet `surveyed`. It reads them all, and so raises for the first that is broken."""
    known = set(surveyed)
    keys = [key for key in dict.fromkeys(starts) if key not in known and atlas.has(key)]
    known.update(keys)
    for key in keys:
        atlas.read_stories(key)
        keys += (new := [other for other in atlas.neighbors(key) if other not in known])
        known.update(new)
        if len(keys) > limits.MAPS:
            cause = f"the game has more maps than the limit of {limits.MAPS:,}"
            raise input_error(cause, "Join some, or do without the clock.")
    return keys


def hops_from(atlas: Atlas, here: str, keys: list[str]) -> dict[str, int]:
    """How many exits apart they are, taken either way. One that is cut off counts as farthest."""
    joined: dict[str, list[str]] = {key: [] for key in (here, *keys)}
    for key in keys:
        for other in atlas.neighbors(key, by_exit=True):
            if other in joined:
                joined[key].append(other)
                joined[other].append(key)
    hops, queue = {here: 0}, [here]
    for key in queue:
        for other in joined[key]:
            if other not in hops:
                hops[other] = hops[key] + 1
                queue.append(other)
    return dict.fromkeys(keys, len(keys)) | hops
