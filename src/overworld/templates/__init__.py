"""The projects that `overworld new` writes: the files of every game, and those of one kind."""

import os
import uuid
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from enum import StrEnum, auto
from pathlib import Path

from overworld.core.errors import input_error

_FILES = Path(__file__).parent / "files"
# The hyphen keeps this folder from being a package, so that mypy finds `kit` as a game does.
_SHARED = "every-game"
_SUFFIXES = (".py", ".toml", ".md")
_README = Path("README.md")


class Template(StrEnum):
    town = auto()
    stealth = auto()
    action = auto()
    grid = auto()


def files_of(template: Template) -> dict[Path, bytes]:
    """A project's files, by their paths in it. Its README is the game's and then the shared one."""
    files: dict[Path, bytes] = {}
    for source in (_FILES / template, _FILES / _SHARED):
        for file in sorted(source.rglob("*")):
            path = file.relative_to(source)
            if path.suffix in _SUFFIXES and not path.parts[0].startswith("."):
                files[path] = file.read_bytes()
    files[_README] = b"\n".join((_FILES / it / _README).read_bytes() for it in (template, _SHARED))
    return files


def write_project(folder: Path, template: Template) -> None:
    """Write all of a project or none of it, and replace nothing."""
    files = files_of(template)
    try:
        _require_room(folder, files)
        target = Path(os.path.realpath(folder))
        with ExitStack() as undo:
            if target.is_dir():
                _write(target, files, undo)
            else:
                # A new folder appears whole, even if the process is killed.
                draft = target.parent / f".overworld-{uuid.uuid4().hex}.part"
                _write(draft, files, undo)
                draft.rename(target)
            undo.pop_all()
    except (OSError, ValueError) as error:
        cause = f"cannot write the project: {getattr(error, 'strerror', None) or error}"
        fix = "Check that the place is a writable folder with room."
        raise input_error(cause, fix, file=folder) from None


def _require_room(folder: Path, files: Mapping[Path, bytes]) -> None:
    fix = "Name a new folder, or an empty one. Nothing was written."
    if os.path.lexists(folder) and not folder.is_dir():
        raise input_error("this is not a folder", fix, file=folder)
    names = sorted({path.parts[0] for path in files})
    if taken := [name for name in names if os.path.lexists(folder / name)]:
        raise input_error(f"the folder already has {', '.join(taken)}", fix, file=folder)


def _write(folder: Path, files: Mapping[Path, bytes], undo: ExitStack) -> None:
    for name, data in files.items():
        path = folder / name
        for parent in reversed(path.parents):
            if not parent.is_dir():
                parent.mkdir()
                undo.callback(_quietly, parent.rmdir)
        with path.open("xb") as stream:
            undo.callback(_quietly, path.unlink)
            stream.write(data)


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()
