"""The crowd as a careful programmer would write it for one game, with no library.

It does only what the scene needs: flat ground, one size of body, and straight walks for routes.
"""

import random
from itertools import cycle
from math import cos, hypot, inf, radians, sqrt

import crowd_scene as rules
from crowd_scene import RADIUS, WITHIN

FRAME_RATE = 60
STEP, PLAYER_STEP = rules.SPEED / FRAME_RATE, rules.PLAYER_SPEED / FRAME_RATE
LEAST_PAUSE, MOST_PAUSE = (round(seconds * FRAME_RATE) for seconds in rules.PAUSE)
FORGET_FRAMES = round(rules.FORGET * FRAME_RATE)
SIGHT_COS = cos(radians(rules.SIGHT_ANGLE / 2))
APART = 2 * RADIUS
FOLLOW_GAP = APART + 0.1
STROLL_TRIES = 8
PATIENCE = 20
"""Frames that a walk may run late before it is given up."""
PER_BUCKET = 0.5
"""Buckets to a tile. All that a body can touch is then in a block of two by two."""


class Body:
    __slots__ = (
        "alert", "bucket", "face_x", "face_y", "forget", "goal_x", "goal_y", "home_x", "home_y",
        "pause", "walk", "x", "y",
    )  # fmt: skip

    def __init__(self, x, y, pause=0):
        self.x = self.home_x = self.goal_x = x
        self.y = self.home_y = self.goal_y = y
        self.face_x, self.face_y = 0.0, 1.0
        self.alert = None
        """None while it wanders, or "found", "search" or "home"."""
        self.pause, self.walk, self.forget = pause, 0, 0
        """Frames left of each."""


