"""Python names, their members and parameters, and the members of the objects that they return."""

import inspect
import os
import tempfile
import warnings
from collections.abc import MutableMapping
from importlib import import_module
from pathlib import Path

import msgspec

import overworld as ow

from contracts.surface import signatures
from support import entitydata_lines

MANUAL = {
    "overworld.checks": ["check"],
    "overworld.demo": ["FIRST_MAP"],
    "overworld.describe.json_schema": ["json_schema"],
    "overworld.describe.reference": ["reference"],
    "overworld.describe.tiled_types": ["tiled_types"],
    "overworld.formats.entitydata": ["read_records"],
    "overworld.formats.tiled": ["parse", "passed_over"],
    "overworld.view": ["draw_overlay"],
    "overworld.world.replay": ["Recorder", "Start", "Turn", "read_replay"],
}
"""What the manual imports from elsewhere than `overworld` and `overworld.events`."""

HOOK_BASES = ("Behavior", "Interaction", "MapObject", "Step")
_NOT_CONSTRUCTED = ("Entity", "Me", "Scene")
_OPERATORS = ("__contains__", "__delitem__", "__getitem__", "__iter__", "__len__", "__setitem__")
_STANDARD_BASES = (Exception, KeyError, UserWarning, MutableMapping, float, tuple)

_RETURNED = (
    "world",
    "world.player",
    "world.flags",
    "world.inventory",
    "world.find_path((1, 1), (2, 2))",
    "talking().dialogue",
    "fighting().battle",
    "at_a_tile().interact_target",
    "world['guard'].definition",
    "world['guard'].definition.appearance",
    "world['guard'].definition.mind",
    "world['door'].definition",
    "world.player.definition",
    "raised(world.__getitem__, 'nobody')",
    "raised(ow.load, 'absent.toml')",
    "raised(ow.load, 'absent.toml').problems[0]",
    "check([Path('absent.toml')])",
    "check([Path('absent.toml')]).findings[0]",
    "recorder()",
    "recorder().replay()",
    "recorder().replay().play(world)",
    "read_records(entity_data)",
    "read_records(entity_data).records[0]",
    "read_records(entity_data).records[0].position",
    "read_records(entity_data).records[0].tag_color",
    "read_records(entity_data).records[0].emoticons[0]",
    "read_records(entity_data).records[0].data",
    "parse(tmx)",
    "parse(tmx).tilesets[0]",
    "parse(tmx).tilesets[0].image",
    "parse(tmx).tilesets[0].tiles[0]",
    "parse(tmx).layers[0]",
    "parse(tmx).layers[1]",
    "parse(tmx).layers[2]",
    "parse(tmx).layers[1].objects[0]",
    "parse(tmx).layers[1].objects[0].properties['target']",
)
"""Objects whose classes have no public name, each by an expression that gives one."""

_DEFINITION_METHODS = ("openness",)
_LEVEL = {
    "size": (8, 8),
    "player": {"at": (1.5, 1.5), "facing": "right"},
    "entities": [
        {"name": "guard", "type": "enemy", "at": (6.5, 6.5), "mind": {"sight": 1}},
        {"name": "door", "type": "door", "at": (6.5, 1.5)},
    ],
}
_TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="tiles.png" width="16" height="16"/><tile id="0" type="grass"/>
 </tileset>
 <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer>
 <objectgroup name="Things"><object id="1" x="0" y="0">
  <properties><property name="target" type="object" value="1"/></properties>
 </object></objectgroup>
 <imagelayer name="Sky"/>
