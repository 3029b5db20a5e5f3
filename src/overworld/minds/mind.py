"""A mind's options."""

from overworld.core.definition import Definition
from overworld.core.fields import Cone, Count, Distance, Duration, ScriptName


class Mind(Definition):
    """Senses, and what a character does about what it notices. A sense left out is off."""

    sight: Distance = 0.0
    """How far it sees."""
    sight_angle: Cone = 120.0
    """The whole width of its view, in degrees."""
    hearing: Distance = 0.0
    """How far off it hears an ordinary noise."""
    smell: Distance = 0.0
    """How far it smells, through anything."""
    forget: Duration = 4.0
    """How long it searches after losing its target."""
    leash: Distance | None = None
    """It is never farther than this from home, or from its route."""
    attack_cost: Count = 50
    """Its share, while attacking, of its team's 100."""
    on_found: ScriptName | None = None
    """The script that runs when it finds a target."""
