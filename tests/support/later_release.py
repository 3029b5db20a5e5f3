"""Run as a program, this is pytest on an overworld whose definitions have all changed, as a later
release's may: each class has another name and a new field, with its fields in reverse order, and
some defaults differ."""

import sys

import msgspec
import pytest

NEW_DEFAULTS = {
    "tattle": "Nothing is known.",
    "detectable": False,
    "look_back_range": 9.0,
    "sight_angle_vertical": 170.0,
    "bob_speed": 2.0,
    "attack_cost": 40,
}
"""None changes how the frozen saves play on."""


class Later(msgspec.StructMeta):
    def __new__(mcs, name, bases, namespace, **options):
        module = namespace.get("__module__", "")
        fields = namespace.get("__annotations__")
        if module.startswith("overworld.") and fields and bases:
            added = f"added_to_{name.strip('_').lower()}"
            namespace["__annotations__"] = {added: int, **dict(reversed(fields.items()))}
            namespace |= {key: value for key, value in NEW_DEFAULTS.items() if key in fields}
            name = f"Later{name}"
            namespace |= {added: 7, "__qualname__": name}
        return super().__new__(mcs, name, bases, namespace, **options)


if __name__ == "__main__":
    msgspec.StructMeta = Later

    import overworld as ow

    assert ow.MapObject.__name__ == "LaterMapObject"
    assert "added_to_entitydef" in ow.MapObject.__struct_fields__
    sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]]))
