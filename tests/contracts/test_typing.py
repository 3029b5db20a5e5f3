"""A type checker accepts a game's valid code and rejects its typos."""

import inspect
import os
import re
import subprocess
import sys
import typing

import msgspec
import pytest

import overworld as ow
from overworld.core.level_keys import LevelKeys
from overworld.level.settings import Settings

from support import ROOT, SAMPLES

GAME = SAMPLES / "typed_game.py"
BETWEEN_FRAMES = {"step", "advance", "save", "snapshot", "restore", "state_hash"}


def public(cls):
    return sorted(name for name in dir(cls) if not name.startswith("_"))


def uses_of_every_member():
    """Code that type-checks only if the declarations for hooks are in step with the classes."""
    offered = {
        "me": public(ow.Entity),
        "world": sorted({*public(ow.World)} - BETWEEN_FRAMES),
        "me.definition": public(ow.EntityDef),
        "me.definition.interaction": public(ow.Interaction),
        "me.behavior": sorted({*public(ow.Behavior)} - {*public(ow.Behavior.__base__)}),
        "world.dialogue": ow.Dialogue.__struct_fields__,
        "world.battle": ow.Battle.__struct_fields__,
        "world.interact_target": ["name", "pos", "type", "prompt"],
    }
    yield "from typing import Any"
    yield "import overworld as ow"
    yield "def hook(me: ow.Me, world: ow.Scene, value: Any) -> None:"
    for owner, names in offered.items():
        yield f"    assert {owner} is not None"
        yield from (f"    print({owner}.{name})" for name in names)
    orders = [cls for cls in typing.get_args(ow.Order) if cls.__name__ in ow.__all__]
    for cls in (*orders, ow.Option):
        fields = ", ".join(f"{name}=value" for name in cls.__struct_fields__)
        yield f"    ow.{cls.__name__}({fields})"


def test_mypy_rejects_just_the_marked_lines(tmp_path):
    (tmp_path / "members.py").write_text("\n".join(uses_of_every_member()))
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        GAME,
        "members.py",
    ]
    command += ["--cache-dir", ROOT / ".mypy_cache" / "game"]
    environment = {**os.environ, "MYPYPATH": str(ROOT / "src")}
    report = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    found = re.findall(r"(\w+)\.py:(\d+): error: .*\[([\w-]+)\]$", report.stdout, re.MULTILINE)
    marked = [
        (GAME.stem, str(number), mark[1])
        for number, line in enumerate(GAME.read_text().splitlines(), 1)
        if (mark := re.search(r"  # error: ([\w-]+)$", line))
    ]
    assert found == marked, report.stdout + report.stderr


@pytest.mark.parametrize(("protocol", "cls"), [(ow.Me, ow.Entity), (ow.Scene, ow.World)])
def test_hooks_are_offered_every_parameter_and_setter(protocol, cls):
    for name in public(protocol):
        declared, real = getattr(protocol, name), getattr(cls, name)
        if isinstance(real, property):
            assert bool(declared.fset) == bool(real.fset), name
        else:
            parameters = [[*inspect.signature(each).parameters] for each in (declared, real)]
            assert parameters[0] == parameters[1], name


def test_the_keys_of_world_are_those_of_a_level():
    assert set(LevelKeys.__annotations__) == {
        field.name for field in msgspec.structs.fields(Settings)
    }


def classes_in(annotation):
    if arguments := typing.get_args(annotation):
        return [cls for argument in arguments for cls in classes_in(argument)]
    return [annotation] if inspect.isclass(annotation) else []


def test_the_classes_that_calls_return_are_exported():
    members = [getattr(cls, name) for cls in (ow.World, ow.Entity) for name in public(cls)]
    hints = [typing.get_type_hints(getattr(member, "fget", member)) for member in members]
    returned = {cls for each in hints for cls in classes_in(each["return"])}
    ours = {cls for cls in returned if cls.__module__.startswith("overworld")}
    assert ow.Route in ours
    assert ours <= {getattr(ow, name) for name in ow.__all__}
