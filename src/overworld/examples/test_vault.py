"""Headless pytest tests of a level: the guard catches a player who runs."""

from pathlib import Path

import pytest

import overworld as ow

LEVEL = Path(__file__).with_name("vault.toml")
SECOND = 60


def cross(world: ow.World, stick: float, run: bool = False) -> list[str]:
    """Hold right for ten seconds, and return the kinds of what the guard did."""
    events = [event for _ in range(10 * SECOND) for event in world.step((stick, 0), run=run)]
    return [event.kind for event in events if event.entity == "guard"]


def test_the_guard_catches_a_player_who_runs() -> None:
    world = ow.load(LEVEL)
    assert "attacked" in cross(world, stick=1, run=True), world.explain("guard")


def test_a_player_who_creeps_gets_the_crown_unnoticed() -> None:
    world = ow.load(LEVEL)
    assert "alert_changed" not in cross(world, stick=0.4), world.explain("guard")
    assert world.inventory["crown"] == 1


def test_a_saved_game_goes_on_the_same_way() -> None:
    world = ow.load(LEVEL, seed=7)
    saved = world.snapshot()
    cross(world, stick=1)
    ending = world.state_hash()
    world.restore(saved)
    cross(world, stick=1)
    assert world.state_hash() == ending


if __name__ == "__main__":
    raise SystemExit(pytest.main([__file__, "-v", "-p", "no:cacheprovider"]))
