"""The engine beside a plain model of the game's update rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow

from support import update_model as model

RAN = {}
VIEW, DISTANCE = (24, 44), 8.25
ROOMS = ["", "", "", "shop"]


@ow.register("update_probe")
class Probe(ow.Behavior):
    """Its plan takes no time, so it is asked again on every frame on which it runs."""

    label: str = ""

    def plan(self, me, world):
        RAN[me.name] = self.label
        return [ow.Face("left")]


@ow.register("endless_walk")
class EndlessWalk(ow.Behavior):
    def plan(self, me, world):
        return [ow.MoveTo((me.pos[0] + 500, me.pos[1]), speed=1e-4, straight=True, patience=None)]


def probe(label):
    return {"type": "update_probe", "label": label}


class Pair:
    """The engine and the model, to which the same things are done."""

    def __init__(self, random):
        self.random, self.move, self.camera = random, (0, 0), None
        tilt, strict = random.choice([0, 1, 1]), random.random() < 0.5
        self.scene = model.Scene(VIEW, DISTANCE, tilt, strict)
        self.world = ow.World(
            activation="camera",
            camera={"size": VIEW, "depth": DISTANCE, "tilt": tilt, "strict": strict},
            player={"at": (0, 0)},
        )
        self.npcs = {}
        for _ in range(14):
            self.spawn()

    def spot(self):
        return self.random.uniform(-14, 14), self.random.uniform(-24, 10)

    def spawn(self):
        random = self.random
        always, paused, in_events, dummy, walks = (
            random.random() < chance for chance in (0.2, 0.2, 0.2, 0.08, 0.2)
        )
        kind, room = random.choice(["npc", "semi_npc", "enemy"]), random.choice(ROOMS)
        radius = 0 if walks else random.uniform(2, 16)
        npc = model.Npc(
            self.spot(), kind == "enemy", radius, room, always, paused, in_events, dummy, walks
        )
        entity = self.world.spawn(
            "npc",
            type=kind,
            at=npc.at,
            solid=False,
            death="none",
            inside=room,
            always_active=always,
            active_in_pause=paused,
            active_in_cutscenes=in_events,
            dummy=dummy,
            behavior="endless_walk" if walks else probe("default"),
            near=probe("near"),
            near_range=radius,
        )
        self.npcs[entity.name] = npc

    def someone(self):
        able = [n for n, npc in self.npcs.items() if not npc.walks and "dead" not in npc.states]
        name = self.random.choice(able)
        return self.world[name], self.npcs[name]

    def aim(self):
        self.camera = self.world.camera = self.random.choice([None, self.spot(), self.spot()])

    def teleport(self):
        self.world.player.pos = self.spot()

    def steer(self):
        self.move = self.random.uniform(-1, 1), self.random.uniform(-1, 1)

    def pause(self):
        self.world.paused = self.random.random() < 0.4

    def minipause(self):
        self.world.cutscene = self.random.random() < 0.4

    def message(self):
        if self.world.dialogue is None and self.random.random() < 0.5:
            self.world.run_script([ow.Say("Wait.")])

    def enter(self):
        self.scene.inside = self.world.inside = self.random.choice(ROOMS)

    def player_state(self):
        state = self.random.choice(["digging", "invulnerable", "shielded"])
        self.scene.player_states ^= {state}
        self.world.player.set_state(state, state in self.scene.player_states)

    def npc_state(self):
        entity, npc = self.someone()
        state = self.random.choice(["trapped", "overridden"] + ["dizzy", "frozen"] * npc.is_enemy)
        npc.states ^= {state}
        entity.set_state(state, state in npc.states)

    def daze_all(self):
        for name, npc in self.npcs.items():
            if npc.is_enemy and not npc.walks and "dead" not in npc.states:
                npc.states ^= {"dizzy"}
                self.world[name].set_state("dizzy", "dizzy" in npc.states)

    def force(self):
        entity, npc = self.someone()
        npc.has_forced_behavior ^= True
        entity.force_behavior(probe("forced") if npc.has_forced_behavior else None)

    def cool_down(self):
        entity, npc = self.someone()
        npc.touch_cooldown, entity.touch_cooldown = 30, 0.5

    def kill(self):
        if self.random.random() < 0.3:
            entity, npc = self.someone()
            npc.states = {"dead"}
            self.world.kill(entity)

    def step(self):
        world, scene = self.world, self.scene
        scene.player = world.player.pos
        scene.camera = self.camera or scene.player
        RAN.clear()
        world.step(move=self.move, interact=self.random.random() < 0.15)
        scene.pause = world.paused
        scene.message = scene.in_event = world.dialogue is not None
        scene.minipause = world.cutscene or scene.in_event
        for name, npc in self.npcs.items():
            entity = world[name]
            active, behavior = model.update(npc, scene)
            where = world.frame, name, npc, scene
            ranges = npc.is_enemy and not npc.dummy and "dead" not in npc.states
            assert entity.active == active, where
            assert RAN.get(name) == (None if npc.walks else behavior), where
            assert entity.in_range == npc.in_range or not (behavior or ranges), where
            assert behavior in (None, entity.control), where
            assert entity.touch_cooldown == pytest.approx(npc.touch_cooldown / 60), where


CHANGES = [
    *(Pair.aim, Pair.teleport, Pair.steer, Pair.pause, Pair.minipause, Pair.message, Pair.enter),
    *(Pair.player_state, Pair.npc_state, Pair.daze_all, Pair.force, Pair.cool_down),
    *(Pair.kill, Pair.spawn),
]


@given(
    st.randoms(use_true_random=True),
    st.lists(st.tuples(st.sampled_from(CHANGES), st.integers(0, 8)), min_size=30, max_size=60),
)
def test_the_same_entities_are_active_and_run_the_same_behaviors(random, script):
    pair = Pair(random)
    for change, frames in script:
        change(pair)
        for _ in range(frames):
            pair.step()
