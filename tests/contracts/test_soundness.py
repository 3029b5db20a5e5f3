"""Whatever a game does through the public API, in whatever order, the world stays sound."""

import math

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import overworld as ow

MAP = """
################
#......#.......#
#......#..~~...#
#..............#
#..12..#....o..#
#......#..^....#
#......=.......#
################
"""
WIDTH, HEIGHT, COST = 16, 8, 50
GUARD = {"sight": 9, "hearing": 6, "smell": 2, "forget": 1, "leash": 9, "attack_cost": COST}
KINDS = {
    "guard": {"type": "enemy", "behavior": "wander", "mind": {**GUARD, "call_range": 5}},
    "ally": {"type": "npc", "team": "player", "mind": {"sight": 6, "attacks": ["bite"]}},
    "bug": {"type": "enemy", "near": "chase", "battle": ["bug"], "death": "sink", "drops": "jam"},
    "mole": {"type": "enemy", "behavior": "WanderUnderground", "near": "ChargeAtPlayer"},
    "archer": {"type": "enemy", "near": "shoot", "near_range": 5, "respawn_after": 0.5},
    "giant": {"type": "npc", "radius": 0.9, "speed": 40, "behavior": "chase"},
    "host": {"type": "npc", "behavior": "flee", "talk": [{"run": "chat"}], "on_touch": "poke"},
    "ghost": {"type": "npc", "behavior": "wander", "exists_when": "a"},
    "plate": {"type": "pressure_plate"},
    "door": {"type": "door", "open_when": "a", "automatic": True, "close_time": 0.2},
    "raft": {"type": "platform", "size": 2, "route": [{"at": (12, 3), "z": 1, "yaw": 90}]},
    "rock": {"type": "rock"},
    "grass": {"type": "grass", "drops": "jam"},
    "spring": {"type": "spring", "launch_speed": 15},
    "wind": {"type": "wind", "to": (14, 6)},
    "coin": {"type": "item", "gives": "money"},
    "lever": {"type": "switch", "mode": "toggle", "mirror": "b"},
}
SCRIPTS = {
    "chat": [
        "Hello",
        {"say": "Well?", "choices": [{"text": "Yes", "run": "poke"}, "No"]},
        {"move": (2.5, 2.5)},
        {"wait": 0.2},
    ],
    "poke": [{"if": "a", "then": {"clear": "a"}, "else": {"set": "a"}}],
}
LONGEST_SCRIPT_FRAMES = 900

points = st.tuples(st.floats(0, WIDTH), st.floats(0, HEIGHT))
sticks = st.tuples(st.floats(-1, 1), st.floats(-1, 1))
anyone = st.integers(0, 100)
abilities = st.sampled_from(["strike", "dash", "freeze", "boomerang"])
inputs = st.fixed_dictionaries(
    {
        "move": sticks,
        "interact": st.booleans(),
        "run": st.booleans(),
        "jump": st.booleans(),
        "ability": st.none() | abilities | st.sampled_from(["dig", "fly", "shield"]),
    }
)


def new_world(seed):
    return ow.World(map=MAP, kinds=KINDS, scripts=SCRIPTS, player={"at": (2.5, 2.5)}, seed=seed)


