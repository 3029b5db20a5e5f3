"""References as wiring: those that a rule turns round, and those between levels.

Only one map runs at a time, so an `on` that another level reads is copied to a flag by a relay.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from overworld.core.errors import Problem, quoted
from overworld.core.schema.merging import key_like
from overworld.core.shapes import folded
from overworld.formats.tilemap.labels import layer_labels, object_labels, selected
from overworld.formats.tilemap.model import FarReference, Layer, LayerObject, ObjectId, TileMap
from overworld.formats.tilemap.options import fields_of
from overworld.formats.tilemap.project import Link, Site
from overworld.formats.tilemap.roles import (
    Role,
    ids_in,
    make_names_unique,
    references_in,
)
from overworld.formats.tilemap.survey import Survey, described

Table = dict[str, Any]


class _Input(NamedTuple):
    """What points at an entity under a `reverse` rule."""

    options: tuple[str, ...]
    source: Role | str
    """An entity here, or the flag of one elsewhere."""


class Wiring:
    def __init__(self, survey: Survey, site: Site | None) -> None:
        self._survey, self._site = survey, site
        self._inputs: dict[ObjectId, list[_Input]] = {}
        self._relayed: set[ObjectId] = set()
        self._far: dict[str, dict[ObjectId, tuple[Layer, LayerObject]]] = {}
        self.notes: list[Problem] = []
        sources = {role.obj.id for role in survey.roles if self._reverse_own(role)}
        for link in site.project.links.get(site.name, ()) if site else ():
            self._take(link)
        self.referred_to = {to for it in survey.roles for to in ids_in([it.properties, it.aside])}
        make_names_unique(survey.roles, self.referred_to | sources | self._relayed)
        self._note_loose_ends()

    def far_object(self, far: FarReference, role: Role) -> tuple[TileMap, Layer, LayerObject]:
        assert self._site, "only a project's levels have such references"
        tilemap = self._site.project.load(far.level)
        if far.level not in self._far:
            self._far[far.level] = {obj.id: (layer, obj) for layer, obj in tilemap.objects}
        if far.id not in self._far[far.level]:
            cause = f"it points at an entity that is not in {quoted(far.level)}"
            raise self._survey.error_in(role, cause, "Pick it again.")
        return tilemap, *self._far[far.level][far.id]

    def options(self, role: Role, own: Table) -> Table:
        """Those that point back at what points at an entity. A condition holds if any does."""
        found: Table = {}
        for wanted, source in self._inputs.get(role.obj.id, ()):
            if (key := _first_option(role, wanted)) is None:
                continue
            if is_condition(key):
                given = [own[spelling]] if (spelling := key_like(key, own)) else []
                test = source if isinstance(source, str) else {"on": source.name}
                found.setdefault(key, {"any": given})["any"].append(test)
            elif isinstance(source, Role):
                found[key] = source.name
        return found

    def relay(self, role: Role, at: list[float]) -> Iterator[Table]:
        if self._site and role.obj.id in self._relayed:
            flag = flag_of(self._site.name, role.obj)
            gate = {"type": "logic_gate", "at": at, "on_when": {"on": role.name}, "mirror": flag}
            yield {"name": f"{role.name} relay", **gate, "appearance": {"sprite": "none"}}

    def _reverse_own(self, role: Role) -> bool:
        rules, is_source = self._survey.rules.reverse, False
        for name, value in role.aside.items():
            if selector := selected(rules, name, role.labels):
                for target in references_in(value):
                    is_source = True
                    if isinstance(target, FarReference):
                        self._relayed.add(role.obj.id)
                    else:
                        self._inputs.setdefault(target.id, []).append(_Input(rules[selector], role))
        return is_source

    def _take(self, link: Link) -> None:
        rules, (level, layer, obj, name, target) = self._survey.rules, link
        labels = [*object_labels(self._survey.map, obj), *layer_labels(layer)]
        if selector := selected(rules.reverse, name, labels):
            source = _Input(rules.reverse[selector], flag_of(level, obj))
            self._inputs.setdefault(target, []).append(source)
        elif is_condition(rules.rename.get(selected(rules.rename, name, labels) or "", name)):
            self._relayed.add(target)

    def _note_loose_ends(self) -> None:
        roles = {role.obj.id: role for role in self._survey.roles}
        for layer, obj in self._survey.map.objects:
            for wanted, source in self._inputs.get(obj.id, ()):
                role, fix = roles.get(obj.id), "Give it a kind that has that option."
                key = _first_option(role, wanted) if role else None
                if key is None:
                    cause = f"is pointed at, but has no {' or '.join(map(quoted, wanted))}"
                elif isinstance(source, str) and not is_condition(key):
                    cause = f"is pointed at from another level, which {quoted(key)} cannot name"
                    fix = "Only a condition, such as open_when, reaches across levels."
                else:
                    continue
                file = str(self._survey.map.path)
                self.notes.append(Problem(f"{described(layer, obj)} {cause}", fix, file, obj.line))
                break


def flag_of(level: str, obj: LayerObject) -> str:
    return f"{level}/{obj.name}"


def is_condition(key: str) -> bool:
    return folded(key).endswith("when")


def _first_option(role: Role, wanted: tuple[str, ...]) -> str | None:
    fields = fields_of(role.cls)
    return next((fields[key].key for key in map(folded, wanted) if key in fields), None)
