"""A map as a level: its terrain, its entities, and its ways to the levels beside it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from overworld.core.errors import Problem, quoted
from overworld.core.shapes import KeyPath, folded
from overworld.formats.tilemap import leftovers
from overworld.formats.tilemap.doubts import doubts
from overworld.formats.tilemap.entities import Entities
from overworld.formats.tilemap.joins import Join, joins_of
from overworld.formats.tilemap.model import TileMap
from overworld.formats.tilemap.project import Site
from overworld.formats.tilemap.roles import Role
from overworld.formats.tilemap.rules import Terms
from overworld.formats.tilemap.summary import summary
from overworld.formats.tilemap.survey import Survey
from overworld.formats.tilemap.wiring import Wiring
from overworld.formats.toml_text import inline
from overworld.level.draft import Draft


@dataclass(frozen=True)
class DrawnMap:
    """The source of a draft that was read from an editor's map."""

    survey: Survey
    wiring: Wiring
    joins: list[Join]
    file: Path
    members: Mapping[str, str]
    title: str
    more_warnings: Callable[[], list[Problem]] = list
    """Those that only its editor's reader can find."""

    def summary(self) -> list[str]:
        return summary(self.survey, self.joins)

    def warnings(self, *, has_walls: bool = True) -> list[Problem]:
        found = leftovers.passed_over(self.survey, self.wiring.referred_to) + self.more_warnings()
        is_floor = (claim.became == "floor" for claim in self.survey.walls.claims)
        has_candidates = self.survey.left_over or any(is_floor)
        if has_candidates and not (has_walls or self.survey.rules.not_solid):
            fix = 'Name what blocks in a `solid` rule, or add the rule not_solid = ["*"].'
            found.append(Problem(f"{self.title} has no walls", fix, str(self.file)))
        return found


def drafted(
    tilemap: TileMap,
    terms: Terms,
    site: Site | None = None,
    more_warnings: Callable[[], list[Problem]] = list,
) -> Draft:
    survey = Survey(tilemap, terms)
    notes = doubts(survey)
    wiring = Wiring(survey, site)
    entities = Entities(survey, site, wiring)
    cast = [(role, entities.table(role)) for role in survey.roles if not role.is_player]
    owners: dict[KeyPath, Role] = {("entity", at): role for at, (role, _) in enumerate(cast)}
    listed = [table for _, table in cast]
    listed += [relay for role, table in cast for relay in wiring.relay(role, table["at"])]
    joins = []
    if site:
        joins = list(joins_of(survey, site, lambda name: Survey(site.project.load(name), terms)))
    tables: dict[str, Any] = {"entity": [*listed, *(it for join in joins for it in join.tables)]}
    if survey.player:
        tables["player"], owners["player",] = entities.table(survey.player), survey.player

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        role = owners.get(keys[:2]) or owners.get(keys[:1])
        return tilemap.path, role.obj.line if role else None

    file = site.project.path if site else tilemap.path
    members = site.project.members if site else {}
    title = f"the level {quoted(site.name)}" if site else "the map"
    others = [name for name in site.project.places if name != site.name] if site else []
    return Draft(
        tables,
        file,
        survey.terrain,
        locate,
        [*notes, *wiring.notes],
        source=DrawnMap(survey, wiring, joins, file, members, title, more_warnings),
        part=site.name if site else None,
        siblings=tuple(map(site.address, others)) if site and site.file_name else (),
        advice={(*path, key): text for path, role in owners.items() for key, text in _advice(role)},
    )


def _advice(role: Role) -> Iterator[tuple[str, str]]:
    """For each option that a property may set, what to do if the property is the game's own."""
    for name in (name for name in role.properties if name not in role.spelled):
        rule = f"set_aside = {inline([name])}"
        yield folded(name.partition(".")[0]), f"If it is the game's own, add the rule {rule}."
