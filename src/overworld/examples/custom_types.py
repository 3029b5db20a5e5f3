"""A behavior, an object and an event of your own.

It needs no window. A level file that names them passes `overworld check --import custom_types`.
"""

from typing import Literal

import overworld as ow


class Rang(ow.Event, frozen=True):
    """A bell rang. Its `kind` is "rang"."""

    by: str


@ow.register("bell")
class Bell(ow.MapObject):
    """Rings when the player brushes against it, and is on until the sound has died away."""

    loudness: float = 3.0
    """1 is as loud as a footstep."""
    rings_for: ow.Duration = 2.0
    """How long it stays on."""
    solid: bool = False

    @property
    def feels(self) -> tuple[Literal["player"]]:
        return ("player",)

    def touched(self, me: ow.Me, world: ow.Scene, other: ow.Me) -> None:
        me.on = True
        me.after(self.rings_for, "quiet")
        world.noise(me.pos, self.loudness)
        world.emit(Rang(me.name, world.frame, by=other.name))

    def timer(self, me: ow.Me, world: ow.Scene, name: str) -> None:
        me.on = False


@ow.register("pace")
class Pace(ow.Behavior):
    """Walks to either side of home."""

    stride: ow.Distance = ow.Tiles(2)
    """How far to each side. `Tiles` makes the default scale with `tile_size`."""
    rest: ow.Duration = 1.0
    """How long it stands at each end."""

    def plan(self, me: ow.Me, world: ow.Scene) -> ow.Plan:
        # A definition is frozen. What an entity remembers goes in its memory, which is saved.
        side = me.memory["side"] = -me.memory.get("side", -1)
        x, y = me.home
        return [ow.MoveTo((x + side * self.stride, y)), ow.Wait(self.rest)]


def main() -> None:
    world = ow.World(size=(16, 8), player={"at": (1.5, 1.5)})
    world.spawn("bell", type="bell", at=(3.5, 1.5), rings_for="90f")
    world.spawn("trapdoor", type="door", at=(1.5, 6.5), open_when={"on": "bell"})
    pace = {"type": "pace", "rest": 0.5}
    world.spawn("sentry", type="enemy", at=(10.5, 5.5), behavior=pace, mind={"hearing": 4})

    for frame in range(150):
        for event in world.step(move=(1, 0) if frame < 25 else (0, 0)):
            print(event)
    print(world.explain("sentry"))


if __name__ == "__main__":
    main()
