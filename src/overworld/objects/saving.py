"""Places that the player comes back to: after a fall, or from a saved game."""

from overworld.core.entity import MapObject, Me, Scene, built_in_function, register, set_timer
from overworld.core.entity.attacks import heal
from overworld.core.geometry.units import XY, Tiles
from overworld.core.schema.fields import Distance, Shown
from overworld.core.vocabulary.events import Event, Healed, SaveRequested
from overworld.core.vocabulary.orders import BuiltInCall, Choice, Option, Plan
from overworld.core.vocabulary.states import Hit
from overworld.objects.coordinates import Spot
from overworld.objects.leading import is_held
from overworld.objects.triggered import DeferredZone


class CheckpointReached(Event, frozen=True):
    """The entity moved the player's respawn point."""

    at: XY
    """The new respawn point."""
    z: float
    """The height of the respawn point."""


class Lured(Event, frozen=True):
    """The entity drew the attention of one of the game's watchers to a point."""

    watcher: str
    """The game's name for the watcher."""
    at: XY
    """The point that the watcher is drawn to."""
    z: float
    """The height of that point."""


@register("checkpoint", "SetPlayerRespawn")
class Checkpoint(DeferredZone):
    """Sets where the player comes back after a fall."""

    respawn_at: Spot | None = None
    """The respawn point. Left out, it is where the player first stands in the zone."""

    def entered(self, me: Me, world: Scene) -> None:
        player = world.player
        if self.respawn_at is None and not player.grounded:
            # A point in the air may be over a pit.
            set_timer(me, 0, "enter")
            return
        at, z = _place(self.respawn_at, world)
        if (at, z) != (player.home, player.home_z):
            player.home = at
            player.home_z = z
            world.emit(CheckpointReached(me.name, world.frame, at, z))


@register("save_point")
class SavePoint(MapObject):
    """Offers to save the game when it is hit."""

    heals: bool = False
    """A hit also heals the player."""
    reach: Distance = Tiles(5.0)
    """How near the player must be for the offer."""
    resume_at: Spot | None = None
    """Where a game saved here resumes. Left out, it is where the player stands."""
    question: Shown = "Save the game?"
    """The words of the offer."""
    yes: Shown = "Yes"
    """The answer that accepts."""
    no: Shown = "No"
    """The answer that declines."""
    lures: str | None = None
    """A watcher to lure. The first hit then turns the save point on and draws the watcher to
    `resume_at`, in place of saving."""
    lure_heals: bool = False
    """A save point that `lures` heals the player on every hit."""
    glows: bool = False
    """A renderer should make the save point glow."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        at, z = _place(self.resume_at, world)
        if self.heals if self.lures is None else self.lure_heals:
            heal(world.player)
            world.emit(Healed(me.name, world.frame))
        if self.lures is not None:
            if not me.on:
                me.on = True
                world.emit(Lured(me.name, world.frame, self.lures, at, z))
            return
        if me.distance_to(world.player) <= self.reach and not is_held(world.player):
            save = BuiltInCall("save_point.accept", {"x": at[0], "y": at[1], "z": z})
            offer: Plan = [Choice(self.question, (Option(self.yes, (save,)), Option(self.no)))]
            world.run_script(offer, me)


@built_in_function("save_point.accept")
def _accept(me: Me, world: Scene, x: float, y: float, z: float) -> None:
    world.emit(SaveRequested(me.name, world.frame, (x, y), z))


def _place(spot: Spot | None, world: Scene) -> tuple[XY, float]:
    return (world.player.pos, world.player.z) if spot is None else (spot.at, spot.level(world))
