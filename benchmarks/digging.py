"""What one terrain edit costs, as the edits and the map grow. Linear work keeps a column level."""

import tempfile
import time
from pathlib import Path

import overworld as ow
from overworld.world.inspect import Inspector

EDITS = {"floor": {"kind": "floor"}, "pit": {"kind": "pit"}, "height": {"height": -1}}
SIDES = (32, 100, 316)
"""Of the square that is dug. The map's is twice as long."""


def seconds(action):
    began = time.thread_time()
    action()
    return time.thread_time() - began


def costs(folder, side, edit):
    """Microseconds an edit: to make it and read `ground_version`, to restore, and to return."""
    wall = f"walls = [[0, 0, {side}, {side}]]" if edit == EDITS["floor"] else ""
    (folder / "mine.toml").write_text(f"size = [{2 * side}, {2 * side}]\n{wall}")
    (folder / "camp.toml").write_text("size = [4, 4]")
    world = ow.load(folder / "mine.toml")
    inspector, versions = Inspector(world), set()

    def dig():
        for tile in range(side * side):
            world.set_terrain((tile % side + 0.5, tile // side + 0.5), **edit)
            versions.add(inspector.ground_version)

    def leave_and_return():
        for name in ("camp.toml", "mine.toml"):
            world.change_map(name)
            world.step()

    digging, saved = seconds(dig), world.snapshot()
    times = digging, seconds(lambda: world.restore(saved)), seconds(leave_and_return)
    return [each / side**2 * 1e6 for each in times]


def show(*row):
    print("".join(f"{cell:>12}" for cell in row), flush=True)


if __name__ == "__main__":
    show("edit", "tiles", "dig µs", "restore µs", "return µs")
    with tempfile.TemporaryDirectory() as folder:
        for name, edit in EDITS.items():
            for side in SIDES:
                show(name, f"{side**2:,}", *(f"{us:.0f}" for us in costs(Path(folder), side, edit)))
