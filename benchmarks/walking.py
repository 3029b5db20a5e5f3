"""How smoothly walkers pass one another: in the open beside RVO2, and in narrow places.

To compare the narrow scenes with another overworld, run this with that version's Python.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import walking_scenes as scenes
from harness import TURN, show
from walking_scenes import ARRIVED, FRAME_RATE, RADIUS, SPEED

import overworld as ow


class Ours:
    def __init__(self, scene):
        ground = {"map": "\n".join(scene.rows)} if scene.rows else {}
        npc = {"type": "npc", "radius": RADIUS, "speed": SPEED}
        self.world = ow.World(
            player={"at": (1.5, 1.5) if scene.rows else (-100, -100)},
            entities=[{**npc, "at": start} for start in scene.starts],
            **ground,
        )
        self.walkers, self.step = self.world.entities, self.world.step
        for walker, goal in zip(self.walkers, scene.goals, strict=True):
            walker.force_behavior({"type": "patrol", "route": [goal], "wait": 1000})

    def places(self):
        return np.array([walker.pos for walker in self.walkers])


class Rvo2:
    """Neighbor distance 5, 10 neighbors, horizon 2 s. Only `do_step` is timed."""

    def __init__(self, scene):
        import pyrvo

        self.sim = pyrvo.RVOSimulator(1 / FRAME_RATE, 5.0, 10, 2.0, 2.0, RADIUS, SPEED)
        self.agents = [self.sim.add_agent(start) for start in scene.starts]
        self.goals, self.seconds = np.array(scene.goals), []

    def places(self):
        return np.array([self.sim.get_agent_position(at).to_tuple() for at in self.agents])

    def step(self):
        gaps = self.goals - self.places()
        lengths = np.maximum(np.hypot(*gaps.T), 1e-9)[:, None]
        wishes = gaps / lengths * np.minimum(SPEED, lengths * FRAME_RATE) * (lengths > ARRIVED / 2)
        for agent, wish in zip(self.agents, wishes.tolist(), strict=True):
            self.sim.set_agent_pref_velocity(agent, tuple(wish))
        began = time.thread_time()
        self.sim.do_step()
        self.seconds.append(time.thread_time() - began)


def cost(count, frames):
    """Mean seconds of our whole frame and of RVO2's step, while circles of 100 cross."""
    ours, theirs, seconds = Ours(scenes.circles(count)), Rvo2(scenes.circles(count)), []
    for _ in range(0, frames, TURN):
        for _ in range(TURN):
            began = time.thread_time()
            ours.step()
            seconds.append(time.thread_time() - began)
        for _ in range(TURN):
            theirs.step()
    return np.mean(seconds), np.mean(theirs.seconds)


def draw(scene, trail, path, scale=20):
    from PIL import Image, ImageDraw

    low = np.zeros(2) if scene.rows else trail.min(axis=(0, 1)) - 1
    size = (len(scene.rows[0]), len(scene.rows)) if scene.rows else trail.max(axis=(0, 1)) + 1 - low
    image = Image.new("RGB", tuple(int(side * scale) for side in size), "white")
    pen = ImageDraw.Draw(image)
    for y, x in np.argwhere(np.array([list(row) for row in scene.rows or [""]]) == "#"):
        pen.rectangle([x * scale, y * scale, (x + 1) * scale, (y + 1) * scale], "gray")
    for number, points in enumerate((trail[::3].swapaxes(0, 1) - low) * scale):
        color = f"hsl({number * 360 // len(scene.starts)},80%,40%)"
        pen.line(points.ravel().tolist(), color)
        pen.ellipse([*(points[-1] - RADIUS * scale), *(points[-1] + RADIUS * scale)], outline=color)
    image.save(path)


if __name__ == "__main__":
    every = {**scenes.OPEN, **scenes.NARROW}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*every, "cost"], default=[*every, "cost"])
    parser.add_argument("--no-peer", action="store_true", help="leave RVO2 out")
    parser.add_argument("--trails", type=Path, metavar="FOLDER", help="draw each scene there")
    options = parser.parse_args()
    show(("scene", "side", "arrived", "mean s", "last s", "overlap", "swerves/s", "reversals/s"))
    for name in filter(every.get, options.only):
        has_peer = name in scenes.OPEN and not options.no_peer
        for side in (Ours, Rvo2) if has_peer else (Ours,):
            trail, arrivals = scenes.walk(side(every[name]), every[name])
            arrived, mean, last, overlap, *rates = scenes.measure(trail, arrivals)
            figures = f"{mean:.1f}", f"{last:.1f}", f"{overlap:.2%}", *(f"{r:.2f}" for r in rates)
            show((name[:14], side.__name__, f"{arrived}/{len(arrivals)}", *figures))
            if options.trails:
                draw(every[name], trail, options.trails / f"{name} {side.__name__}.png")
    for count in (100, 10_000) if "cost" in options.only else ():
        ours, theirs = cost(count, 20 * FRAME_RATE)
        print(f"{count:,}: {ours * 1000:.3f} ms a frame, {ours / theirs:.2f} of RVO2's step")
