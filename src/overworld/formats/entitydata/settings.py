"""The top-level keys that every map has. The files hold entities only."""

from overworld.formats.entitydata.enemies import BUG_ME_NOT
from overworld.formats.entitydata.mechanisms import STALL_FLAG
from overworld.formats.entitydata.source import Table
from overworld.level.settings import FORMAT

_HARDEST_FLAG = "614"

SETTINGS: Table = {
    "format": FORMAT,
    "activation": "camera",
    # The game looks along the ground, from a little behind the player.
    "camera": {"size": [48, 64], "depth": 8.25, "tilt": 1},
    "existence": "on_entry",
    "interact": "nearest",
    # The files do not hold which medals are worn, so flags stand for them.
    "player": {
        "long_freeze_when": "equipped:extra_freeze",
        "detector_when": "equipped:detector",
        "boomerang_stalls_when": STALL_FLAG,
        "alert_when": "equipped:crazy_prepared",
        "luck": [
            {"blanks": 1, "when": {"any": ["equipped:hard_mode", _HARDEST_FLAG]}},
            {"blanks": 7, "when": BUG_ME_NOT},
        ],
    },
}
