"""gettext's files: the template that translators start from, and the catalogs that they make."""

import gettext
import io
import os
import struct
from collections.abc import Callable, Iterable
from pathlib import Path

import polib

from overworld.core.errors import input_error, quoted
from overworld.core.files import read_bytes, read_text

_SUFFIXES = (".po", ".mo")
_FOLDERS = ("locale", "locales", "po", "")
_HEADER = {
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def template(texts: Iterable[tuple[str, str | None, int | None, str | None]], folder: Path) -> str:
    """A .pot of texts, each with its file, line and entity. Files are named from `folder`."""
    entries: dict[str, polib.POEntry] = {}
    for text, file, line, entity in texts:
        entry = entries.setdefault(text, polib.POEntry(msgid=text))
        place = file and (Path(os.path.relpath(file, folder)).as_posix(), str(line or ""))
        if place and place[0].isprintable() and place not in entry.occurrences:
            entry.occurrences.append(place)
        if entity and not entry.comment:
            entry.comment = f"of {quoted(entity)}"
    catalog = polib.POFile()
    catalog.metadata = dict(_HEADER)
    catalog.extend(entries.values())
    return str(catalog)


def find(language: str, folder: Path) -> Path:
    """The catalog that a language's code, or a file's path, stands for."""
    if language.lower().endswith(_SUFFIXES):
        return Path(language)
    code = language.replace("-", "_")
    places = [folder / name for name in _FOLDERS]
    for each in dict.fromkeys((language, code, code.partition("_")[0])):
        for place in places:
            for suffix in _SUFFIXES:
                inside = sorted((place / each / "LC_MESSAGES").glob(f"*{suffix}"))
                for path in (place / f"{each}{suffix}", *inside):
                    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a bad name
                        return path
    fix = f"Put {language}.po beside the level or in its locale folder, or give a file's path."
    raise input_error(f"there is no catalog for the language {quoted(language)}", fix, file=folder)


def read(path: Path) -> Callable[[str], str]:
    """The function that translates by a .po or a .mo. It leaves a text that they lack as it is."""
    try:
        if path.suffix.lower() == ".mo":
            return gettext.GNUTranslations(io.BytesIO(read_bytes(path))).gettext
        # The line ends keep polib from taking the text for the name of a file.
        entries = polib.pofile(f"\n{read_text(path)}\n", encoding="utf-8").translated_entries()
    except (OSError, ValueError, LookupError, struct.error) as error:
        fix = "Save it again from a translation editor, or check it with msgfmt."
        raise input_error(f"this is no gettext catalog ({error})", fix, file=path) from None
    known = {entry.msgid: entry.msgstr for entry in entries if entry.msgstr and not entry.msgctxt}
    return lambda text: known.get(text, text)
