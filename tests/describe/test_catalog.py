"""The descriptions of types and their fields."""

from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Duration, Speed
from overworld.describe.catalog import Catalog, options_of


class Cart(Definition):
    speed: Speed = 2.0
    """How fast
    it rolls."""
    rest: Duration | None = None


class FastCart(Cart):
    speed: Speed = 9.0


def test_a_field_has_its_docstring_and_unit_and_keeps_them_when_declared_again():
    speed, rest = options_of(FastCart)
    assert (speed.doc, speed.value.noun, speed.default) == ("How fast it rolls.", "speed", 9)
    assert (rest.doc, rest.value.noun, rest.value.optional) == ("", "duration", True)


def test_no_built_in_field_is_of_a_shape_that_cannot_be_described():
    catalog = Catalog()
    classes = catalog.tables + [cls for each in catalog.families for cls in each.types.values()]
    unknown = {
        f"{option.owner.__name__}.{option.key}"
        for cls in classes
        for option in options_of(cls)
        if option.value.form == "anything" and cls.__module__.startswith("overworld.")
    }
    assert not unknown
