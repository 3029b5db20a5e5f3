"""How saves spell what the code has since renamed. Renaming a saved name costs one line here."""

COLUMNS = {"goal_body": "target", "rng": "random", "speed": "pace", "target": "prey"}
ACTOR_FIELDS = {"footprint": "stamp", "waypoints": "legs"}
STATE_FIELDS = {"map": "stage", "scripts": "threads"}
MAP_FIELDS = {
    "floats": "reals",
    "ints": "wholes",
    "moved_objects": "resting",
    "next_decision": "next_turn",
}
