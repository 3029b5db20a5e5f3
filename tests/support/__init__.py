"""What the tests share."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"
SAMPLES = ROOT / "tests" / "samples"


def real_file(relative):
    """A file from other tools, kept beside the checkout. The test is skipped without it."""
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"needs the real data file {relative}, which is not part of the project")
    return path


def run(world, frames, **inputs):
    """Step so many frames, and return all their events."""
    return [event for _ in range(frames) for event in world.step(**inputs)]


def run_until(world, done, limit=3600, **inputs):
    """Step until `done()` holds, and return the events. Fails if it never does."""
    events = []
    for _ in range(limit):
        if done():
            return events
        events += world.step(**inputs)
    assert done(), f"still waiting after {limit} frames"
    return events


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def visit(world, name):
    """Go to another map, and return that frame's events."""
    world.change_map(name)
    return world.step()
