"""The types of the game that wrote these saves, as it was written for release 0.1.0."""

import overworld as ow


class Tolled(ow.Event, frozen=True):
    strokes: int


@ow.register("old_belfry")
class Belfry(ow.MapObject):
    every: ow.Duration = 1.0
    solid: bool = False
    carries: ow.Distance = ow.Tiles(3)
    muffled_when: ow.Condition = ow.If("never").condition

    def start(self, me, world):
        me.after(self.every, "toll")

    def timer(self, me, world, name):
        me.memory["strokes"] = strokes = me.memory.get("strokes", 0) + 1
        me.on = not me.on
        me.after(self.every, name)
        world.emit(Tolled(me.name, world.frame, strokes))


@ow.register("old_carillon")
class Carillon(Belfry):
    bells: tuple[str, ...] = ("tenor",)
    every: ow.Duration = 1.5


@ow.register("old_pace")
class Pace(ow.Behavior):
    stride: ow.Distance = ow.Tiles(3)
    rest: ow.Duration = 0.5

    def plan(self, me, world):
        side = me.memory["side"] = -me.memory.get("side", -1)
        x, y = me.home
        there = ow.MoveTo((x + side * self.stride, y))
        return [there, ow.Call("old_tally", {"of": "lengths"}), ow.Wait(self.rest)]


@ow.register("old_knock")
class Knock(ow.Interaction):
    times: int = 2

    def use(self, me, world):
        world.run_script([ow.Say("Knock. " * self.times)], me)


@ow.register("old_count")
class Count(ow.Step):
    old_count: str

    def orders(self):
        return [ow.Call("old_tally", {"of": self.old_count})]


@ow.register("old_tally")
def tally(me, world, of):
    world.memory[of] = world.memory.get(of, 0) + 1
    world.flags[f"{of} {world.memory[of]}"] = True
