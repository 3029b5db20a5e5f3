"""Guesses that may well be wrong. Each is reported on loading, with the rule that settles it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from overworld.core.errors import Problem, quoted
from overworld.core.geometry.units import Units
from overworld.core.shapes import Invalid, Reading, folded, read_number
from overworld.formats.tilemap.labels import first_label, matches, object_labels
from overworld.formats.tilemap.marks import by_class, by_name, by_value, layer_mark
from overworld.formats.tilemap.model import Layer, TileLayer
from overworld.formats.tilemap.options import fields_of, is_set
from overworld.formats.tilemap.rules import PIXELS
from overworld.formats.tilemap.survey import Survey, described
from overworld.formats.toml_text import inline

_MOST_NAMED = 10
_MOST_ALIKE = 30
"""More bare tiles than this in a layer of characters are likely scenery, such as tall grass."""
_PLAUSIBLE_TILES = {"radius": 3.0, "height": 12.0, "speed": 30.0}


def doubts(survey: Survey) -> list[Problem]:
    """Call it before the entities are made, as it sets aside properties that cannot be meant."""
    mixtures = (problem for layer in survey.layers for problem in _mixture(survey, layer))
    return [
        *_incomplete(survey),
        *mixtures,
        *_crowds(survey),
        *_outsized(survey),
        *_misfits(survey),
    ]


def doubted_labels(survey: Survey) -> set[str]:
    """Those of the layers, and of the things in them, whose guesses are in doubt."""
    mixed = (
        it
        for layer in survey.layers
        if (odd := _odd_ones(survey, layer))
        for it in (*odd, layer.path[-1])
    )
    return {*mixed, *(label for label, _, _ in _crowded(survey))}


def _incomplete(survey: Survey) -> Iterator[Problem]:
    for role, missing in survey.incomplete:
        cause = f"{described(role.layer, role.obj)} lacks {quoted(missing)}"
        fix = "It is left out. Add that property, `rename` one, or put the object under `ignore`."
        yield Problem(cause, fix, str(survey.map.path), role.obj.line)


def _odd_ones(survey: Survey, layer: Layer) -> list[str]:
    """Where some things in a solid layer are called walls, the others may not be meant so."""
    rules, mark = survey.rules, layer_mark(survey.rules, layer)
    if not mark.solid or mark.by_rule:
        return []
    if isinstance(layer, TileLayer) and layer.holds_values:
        tiles = filter(None, map(survey.map.tile_of, np.unique(layer.gids).tolist()))
        marks = {tile.class_name: by_value(tile.labels) for tile in tiles if tile.class_name}
    else:
        labels = {first_label(survey.map, obj) for obj in survey.without_role(layer)} - {""}
        marks = {it: by_class([it]) if by_class([it]).solid else by_name(it) for it in labels}
    ruled = (*rules.solid, *rules.not_solid, *rules.ground)
    others = sorted(it for it in marks if marks[it].solid is None and not matches(ruled, [it]))
    return others if any(it.solid and it.ground in (None, "wall") for it in marks.values()) else []


def _mixture(survey: Survey, layer: Layer) -> Iterator[Problem]:
    if others := _odd_ones(survey, layer):
        names = ", ".join(map(quoted, others[:_MOST_NAMED]))
        cause = f"the layer {quoted(layer.path[-1])} makes walls of {names} too"
        listed = inline(others[:_MOST_NAMED])
        fix = f"If they are none, add the rule not_solid = {listed}; if they are, solid."
        yield Problem(cause, fix, str(survey.map.path), layer.line)


def _crowded(survey: Survey) -> dict[tuple[str, str, int], int]:
    """The number of bare tiles, by their layer's label, the type that it gives and its line."""
    bare = Counter(
        (role.choice.label, role.identity["type"], role.layer.line)
        for role in survey.roles
        if role.choice.by == "layer" and role.obj.shape == "tile" and not role.is_player
        if not object_labels(survey.map, role.obj)
    )
    return {key: count for key, count in bare.items() if count > _MOST_ALIKE}


def _crowds(survey: Survey) -> Iterator[Problem]:
    for (label, type_name, line), count in _crowded(survey).items():
        cause = f"the layer {quoted(label)} makes an {type_name} of each of {count:,} tiles"
        fix = (
            f"If they are scenery, add the rule ignore = {inline([label])}; "
            f"if not, kinds = {inline({label: type_name})}."
        )
        yield Problem(cause, fix, str(survey.map.path), line)


def _outsized(survey: Survey) -> Iterator[Problem]:
    told = set()
    for role in survey.roles:
        for name, value in list(role.properties.items()):
            key, tiles = folded(name), 0.0
            if key not in _PLAUSIBLE_TILES or key not in fields_of(role.cls):
                continue
            with suppress(Invalid):
                tiles = read_number(value) / survey.terms.tile_size
            if tiles <= _PLAUSIBLE_TILES[key] or name in role.spelled or survey.rules.names(name):
                continue
            cause = f"the property {quoted(name)} is read as {tiles:g} tiles"
            if key == "radius" and 2 * tiles > min(survey.terrain.size):
                role.aside[name] = role.properties.pop(name)
                cause = f"the property {quoted(name)} is too large for a body, and goes to props"
            fix = (
                f"Add the rule scale = {inline({name: PIXELS})} if it is in pixels, `rename` if it "
                f"means another option, set_aside = {inline([name])} if it is the game's own, or "
                f"properties = {inline([name])} if it is meant."
            )
            if key not in told:
                told.add(key)
                yield Problem(cause, fix, str(survey.map.path), role.obj.line, role.name)


def _misfits(survey: Survey) -> Iterator[Problem]:
    """In LDtk every entity has all the fields of its class, so one clash would spoil a project."""
    reading, told = Reading(*[Units(survey.terms.tile_size)] * 2), set()
    for role in survey.roles if survey.terms.key == "ldtk" else ():
        if role.choice.by in ("rule", "kind"):
            continue
        for name, value in list(role.properties.items()):
            field, items = (
                fields_of(role.cls).get(folded(name)),
                value if type(value) is list else [value],
            )
            is_plain = all(type(item) in (str, int, float, bool) for item in items)
            if field is None or name in role.spelled or not (is_plain and is_set(value)):
                continue
            try:
                field.shape.read(value, reading)
            except Invalid as error:
                role.aside[name] = role.properties.pop(name)
                if (role.choice.label, name) not in told:
                    told.add((role.choice.label, name))
                    cause = f"the field {quoted(name)} goes to props: {error.faults[0].cause}"
                    fix = f"If it is the game's own, add the rule set_aside = {inline([name])}."
                    yield Problem(cause, fix, str(survey.map.path), role.obj.line, role.name)
