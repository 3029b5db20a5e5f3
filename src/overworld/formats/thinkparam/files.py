"""Reads a table from any file that holds one, and gives the bytes of a file to write."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from overworld.core.errors import OverworldError, input_error
from overworld.core.files import decode_text, read_bytes
from overworld.formats import EDITOR_SUFFIXES
from overworld.formats.thinkparam import archives, binders, param, sheets, witchy
from overworld.formats.thinkparam.games import Game, game_named
from overworld.formats.thinkparam.table import Table

ARCHIVE_SUFFIXES = (".parambnd", ".dcx")
GAME_SUFFIXES = (".param", *ARCHIVE_SUFFIXES)
TEXT_SUFFIXES = (".csv", ".tsv", ".xml")
_ENCRYPTED_SUFFIXES = (".bin", ".bdt")
SUFFIXES = (*GAME_SUFFIXES, *TEXT_SUFFIXES, *_ENCRYPTED_SUFFIXES)
_LEVEL_SUFFIXES = (".toml", *EDITOR_SUFFIXES, ".map", ".bytes")
_EXPORT = re.compile(
    r"\A(?=.*\bid\b).*(battle_?goal_?id|eye_?dist|backhome_?dist)|\A\s*<(?s:.*)NPC_THINK_PARAM",
    re.I,
)
_HEAD = 4096
"""The letters of a text that are looked at, to tell what it is."""


def is_table(path: Path) -> bool:
    """Whether a file is to be read as think params, and not as a level.

    Editors keep backups as `.bak` and `.prev`, so content decides where the extension does not.
    """
    if path.suffix.lower() in _LEVEL_SUFFIXES:
        return False
    if path.suffix.lower() in SUFFIXES:
        return True
    with suppress(OverworldError):
        data = read_bytes(path)
        is_archive = archives.is_compressed(data) or binders.is_binder(data)
        if is_archive or (param.is_param(data) and b"_PARAM" in data):
            return True
        if _EXPORT.search(decode_text(data, path)[:_HEAD].lstrip()):
            return True
    # A backup that is damaged or encrypted still gets a table's messages.
    return _own_suffix(path) is not None


def is_game_file(data: bytes) -> bool:
    return archives.is_compressed(data) or binders.is_binder(data) or _is_param(data)


def read_table(
    path: Path, game: Game | str | None = None, *, like: Table | None = None, is_patch: bool = False
) -> Table:
    """Read a table in any format, detected by content. Only exported text may need `game`.

    `like` is a table that it is compared with or, if it `is_patch`, laid over.
    """
    game = game_named(game) if isinstance(game, str) else game
    likely = like.game if like and like.game.fields else None
    data = read_bytes(path)
    if not data.strip():
        raise input_error("the file is empty", "Export or copy it again.", file=path)
    if is_game_file(data):
        found = _opened(data, path, game or likely)[2]
        if game not in (None, found.game):
            cause = f"this table is from {found.game.title}"
            raise input_error(cause, "Do not name another game.", file=path)
        columns = tuple(field.name for field in found.game.fields)
        return Table(path, found.game, columns, found.rows(), data)
    suffix = _own_suffix(path)
    if suffix in _ENCRYPTED_SUFFIXES:
        raise input_error("this archive is encrypted", param.EXPORT_A_CSV, file=path)
    if suffix in GAME_SUFFIXES:
        cause = "this is not a table or an archive that we know, or it is encrypted"
        raise input_error(cause, archives.UNPACK_IT, file=path)
    text = decode_text(data, path)
    reader = witchy.read_xml if text.lstrip().startswith("<") else sheets.read_csv
    return reader(text, path, sheets.Hints(game, likely, is_patch))


def other_files(table: Table) -> dict[str, binders.Packed] | None:
    """The files beside the table in its archive, by name. None if it came from no archive."""
    binder = _opened(table.original, table.file, table.game)[1] if table.original else None
    return binder.others() if binder else None


def encoded(
    table: Table,
    path: Path,
    *,
    bom: bool = False,
    others: Mapping[str, binders.Packed] | None = None,
) -> bytes:
    """The table as the kind of file that `path` names.

    `bom` marks a CSV as UTF-8. `others` are all the files beside it, if it is an archive.
    """
    suffix = path.suffix.lower()
    if suffix == ".csv":
        return (codecs.BOM_UTF8 if bom else b"") + sheets.csv_text(table).encode()
    if suffix not in GAME_SUFFIXES:
        fix = "End the name in .csv, .toml, .param, .parambnd or .dcx."
        raise input_error("think params cannot be written as this kind of file", fix, file=path)
    if table.original is None:
        cause = "a game's file is written as an edited copy of the original"
        raise input_error(cause, "Name the original with --base.", file=path)
    plain, binder, found = _opened(table.original, table.file, table.game)
    data = found.rewritten(table.rows)
    if suffix == ".param":
        return data
    if binder is not None:
        data = binder.with_table(data) if others is None else binder.with_files(data, others)
    if suffix == ".parambnd" and binder is not None:
        return data
    if suffix == ".dcx" and archives.is_compressed(table.original):
        return table.original if data == plain else archives.compressed_like(table.original, data)
    cause = f"{table.file.name} is no {suffix} archive, so there is none to copy"
    raise input_error(cause, "Write a .param, or start from the game's archive.", file=path)


def name_encoding(table: Table) -> str:
    """How the table's file stores the names of rows."""
    if table.original is None:
        return "utf-8"
    return _opened(table.original, table.file, table.game)[2].name_encoding


def _own_suffix(path: Path) -> str | None:
    """A table's extension, also from before a backup's."""
    suffixes = (suffix.lower() for suffix in reversed(path.suffixes[-2:]))
    return next((suffix for suffix in suffixes if suffix in SUFFIXES), None)


def _is_param(data: bytes) -> bool:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return param.is_param(data) and (not is_utf16 or b"_PARAM" in data)


def _opened(
    data: bytes, path: Path, game: Game | None
) -> tuple[bytes, binders.Binder | None, param.Param]:
    plain = archives.decompressed(data, path) if archives.is_compressed(data) else data
    binder = binders.Binder(plain, path) if binders.is_binder(plain) else None
    return plain, binder, param.Param(binder.table if binder else plain, path, game)
