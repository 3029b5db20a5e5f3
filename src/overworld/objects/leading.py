"""Taking control of the player for a short walk or leap."""

from overworld.core import limits
from overworld.core.entity import Me, Scene, built_in_function, notes_of
from overworld.core.geometry.units import FRAME_SECONDS, XY
from overworld.core.vocabulary.orders import BuiltInCall, Glide, Order

_LED = "led"


def is_held(player: Me) -> bool:
    return "interacting" in player.states


def lead(
    world: Scene, to: XY, z: float | None = None, arc: float = 0.0, seconds: float | None = None
) -> list[Order]:
    """Orders that make the player walk or leap to a point, taking no exit or entrance on the
    way."""
    player = world.player
    span = player.distance_to(to)
    if seconds is None:
        seconds = span / player.speed if player.speed else 0.0
    shortest = span / (limits.SPEED * world.tile_size) + FRAME_SECONDS
    notes_of(player)[_LED] = True
    return [Glide(max(seconds, shortest), to, z, arc=arc), BuiltInCall("player.let_go")]


def is_led(player: Me) -> bool:
    # The note stays after an interrupted walk, so check the state too.
    return _LED in notes_of(player) and is_held(player)


@built_in_function("player.let_go")
def _release(player: Me, world: Scene) -> None:
    notes_of(player).pop(_LED, None)
