"""Readers that turn files into levels. No game's or tool's quirks go past this package."""

import re
from contextlib import suppress
from pathlib import Path

from overworld.core.errors import OverworldError, input_error
from overworld.core.files import read_bytes, read_text
from overworld.core.shapes import Invalid
from overworld.level.draft import Draft
from overworld.level.references import split_part

_PROJECT_SUFFIXES = (".world", ".ldtk")
TILED_MAP_SUFFIXES = (".tmx", ".tmj", ".json")
EDITOR_SUFFIXES = (*TILED_MAP_SUFFIXES, *_PROJECT_SUFFIXES)
_NAMES_A_PROJECT = re.compile(r"\.(world|ldtk)\b", re.IGNORECASE)
_FIRST_LINE_BYTES = 8192
_FEWEST_ENTITY_FIELDS = 100


def read_draft(path: Path) -> Draft:
    """Read any level file, by its extension. Each reader is imported only when it is needed."""
    path, part = split_part(path)
    suffix = path.suffix.lower()
    if suffix == ".toml":
        from overworld.formats import native

        return _with_game_names(native.read(path, part))
    if suffix in EDITOR_SUFFIXES:
        from overworld.formats import editors

        return editors.read(path, part)
    if suffix == ".ldtkl":
        fix = f"Name the project and the level, as in {path.parent.name}.ldtk#{path.stem}."
        raise input_error("an LDtk level cannot be read without its project", fix, file=path)
    if suffix == ".map":
        from overworld.formats import movingai

        return movingai.read(path)
    if is_entity_file(path):
        from overworld.formats import entitydata

        return entitydata.read(path)
    fix = (
        "Give a .toml level, a Tiled map (.tmx, .tmj, .json, .world), an LDtk project (.ldtk), "
        "entity data (.bytes) or a .map."
    )
    raise input_error("this is not a kind of level that overworld reads", fix, file=path)


def _with_game_names(draft: Draft) -> Draft:
    """Only a level that was converted from entity data since names were added has these keys."""
    kept = draft.tables.get("kept")
    if isinstance(kept, dict) and {"entities", "edition"} <= kept.keys():
        from overworld.formats.entitydata.ids import with_numbers

        draft.tables = with_numbers(draft.tables, draft.folder)
    return draft


def is_entity_file(path: Path) -> bool:
    """Asset extractors give entity data all sorts of extensions."""
    suffix = split_part(path)[0].suffix.lower()
    return suffix not in (".toml", ".map", *EDITOR_SUFFIXES) and (
        suffix == ".bytes"
        or (suffix == ".txt" and (path.stem.isdecimal() or path.stem.endswith("Data")))
        or read_bytes(path)[:_FIRST_LINE_BYTES].count(b"}") > _FEWEST_ENTITY_FIELDS
    )


def usual_path(path: Path) -> Path:
    """One spelling for each level of a project, which ends in `#` and the level's name."""
    file, part = split_part(path)
    # What is wrong is reported when the level is read.
    with suppress(OverworldError, Invalid):
        site = None
        if file.suffix.lower() == ".toml" and _NAMES_A_PROJECT.search(read_text(file)):
            from overworld.formats import native

            site = native.site_of(file, part)
        elif file.suffix.lower() in _PROJECT_SUFFIXES:
            from overworld.formats import editors

            site = editors.site_in(file, part, None, editors.plain_terms(file), file.name)
        return file.parent / site.address(site.name) if site else path
    return path
