"""A level with kinds, for the tests of the schema and of Tiled's types."""

import subprocess
import sys

from overworld.formats import read_draft
from overworld.level.level import build_level

KEEP = """
tile_size = 16
size = [160, 160]

[kinds.guard]
type = "enemy"
speed = 40
behavior = { type = "wander", within = 32 }
mind = { sight = 96, leash = 160 }

[kinds.captain]
kind = "guard"
speed = 64
"""


def schema_command(*arguments):
    """In a process of its own, where no test has registered a type."""
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "overworld",
        "schema",
        *map(str, arguments),
    ]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def level_of(folder, text):
    (folder / "keep.toml").write_text(text, "utf-8")
    return build_level(read_draft(folder / "keep.toml"))
