"""The plain crowd with its decisions made by py_trees: one behavior tree to an NPC."""

from math import hypot

import crowd_scene as rules
import py_trees
from plain_crowd import LEAST_PAUSE, MOST_PAUSE, PLAYER_STEP, STEP, PlainCrowd

RUNNING, FAILURE = py_trees.common.Status.RUNNING, py_trees.common.Status.FAILURE


class Leaf(py_trees.behaviour.Behaviour):
    def __init__(self, crowd, npc):
        super().__init__(type(self).__name__)
        self.crowd, self.npc = crowd, npc


class Hunt(Leaf):
    def update(self):
        npc, player = self.npc, self.crowd.player
        is_near = abs(npc.x - player.x) <= rules.SIGHT >= abs(npc.y - player.y)
        return RUNNING if (is_near or npc.alert) and self.crowd.think(npc) else FAILURE


class Stroll(Leaf):
    def update(self):
        crowd, npc = self.crowd, self.npc
        if npc.pause:
            npc.pause -= 1
            if not npc.pause:
                crowd.pick_stroll(npc)
            return RUNNING
        dx, dy = npc.goal_x - npc.x, npc.goal_y - npc.y
        distance = hypot(dx, dy)
        npc.walk -= 1
        if distance < STEP or npc.walk < 0:
            npc.alert, npc.pause = None, crowd.dice.randint(LEAST_PAUSE, MOST_PAUSE)
        else:
            npc.face_x, npc.face_y = dx / distance, dy / distance
            crowd.move(npc, npc.x + npc.face_x * STEP, npc.y + npc.face_y * STEP)
        return RUNNING


class TreeCrowd(PlainCrowd):
    def __init__(self, scene):
        super().__init__(scene)
        self.trees = [
            py_trees.composites.Selector("npc", False, [Hunt(self, npc), Stroll(self, npc)])
            for npc in self.npcs
        ]

    def step(self):
        player, (stick_x, stick_y) = self.player, next(self.sticks)
        self.move(player, player.x + stick_x * PLAYER_STEP, player.y + stick_y * PLAYER_STEP)
        for tree in self.trees:
            tree.tick_once()


if __name__ == "__main__":
    import harness
    from crowd import Crowd

    sides = {"overworld": Crowd, "py_trees": TreeCrowd}
    harness.main(__doc__, rules.crowd_scene, sides, [20, 1000, 10_000])
