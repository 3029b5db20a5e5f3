"""The part of `overworld show` that gives Bug Fables' names for an entity file's numbers."""

from collections import Counter

from overworld.cli import terminal
from overworld.cli.columns import say_table
from overworld.formats.entitydata import ids, is_entity_data
from overworld.level.kinds import with_kinds
from overworld.level.level import Level

_COLUMNS = {
    "sprite": (ids.SPRITES,),
    "battle": (ids.ENEMIES,),
    "items": (ids.ITEMS, ids.MEDALS),
    "leads to": (ids.MAPS,),
}


def say_names(level: Level, only: str | None = None) -> None:
    """Says nothing for a level that is not entity data, nor converted from it."""
    draft = level.draft
    if not is_entity_data(draft):
        return
    rows = []
    for entity, table in zip(level.entities, level.settings.entity, strict=True):
        if only in (None, entity.name):
            found = ids.mentions(with_kinds(table, level.kinds))
            found = [it for it in found if it.prefix != "outranks:" and it.number is not None]
            cells = [_listed([it for it in found if it.catalog in of]) for of in _COLUMNS.values()]
            rows += [[entity.name, *cells]] * any(cells)
    say_table(["name", *_COLUMNS], rows)
    if only is None and (title := draft.file and ids.map_title(draft.file)):
        terminal.say("")
        terminal.say(f"map: {title}")


def _listed(mentions: list[ids.Mention]) -> str:
    counts = Counter(f"{it.number} {it.title or '(unknown)'}" for it in mentions)
    return ", ".join(text if count == 1 else f"{text} x{count}" for text, count in counts.items())