class AnyGame(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 9), cast=st.lists(st.tuples(st.sampled_from([*KINDS]), points)))
    def begin(self, seed, cast):
        self.world = new_world(seed)
        self.saved = None
        for kind, at in [("guard", (4.5, 1.5))] * 3 + cast:
            self.spawn(kind, at)

    def pick(self, number):
        present = [entity for entity in (self.world.player, *self.world.entities) if entity.exists]
        return present[number % len(present)]

    def attempt(self, call):
        """With no room for a body, a call is refused, and must then have changed nothing."""
        before = self.world.state_hash()
        try:
            call()
        except ow.OverworldError as error:
            assert "room" in str(error) or "outside the map" in str(error)
            assert self.world.state_hash() == before

    @rule(given=inputs, frames=st.integers(1, 40))
    def step(self, given, frames):
        for _ in range(frames):
            self.world.step(**given)
            self.bodies_are_sound()

    @rule(kind=st.sampled_from([*KINDS]), at=points)
    def spawn(self, kind, at):
        self.attempt(lambda: self.world.spawn(kind, kind=kind, at=at))

    @rule(number=anyone, kills=st.booleans())
    def remove(self, number, kills):
        if (entity := self.pick(number)) is not self.world.player:
            self.world.kill(entity) if kills else self.world.remove(entity)

    @rule(number=anyone, to=points)
    def teleport(self, number, to):
        self.attempt(lambda: setattr(self.pick(number), "pos", to))

    @rule(
        at=points,
        kind=st.sampled_from(["floor", "wall", "water", "pit", "hazard", "barrier"]),
        height=st.none() | st.floats(-1, 2),
    )
    def edit_terrain(self, at, kind, height):
        self.attempt(lambda: self.world.set_terrain(at, kind, height=height))

    @rule(flag=st.sampled_from("ab"), value=st.booleans())
    def set_flag(self, flag, value):
        self.world.flags[flag] = value

    @rule(number=anyone, ability=abilities)
    def hit(self, number, ability):
        self.world.hit(self.pick(number), ability)

    @rule(at=points)
    def noise(self, at):
        self.world.noise(at, 2)

    @rule(number=anyone)
    def talk(self, number):
        self.world.explain(self.pick(number))
        self.world.interact(self.pick(number))

    @precondition(lambda self: self.world.battle)
    @rule(result=st.sampled_from(["won", "fled", "enemy_fled"]))
    def end_battle(self, result):
        self.world.end_battle(result, money=3)

    @rule()
    def save(self):
        self.saved = self.world.snapshot(), self.world.state_hash()

    @precondition(lambda self: self.saved)
    @rule()
    def restore(self):
        self.world.restore(self.saved[0])
        assert self.world.state_hash() == self.saved[1]

    @rule(given=inputs)
    def a_restored_twin_goes_the_same_way(self, given):
        twin = new_world(seed=99)
        twin.restore(self.world.snapshot())
        for _ in range(20):
            assert twin.step(**given) == self.world.step(**given)
        assert twin.state_hash() == self.world.state_hash()

    @rule()
    def every_script_lets_the_player_go(self):
        world = self.world
        for frame in range(LONGEST_SCRIPT_FRAMES * (len(world.entities) + 1)):
            if "interacting" not in world.player.states:
                return
            if world.battle:
                world.end_battle("fled")
            if world.dialogue and world.dialogue.choices:
                world.choose(0)
            world.step(interact=world.dialogue is not None and frame % 2 == 0)
        raise AssertionError("a script holds the player for ever")

    @invariant()
    def bodies_are_sound(self):
        world, spent = self.world, {}
        for entity in (world.player, *world.entities):
            if not entity.exists:
                continue
            numbers = (*entity.pos, entity.z, *entity.velocity, *entity.facing, *entity.draw_pos)
            assert all(map(math.isfinite, numbers)), entity
            if entity.type in ("player", "npc", "enemy"):
                assert not self.is_in_a_wall(entity), entity
            if entity.name.startswith("guard") and "attacking" in entity.states:
                target = entity._actor.awareness.target
                spent[target] = spent.get(target, 0) + COST
        assert all(share <= 100 for share in spent.values())

    def is_in_a_wall(self, entity):
        (x, y), radius = entity.pos, entity.radius
        for column in range(math.floor(x - radius), math.floor(x + radius) + 1):
            for row in range(math.floor(y - radius), math.floor(y + radius) + 1):
                gap = math.hypot(x - min(max(x, column), column + 1), y - min(max(y, row), row + 1))
                kind, _ = self.world.terrain_at((column + 0.5, row + 0.5))
                if gap < radius - 1e-6 and kind in ("wall", "barrier"):
                    return True
        return False


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(stateful_step_count=30)
