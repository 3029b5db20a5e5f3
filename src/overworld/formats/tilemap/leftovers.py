"""What the reading of a map passes over, for `check`."""

from collections.abc import Collection, Iterator
from itertools import filterfalse

from overworld.core.entity import ENTITY_TYPES
from overworld.core.errors import Problem, quoted
from overworld.core.schema.merging import key_like
from overworld.formats.tilemap.labels import class_labels, first_label
from overworld.formats.tilemap.marks import is_unheeded
from overworld.formats.tilemap.model import Layer, LayerObject, ObjectId, Tile
from overworld.formats.tilemap.options import later_options
from overworld.formats.tilemap.survey import Survey, described
from overworld.formats.toml_text import inline

_MOST_APART = 3
"""More objects of one label than this are reported together."""
_MOST_LABELS = 8
"""And so are those of a layer with more labels than this."""
_OR_FORMAT_2 = "or say format = 2"


def passed_over(survey: Survey, referred_to: Collection[ObjectId]) -> list[Problem]:
    """The objects that are skipped, except those that the rules say to ignore, and the properties
    that would count if a rule named them."""
    by_layer: dict[int, tuple[Layer, dict[str, list[LayerObject]]]] = {}
    told = {id(role.obj) for role, _ in survey.incomplete}
    for layer, obj in survey.left_over:
        # An entity of LDtk's is never just a place to point at.
        if (obj.id not in referred_to or obj.feet) and id(obj) not in told:
            alike = by_layer.setdefault(id(layer), (layer, {}))[1]
            alike.setdefault(first_label(survey.map, obj), []).append(obj)
    problems = [
        Problem(cause, _fix(survey, obj), str(survey.map.path), obj.line)
        for layer, alike in by_layer.values()
        for cause, obj in _causes(layer, alike)
    ]
    return [*problems, *_unheeded(survey)]


def _causes(layer: Layer, alike: dict[str, list[LayerObject]]) -> Iterator[tuple[str, LayerObject]]:
    place = f"in layer {quoted(layer.path[-1])} are passed over"
    if len(alike) > _MOST_LABELS:
        names = ", ".join(map(quoted, list(filter(None, alike))[:_MOST_LABELS]))
        count, first = sum(map(len, alike.values())), next(iter(alike.values()))[0]
        yield f"{count:,} objects {place}: {names} and others", first
        return
    for label, objs in alike.items():
        if len(objs) <= _MOST_APART:
            yield from ((f"{described(layer, obj)} is passed over", obj) for obj in objs)
        else:
            what = f"objects called {quoted(label)}" if label else "unnamed objects"
            yield f"{len(objs):,} {what} {place}", objs[0]


def _fix(survey: Survey, obj: LayerObject) -> str:
    later = next(filter(ENTITY_TYPES.is_later_built_in, class_labels(survey.map, obj)), None)
    if later and not survey.rules.heeds_all:
        return (
            f"If it is the engine's, add the rule kinds = {inline({later: later})}, {_OR_FORMAT_2}."
        )
    return "To give an object a role, use the class of a kind or a type, or add a rule."


def _unheeded(survey: Survey) -> Iterator[Problem]:
    rules, file = survey.rules, str(survey.map.path)
    owners: list[Layer | Tile] = [*survey.layers, *survey.map.tiles]
    later = {
        name: None
        for role in survey.roles
        for name in later_options(role)
        if not any(ruled.partition(".")[0] == name for ruled in role.spelled)
    }
    for owner in (*owners, *(obj for _, obj in survey.map.objects)):
        later |= {key: None for key, it in owner.properties.items() if is_unheeded(rules, key, it)}
    for name in filterfalse(rules.heeds, later):
        fix = f"If it should count, add the rule properties = {inline([name])}, {_OR_FORMAT_2}."
        yield Problem(f"the property {quoted(name)} is passed over", fix, file)
    # An entity's `cost` is likely a price, so only that of tiles and layers is mentioned.
    has_cost = any(key_like("cost", owner.properties) for owner in owners)
    if has_cost and not (rules.cost or rules.cost_property or rules.heeds_all):
        fix = 'If it should weigh on routes, add the rule cost_property = "cost".'
        yield Problem("the property 'cost' is passed over", fix, file)