</map>"""


def record():
    """By import path or expression, what each thing is and what members it has."""
    offered = {"overworld": ow.__all__, "overworld.events": ow.events.__all__, **MANUAL}
    found, things = {}, {}
    for module, names in offered.items():
        for name in names:
            try:
                things[name] = thing = getattr(import_module(module), name)
            except (ImportError, AttributeError):
                continue
            found[f"{module}.{name}"] = _named(name, thing)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", ow.OverworldWarning)
        scene = things | _scene(Path(folder), things)
        for expression in _RETURNED:
            try:
                found[expression] = _returned(expression, eval(expression, scene))
            except Exception as error:
                found[expression] = {"fails": repr(error)}
    return found


def _scene(folder, things):
    def talking():
        world = ow.World(**_LEVEL)
        world.run_script(["Hello."])
        world.step()
        return world

    def fighting():
        world = ow.World(**_LEVEL)
        world.start_battle("guard", ["rat"])
        return world

    def at_a_tile():
        return ow.World(**_LEVEL, tile=[{"kind": "floor", "talk": "Dust."}])

    def recorder():
        return things["Recorder"](things["Start"](os.fspath(folder / "level.toml")))

    def raised(function, *arguments):
        try:
            function(*arguments)
        except Exception as error:
            return error
        raise AssertionError("nothing was raised")

    (folder / "map.tmx").write_text(_TMX)
    (folder / "level.toml").write_text("size = [4, 4]\n")
    makers = (talking, fighting, at_a_tile, recorder, raised, Path)
    return {maker.__name__: maker for maker in makers} | {
        "ow": ow,
        "world": ow.World(**_LEVEL),
        "tmx": folder / "map.tmx",
        "entity_data": entitydata_lines.write_map(folder, {"ann": entitydata_lines.line()}),
    }


def _named(name, thing):
    if inspect.isfunction(thing):
        return {"call": signatures.written(thing)}
    if not inspect.isclass(thing):
        return {}
    facts = _of_class(thing) | {name: _member(thing, name) for name in _members(thing)}
    is_made = name not in _NOT_CONSTRUCTED and not issubclass(thing, Warning | float)
    return {"call": signatures.written(thing)} | facts if is_made else facts


def _returned(expression, thing):
    cls = type(thing)
    own = [name for name in getattr(thing, "__dict__", ()) if not name.startswith("_")]
    members = sorted({*_members(cls), *own})
    if cls in (ow.World, ow.Entity):  # The rest is recorded under the class's name.
        members = own
    elif isinstance(thing, MutableMapping):  # The manual offers it only as a mapping.
        members = []
    elif ".definition" in expression:
        members = [name for name in members if name in cls.__struct_fields__ + _DEFINITION_METHODS]
    return _of_class(cls) | {name: _member(cls, name) for name in members}


def _of_class(cls):
    facts = {}
    public = [getattr(ow, name) for name in ow.__all__ if name not in ("Me", "Scene")]
    bases = [base for base in (*public, *_STANDARD_BASES) if inspect.isclass(base)]
    if names := [base.__name__ for base in bases if issubclass(cls, base)]:
        facts["is a"] = names
    if issubclass(cls, tuple):
        facts["unpacks to"] = list(cls._fields)
    elif order := getattr(cls, "__match_args__", ()):
        facts["matches in order"] = list(order)
    return facts


def _members(cls):
    """Those that it has, from any base, besides what Python's own classes give it."""
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == "overworld"]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_") or name in _OPERATORS)


def _member(cls, name):
    member = inspect.getattr_static(cls, name, None)
    if isinstance(member, property):
        return "settable" if member.fset else "readable"
    if isinstance(member, classmethod | staticmethod):
        return signatures.written(getattr(cls, name))
    if inspect.isfunction(member):
        return "operator" if name in _OPERATORS else signatures.written(member, is_method=True)
    if isinstance(member, str | bool):
        return f"= {member!r}"
    return "readable" if _is_frozen(cls) else "settable"


def _is_frozen(cls):
    if issubclass(cls, msgspec.Struct):
        return cls.__struct_config__.frozen
    options = getattr(cls, "__dataclass_params__", None)
    return issubclass(cls, tuple) or bool(options and options.frozen)


def losses(released, today):
    for path, facts in released.items():
        if path not in today:
            yield f"{path} is gone"
        elif "fails" in today[path]:
            yield f"{path} fails with {today[path]['fails']}"
        else:
            for name, then in facts.items():
                is_hook = path.removeprefix("overworld.") in HOOK_BASES and name != "call"
                changes = _changes(name, then, today[path].get(name), is_hook)
                yield from (f"{path}: {name}: {change}" for change in changes)


def _changes(name, then, now, is_hook):
    if now is None:
        return ["is gone"]
    if name == "is a":
        return [f"{base} is gone" for base in then if base not in now]
    if name == "matches in order":
        now = now[: len(then)]
    elif then[0] == now[0] == "(":
        return signatures.losses(then, now, is_hook)
    is_wider = then == "readable" and (now == "settable" or now.startswith("= "))
    return [] if then == now or is_wider else [f"was {then}, and is {now}"]
