"""Places that the player comes back to: after a fall, or from a saved game."""

from overworld.core.entity import MapObject, Me, Scene, register
from overworld.core.geometry.units import XY, Tiles
from overworld.core.schema.fields import Distance
from overworld.core.vocabulary.events import Event, Healed, SaveRequested
from overworld.core.vocabulary.orders import Call, Choice, Option, Plan
from overworld.core.vocabulary.states import Hit
from overworld.objects.coordinates import Spot
from overworld.objects.leading import is_held
from overworld.objects.triggered import PatientZone


class CheckpointReached(Event, frozen=True):
    """The entity moved the player's respawn point."""

    at: XY
    """The new respawn point."""
    z: float
    """Its height."""


class Lured(Event, frozen=True):
    """The entity drew the eye of one of the game's watchers to a point."""

    watcher: str
    """Who is lured."""
    at: XY
    """Where to."""
    z: float
    """The height of that place."""


@register("checkpoint", "SetPlayerRespawn")
class Checkpoint(PatientZone):
    """Sets where the player comes back after a fall."""

    respawn_at: Spot | None = None
    """That place. Left out, it is where the player first stands in it."""

    def entered(self, me: Me, world: Scene) -> None:
        player = world.player
        if self.respawn_at is None and not player.grounded:
            # A point in the air may be over a pit.
            me.after(0, "enter")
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
    """Where a game saved here goes on. Left out, it is where the player stands."""
    question: str = "Save the game?"
    """The words of the offer."""
    yes: str = "Yes"
    """The answer that takes it."""
    no: str = "No"
    """The answer that turns it down."""
    lures: str | None = None
    """In place of saving, the first hit turns it on and draws this watcher's eye to `resume_at`."""
    glows: bool = False
    """A renderer should light it."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        at, z = _place(self.resume_at, world)
        if self.lures is not None:
            if not me.on:
                me.on = True
                world.emit(Lured(me.name, world.frame, self.lures, at, z))
            return
        if self.heals:
            world.emit(Healed(me.name, world.frame))
        if me.distance_to(world.player) <= self.reach and not is_held(world.player):
            save = Call("save_point.accept", {"x": at[0], "y": at[1], "z": z})
            offer: Plan = [Choice(self.question, (Option(self.yes, (save,)), Option(self.no)))]
            world.run_script(offer, me)


@register("save_point.accept")
def _accept(me: Me, world: Scene, x: float, y: float, z: float) -> None:
    world.emit(SaveRequested(me.name, world.frame, (x, y), z))


def _place(spot: Spot | None, world: Scene) -> tuple[XY, float]:
    return (world.player.pos, world.player.z) if spot is None else (spot.at, spot.level(world))
