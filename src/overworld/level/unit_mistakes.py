"""The commonest first mistake: lengths in tiles, given to a world that works in pixels."""

from overworld.characters.character import Character
from overworld.core.entity import EntityDef
from overworld.core.errors import Problem


def wrong_units_problem(entity: EntityDef, tile_size: float) -> Problem | None:
    """A problem if a sense or leash is shorter than the body's radius, and otherwise None."""
    if tile_size <= 1 or not isinstance(entity, Character) or entity.mind is None:
        return None
    for key in ("sight", "hearing", "smell", "leash"):
        if (length := getattr(entity.mind, key)) and length < entity.radius:
            cause = f"{length:g} is less than its own radius, as lengths here are in pixels"
            fix = f"For {length:g} tiles, write {length * tile_size:g}."
            return Problem(cause, fix, entity=entity.name or None, key=f"mind.{key}")
    return None
