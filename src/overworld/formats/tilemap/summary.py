"""A map in a few lines: what became what, and by which convention."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from overworld.core.entity import ENTITY_TYPES, PLAYER
from overworld.core.errors import quoted
from overworld.core.shapes import folded
from overworld.formats.tilemap.joins import Join
from overworld.formats.tilemap.labels import first_label
from overworld.formats.tilemap.model import ObjectLayer, TileLayer
from overworld.formats.tilemap.roles import Role
from overworld.formats.tilemap.stacking import layers_above
from overworld.formats.tilemap.survey import Survey
from overworld.formats.tilemap.walls import Claim

_MOST_LISTED = 8
_BY = {
    "rule": "by a rule",
    "kind": "by the kind's name",
    "name": "by name",
    "class": "by class",
    "tag": "by tag",
    "layer": "by the layer's name",
    "property": "by a property",
    "shapes": "by their collision shapes",
    "sparseness": "as it is named Terrain and mostly empty",
    "spawn point": "as the only spawn point",
}


def entity_claims(survey: Survey) -> Counter[Claim]:
    return Counter(Claim(_became(it), "object", *it.choice[1:]) for it in survey.roles)


def _became(role: Role) -> str:
    """Its kind, or its type as the manual spells it."""
    name = next(iter(role.identity.values()), PLAYER)
    types = ENTITY_TYPES.types if "type" in role.identity else ()
    return next((own for own in types if folded(own) == folded(name)), name)


def left_over_labels(survey: Survey) -> Counter[tuple[str, str]]:
    """How many objects are passed over, by their label and their layer's name."""
    return Counter(
        (first_label(survey.map, obj), layer.path[-1]) for layer, obj in survey.left_over
    )


def summary(survey: Survey, joins: Sequence[Join]) -> list[str]:
    ground: dict[str, list[str]] = {"wall": []}
    for claim, count in survey.walls.claims.items():
        ground.setdefault(claim.became, []).append(_ground_text(claim, count))
    floor = ground.pop("floor", [])
    claims = entity_claims(survey).items()
    players = (f"{quoted(it.label)} ({_BY[it.by]})" for it, _ in claims if it.became == PLAYER)
    lines = {kind: _listed(texts) or "the map has no walls" for kind, texts in ground.items()} | {
        "left as floor": _listed(floor),
        "player": _listed(players) or "none",
        "entities": _listed(
            f"{count:,} {it.became} from {quoted(it.label)} ({_BY[it.by]})"
            for it, count in claims
            if it.became != PLAYER
        ),
        "passed over": _listed(_passed_over(survey)),
        "over characters": _listed(
            quoted(layer.path[-1])
            for layer in layers_above(survey)
            if layer.visible
            and (not isinstance(layer, ObjectLayer) or any(o.gid for o in layer.objects))
            if not (isinstance(layer, TileLayer) and layer.holds_values)
        ),
        "class defaults": survey.map.class_file.name if survey.map.class_file else "",
        "joined": _listed(
            f"{it.level} ({it.side}{'' if it.tables else ', but no ground is open'})"
            for it in joins
        ),
    }
    return [f"{title}: {text}" for title, text in lines.items() if text]


def _ground_text(claim: Claim, count: int) -> str:
    noun = claim.noun
    if noun == "object":
        noun = f"{count:,} object{'s' * (count > 1)}"
    elif noun == "tile":
        noun = "tiles"
    label = f" {quoted(claim.label)}" if claim.label else ""
    return f"{noun}{label} ({_BY[claim.by]})" if claim.by else f"{noun}{label}"


def _passed_over(survey: Survey) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for (label, layer), count in left_over_labels(survey).items():
        counts[quoted(label) if label else f"unnamed in {quoted(layer)}"] += count
    return (f"{count:,} {what}" for what, count in counts.most_common())


def _listed(texts: Iterable[str]) -> str:
    every = list(dict.fromkeys(texts))
    more = [f"and {len(every) - _MOST_LISTED:,} more"] * (len(every) > _MOST_LISTED)
    return ", ".join([*every[:_MOST_LISTED], *more])
