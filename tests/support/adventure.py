"""The two sample maps, played with the keys alone. Each scene yields its turns, and checks them.

Run as a program, it restores each of a batch of saves and prints how the game goes on from there.
"""

import json
import math
import pickle
import sys
from pathlib import Path

from pytest import approx

import overworld as ow
from overworld.core.entity import notes_of
from overworld.world.replay import Turn

LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
RUNNING_STRIDE = 5 * 1.6 / 60
NEAR = 0.03


class Pilot:
    """Reads the world as a player would, and never writes to it."""

    def __init__(self, world):
        self.world, self.player = world, world.player
        self.events = []
        self.visited = set()

    def sample(self, name):
        self.visited.add(f"Sample{name}")
        return self.world[f"Sample{name}"]

    def last(self, kind):
        return next(event for event in reversed(self.events) if event.kind == kind)

    def hold(self, frames, **keys):
        yield from [Turn(**keys)] * frames

    def until(self, done, limit=600, **keys):
        for _ in range(limit):
            if done():
                return
            yield Turn(**keys)
        assert done(), f"still waiting at {self.player.pos}"

    def go(self, *points):
        """Run straight from each point to the next."""
        for goal in points:
            for _ in range(900):
                way = [to - at for to, at in zip(goal, self.player.pos, strict=True)]
                if math.hypot(*way) < NEAR:
                    break
                stick = tuple(part / max(math.hypot(*way), RUNNING_STRIDE) for part in way)
                yield Turn(move=stick, run=True)
            else:
                raise AssertionError(f"stuck at {self.player.pos} on the way to {goal}")

    def use(self, ability, toward):
        yield Turn(move=toward)
        yield Turn(ability=ability)
        yield Turn()

    def press(self):
        yield Turn()
        yield Turn(interact=True)

    def play(self):
        for scene in (self.village, self.row_0, self.row_1, self.row_2, self.row_3, self.row_4):
            yield from scene()
        yield from self.homeward()

    def village(self):
        world, player = self.world, self.player
        yield from self.go((-2.2, -2))
        yield from self.press()
        assert (world.dialogue.speaker, world.dialogue.text) == ("Elder", "[line 0]")
        yield from self.hold(5, move=RIGHT)
        assert player.pos == approx((-2.2, -2), abs=NEAR)
        yield from self.press()
        assert world.dialogue is None
        yield from self.go((1.5, 5))
        assert (world.inventory["item:0"], "Leaf" in world) == (1, False)
        yield from self.go((1.5, -1), (5.5, -5.5), (20, -5.5), (20, -8))
        yield from self.use("strike", LEFT)
        yield from self.until(lambda: world["PlateB"].on and world["Rock"].grounded)
        assert (world["BothPlates"].on, world["Gate"].z) == (False, 0)
        yield from self.go((18, -6), (13, -6), (12, -8))
        yield from self.until(lambda: world["Gate"].z == -6, 90)
        assert [world[name].on for name in ("PlateA", "BothPlates", "Gate")] == [True] * 3
        yield from self.go((15, -5), (23, -2))
        yield from self.until(lambda: world.map_name == "1.bytes", move=RIGHT)
        yield from self.until(lambda: player.pos == approx((-5, 0)))

    def row_0(self):
        world, player = self.world, self.player
        assert "SampleBeemerang" not in world, "thrown as the map starts, and caught"
        self.visited.add("SampleBeemerang")
        yield from self.pester("None")

        grass = self.sample("BeetleGrass")
        yield from self.go((10.5, 0))
        yield from self.use("strike", RIGHT)
        yield from self.hold(40)
        yield from self.go(world["SampleBeetleGrass drop"].pos)
        assert (grass.exists, world.inventory["crystal_berry:4"]) == (False, 1)

        rock = self.sample("PushRock")
        yield from self.go((22.5, 0))
        yield from self.use("strike", RIGHT)
        yield from self.hold(35)
        assert rock.pos == approx((26.5, 0), abs=0.09)

        plate, gate = self.sample("PressurePlate"), self.sample("ANDGate")
        platform = self.sample("RotatingPlatform")
        yield from self.go((26, -2), (34, -1))
        assert (plate.on, gate.on, platform.yaw) == (False, False, 0)
        yield from self.go(plate.pos)
        yield from self.until(lambda: platform.yaw == 90, 110)
        assert (plate.on, gate.on, self.last("script_started").script) == (True, True, "30")

        yield from self.go(self.sample("CameraChange").pos)
        assert world.memory["map:camera"]["pitch"] == 15
        assert (plate.on, gate.on, player.z) == (False, False, 0)

    def row_1(self):
        """From right to left."""
        world, player = self.world, self.player
        self.sample("JumpSpring")
        yield from self.go((81, -12))
        yield from self.until(lambda: player.z > 0, move=RIGHT)
        yield from self.until(lambda: player.z == approx(22.5**2 / 80, abs=0.05), 40)

        self.sample("SavePoint")
        yield from self.go((74, -12))
        yield from self.until(lambda: player.grounded)
        yield from self.use("strike", LEFT)
        yield from self.hold(3)
        assert (self.last("healed").entity, world.dialogue.choices[0]) == ("SampleSavePoint", "Yes")
        yield Turn(choose=0)
        assert (self.last("save_requested").resume_at, world.dialogue) == ((72, -10), None)

        trigger = self.sample("DialogueTrigger")
        yield from self.go((63, -10), (57, -10), (51, -12))
        yield from self.until(lambda: world.dialogue, move=LEFT)
        assert (world.dialogue.text, "interacting" in player.states) == ("[line 0]", True)
        yield from self.press()
        assert (world.dialogue, trigger.exists) == (None, True)

        trigger, block = self.sample("EventTrigger"), self.sample("ANDBlock")
        assert block.z == 0
        yield from self.go(trigger.pos)
        assert (trigger.exists, world.flags["21"]) == (False, True)
        assert self.last("script_started").script == "31"

        self.sample("DoorSameMap")
        yield from self.go((12, -10))
        assert block.z == -6
        for room, spot, way in (("0", (12, -14.5), UP), ("", (12, -9.5), DOWN)):
            yield from self.until(lambda room=room: world.inside == room, move=way)
            yield from self.until(lambda: "interacting" not in player.states)
            assert player.pos == approx(spot)

        assert player.home != (0, -12)
        yield from self.go(self.sample("SetPlayerRespawn").pos)
        assert (player.home, player.home_z) == ((0, -12), 0.5)

    def row_2(self):
        world = self.world
        spot = self.sample("DigSpot")
        yield from self.go(spot.pos)
        yield from self.hold(5, ability="dig")
        yield from self.until(lambda: world.inventory["item:2"], 90)
        assert (spot.exists, world.flags["regional:2"]) == (False, True)

        yield from self.pester("MusicChange")
        snare, item = self.sample("CoiledObject"), self.sample("Item")
        yield from self.go((34, -24))
        assert (item.pos, "trapped" in item.states) == ((36, -24), True)
        yield from self.use("strike", RIGHT)
        assert (world.flags["23"], snare.exists and not snare.on) == (True, False)
        yield from self.until(lambda: not item.exists, 60, move=RIGHT)
        assert (world.inventory["item:1"], world.flags["20"]) == (1, True)
        for name in ("StillAnim", "DigWall", "ItemSpawner"):
            yield from self.pester(name)

    def row_3(self):
        """From right to left, and the switch that powers the lift."""
        world, player = self.world, self.player
        platform = self.sample("TempPlatform")
        yield from self.go(platform.pos)
        assert platform.on
        yield from self.until(lambda: player.pos == (0, -12), 160)
        assert (platform.on, self.last("fell").entity) == (False, "player")

        drip = self.sample("Dropplet")
        yield from self.go((0, -34))
        yield from self.until(lambda: drip.z < 1)
        yield from self.use("freeze", UP)
        assert world["SampleDropplet cube"].pos == (0, -36)

        switch, lift = self.sample("Switch"), self.sample("PathPlatform")
        cannonball = self.sample("RollingRock")
        yield from self.go((12, -28))
        assert (switch.on, lift.z, cannonball.on) == (False, 0, False)
        yield from self.use("boomerang", DOWN)
        assert "player boomerang" in world
        yield from self.go((12, -33))
        assert (switch.on, world.flags["22"]) == (True, True)
        yield Turn(move=UP, jump=True)
        yield from self.go((12, -36))
        yield from self.until(lambda: player.z > 3, 200)
        assert (player.standing_on, player.z) == (lift, approx(lift.z + 0.2))
        assert cannonball.on and cannonball.pos[1] < -48

        rock = self.sample("BreakableRock")
        yield from self.go((19, -36))
        yield from self.until(lambda: player.z == 0)
        yield from self.use("dash", RIGHT)
        yield from self.hold(20)
        assert (rock.exists, world.flags["24"]) == (False, True)

        geyser = self.sample("Geizer")
        yield from self.go((46, -36))
        assert not geyser.solid
        yield from self.use("freeze", RIGHT)
        assert geyser.solid

        assert not world.memory.get("map:music")
        yield from self.go((46, -34), (50, -34), self.sample("MusicRange").pos)
        assert world.memory["map:music"]["music"] == "7"

    def row_4(self):
        world, player = self.world, self.player
        yield from self.go(self.sample("BattleMapChange").pos)
        assert world.memory["map:arena"] == "2"

        self.sample("EnemySpawner")
        yield from self.until(lambda: world.battle, move=RIGHT)
        yield from self.hold(3)
        yield Turn(battle="won")
        yield from self.until(lambda: "SpawnedSeedling" not in world)

        crank, wind = self.sample("ScrewSwitch"), self.sample("WindPusher")
        yield from self.go((79, -36))
        assert (crank.on, wind.on) == (False, False)
        yield Turn(move=RIGHT)
        yield from self.hold(240, ability="boomerang")
        assert (crank.on, wind.on, "SpawnedSeedling" in world) == (True, True, True)

        switch = self.sample("WaterSwitch")
        yield from self.go((62, -48))
        assert world.water_level == -2
        yield from self.use("strike", LEFT)
        yield from self.go((48, -49))
        yield from self.hold(40)
        assert not wind.on, "it blows only while the boomerang is at the crank"
        assert player.pos == approx((48, -49), abs=0.06)
        assert (switch.on, world.water_level, world.flags["25"]) == (True, 1.5, True)

        zone = self.sample("TriggerSwitch")
        assert not zone.on
        yield from self.go(zone.pos)
        assert zone.on

        switch = self.sample("StencilSwitch")
        yield from self.go((28, -45), (20, -45), (14, -48))
        assert "on_ice" not in player.states
        yield from self.use("strike", LEFT)
        yield from self.hold(20)
        assert (switch.on, "on_ice" in player.states) == (True, True)

        yield from self.go(self.sample("ResetCamera").pos)
        assert world.memory["map:camera"] == {}

    def homeward(self):
        world, player = self.world, self.player
        self.sample("DoorOtherMap")
        yield from self.go((5, -42), (5, -18), (40, -18), (52, -5), (82, 0))
        yield from self.until(lambda: world.map_name == "0.bytes", move=RIGHT)
        yield from self.until(lambda: player.pos == approx((22, 0)))
        assert "Leaf" not in world

    def pester(self, name):
        """Walk into one that the game leaves unused, and try every key on it."""
        prop, world = self.sample(name), self.world

        def state():
            own = (prop.exists, prop.on, prop.pos, prop.z, prop.anim, prop.memory | notes_of(prop))
            return own, list(world.flags), dict(world.inventory), world.dialogue

        x, y = prop.pos
        yield from self.go((x - 1.2, y))
        before, told = state(), len(self.events)
        for ability in ("strike", "freeze"):
            yield from self.use(ability, RIGHT)
        yield from self.press()
        yield from self.go((x, y))
        yield from self.hold(2, ability="dig")
        yield from self.go((x + 1.2, y))
        assert state() == before
        assert prop.name not in [event.entity for event in self.events[told:]]


def go_on(world, save, turns):
    """The events of these turns after a save, as text, and the hash at their end."""
    world.restore(save)
    return [[repr(turn.play(world)) for turn in turns], world.state_hash()]


if __name__ == "__main__":
    level, cuts = pickle.loads(Path(sys.argv[1]).read_bytes())
    world = ow.load(level, seed=99)
    # Latest first, so that no cut is helped by what the one before it left behind.
    print(json.dumps([go_on(world, *cut) for cut in reversed(cuts)][::-1]))
