"""A Tiled map as a level."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from overworld.core.errors import Problem
from overworld.formats.tiled.classes import unused_defaults, with_class_defaults
from overworld.formats.tiled.parser import parse
from overworld.formats.tilemap.model import TileMap
from overworld.formats.tilemap.project import Site
from overworld.formats.tilemap.reading import drafted
from overworld.formats.tilemap.rule_checks import check_rules
from overworld.formats.tilemap.rules import Rules, Terms
from overworld.level.draft import Draft


def load(path: Path, terms: Terms) -> TileMap:
    return with_class_defaults(parse(path), terms)


def draft_of(tilemap: TileMap, terms: Terms, site: Site | None = None) -> Draft:
    if site is None:
        check_rules(terms, [tilemap])
    return drafted(tilemap, terms, site, partial(unused_defaults, tilemap, terms))


def read(
    path: Path,
    rules: Rules | None = None,
    *,
    kinds: Collection[str] = (),
    tile_size: float = 1.0,
    y_up: bool = False,
) -> Draft:
    """`kinds` names the including level's kinds. As a mapping, it also gives each one's type."""
    types = kinds if isinstance(kinds, Mapping) else dict.fromkeys(kinds)
    tables = {name: {"type": type_name} if type_name else {} for name, type_name in types.items()}
    terms = Terms(rules or Rules(file=path.name), path.parent, tables, 1, tile_size, y_up)
    return draft_of(load(path, terms), terms)


def passed_over(
    path: Path, rules: Rules | None = None, *, kinds: Collection[str] = ()
) -> list[Problem]:
    """The objects that `read` skips, except those that the rules say to ignore, and the
    properties that it would act on if a rule named them."""
    source = read(path, rules, kinds=kinds).source
    return source.warnings() if source else []