class PlainCrowd:
    def __init__(self, scene):
        self.sticks = cycle(scene.sticks)
        self.dice = random.Random(scene.seed)
        self.walls = [[mark == "#" for mark in row] for row in scene.rows]
        self.across = int(len(scene.rows[0]) * PER_BUCKET) + 2
        self.buckets = [[] for _ in range(self.across * (int(len(scene.rows) * PER_BUCKET) + 2))]
        self.player = Body(*scene.player)
        self.npcs = [Body(x, y, self.dice.randint(LEAST_PAUSE, MOST_PAUSE)) for x, y in scene.homes]
        for body in (self.player, *self.npcs):
            key = int(body.y * PER_BUCKET) * self.across + int(body.x * PER_BUCKET)
            body.bucket = self.buckets[key]
            body.bucket.append(body)

    def places(self):
        return [(body.x, body.y) for body in (self.player, *self.npcs)]

    def chasing(self):
        return [npc.alert == "found" for npc in self.npcs]

    def step(self):
        player, move, sight = self.player, self.move, rules.SIGHT
        stick_x, stick_y = next(self.sticks)
        move(player, player.x + stick_x * PLAYER_STEP, player.y + stick_y * PLAYER_STEP)
        left, right, top, bottom = (
            player.x - sight, player.x + sight, player.y - sight, player.y + sight,
        )  # fmt: skip
        for npc in self.npcs:
            x, y = npc.x, npc.y
            if ((left <= x <= right and top <= y <= bottom) or npc.alert) and self.think(npc):
                continue
            if npc.pause:
                npc.pause -= 1
                if not npc.pause:
                    self.pick_stroll(npc)
                continue
            dx, dy = npc.goal_x - x, npc.goal_y - y
            distance = hypot(dx, dy)
            npc.walk -= 1
            if distance < STEP or npc.walk < 0:
                npc.alert, npc.pause = None, self.dice.randint(LEAST_PAUSE, MOST_PAUSE)
                continue
            npc.face_x = dx = dx / distance
            npc.face_y = dy = dy / distance
            move(npc, x + dx * STEP, y + dy * STEP)

    def think(self, npc):
        """Chase, search, then go home. Returns whether that took the NPC's frame."""
        if self.sees_player(npc):
            npc.alert, npc.goal_x, npc.goal_y = "found", self.player.x, self.player.y
            npc.forget, gap = FORGET_FRAMES, FOLLOW_GAP
        elif npc.forget:
            npc.alert, gap = "search", STEP
            npc.forget -= 1
            if not npc.forget:
                npc.alert = "home"
                self.set_off(npc, npc.home_x, npc.home_y)
        else:
            return False
        dx, dy = npc.goal_x - npc.x, npc.goal_y - npc.y
        distance = hypot(dx, dy)
        if distance > gap:
            npc.face_x, npc.face_y = dx / distance, dy / distance
            self.move(npc, npc.x + npc.face_x * STEP, npc.y + npc.face_y * STEP)
        return True

    def sees_player(self, npc):
        dx, dy = self.player.x - npc.x, self.player.y - npc.y
        distance = hypot(dx, dy)
        return (
            distance <= rules.SIGHT
            and dx * npc.face_x + dy * npc.face_y >= distance * SIGHT_COS
            and self.is_clear(npc.x, npc.y, dx, dy)
        )

    def pick_stroll(self, npc):
        chance, x, y = self.dice.random, npc.x, npc.y
        for _ in range(STROLL_TRIES):
            out_x, out_y = chance() * 2 - 1, chance() * 2 - 1
            to_x, to_y = npc.home_x + out_x * WITHIN, npc.home_y + out_y * WITHIN
            if out_x * out_x + out_y * out_y <= 1 and self.is_clear(x, y, to_x - x, to_y - y):
                self.set_off(npc, to_x, to_y)
                return
        npc.pause = LEAST_PAUSE

    def set_off(self, npc, x, y):
        npc.goal_x, npc.goal_y, npc.pause = x, y, 0
        npc.walk = int(hypot(x - npc.x, y - npc.y) / STEP) + PATIENCE

    def is_clear(self, x, y, dx, dy):
        """Whether a line meets no wall, visiting each tile that it crosses."""
        walls, column, line = self.walls, int(x), int(y)
        each_x, each_y = 1 / abs(dx) if dx else inf, 1 / abs(dy) if dy else inf
        next_x = (column + (dx > 0) - x) / dx if dx else inf
        next_y = (line + (dy > 0) - y) / dy if dy else inf
        while next_x < 1 or next_y < 1:
            if next_x < next_y:
                column += 1 if dx > 0 else -1
                next_x += each_x
            else:
                line += 1 if dy > 0 else -1
                next_y += each_y
            if walls[line][column]:
                return False
        return True

    def move(self, body, x, y):
        """Go to a spot close by, sliding round bodies and walls. Those who stand cost nothing."""
        buckets, across = self.buckets, self.across
        first = int((y - APART) * PER_BUCKET) * across + int((x - APART) * PER_BUCKET)
        for key in (first, first + 1, first + across, first + across + 1):
            for other in buckets[key]:
                if other is not body:
                    dx, dy = x - other.x, y - other.y
                    squared = dx * dx + dy * dy
                    if 0 < squared < APART * APART:
                        distance = sqrt(squared)
                        push = min(APART - distance, PLAYER_STEP) / distance
                        x, y = x + dx * push, y + dy * push
        left, right = int(x - RADIUS), int(x + RADIUS)
        top, bottom = int(y - RADIUS), int(y + RADIUS)
        upper, lower = self.walls[top], self.walls[bottom]
        if upper[left] or upper[right] or lower[left] or lower[right]:
            # Its own line and column come first, so that a flat wall has no corners to snag on.
            for line in (top, bottom) if int(y) == top else (bottom, top):
                for column in (left, right) if int(x) == left else (right, left):
                    if self.walls[line][column]:
                        dx = x - min(max(x, column), column + 1)
                        dy = y - min(max(y, line), line + 1)
                        distance = hypot(dx, dy)
                        if not distance:
                            return
                        if distance < RADIUS:
                            push = RADIUS / distance - 1
                            x, y = x + dx * push, y + dy * push
        body.x, body.y = x, y
        bucket = buckets[int(y * PER_BUCKET) * across + int(x * PER_BUCKET)]
        if bucket is not body.bucket:
            body.bucket.remove(body)
            bucket.append(body)
            body.bucket = bucket
