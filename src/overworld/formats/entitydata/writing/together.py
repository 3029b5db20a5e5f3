"""Writes several files as one: all of them, or none."""

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from overworld.core.errors import OverworldError, input_error
from overworld.core.files import write_atomically


def write_together(contents: dict[Path, str]) -> None:
    """Write all the files under temporary names first, so that a full disk changes nothing."""
    with ExitStack() as cleanup, ExitStack() as undo:
        try:
            drafts = {}
            for path, text in contents.items():
                target = Path(os.path.realpath(path))
                for folder in _missing_folders(target):
                    folder.mkdir()
                    undo.callback(_quietly, folder.rmdir)
                drafts[target] = draft = _beside(target)
                undo.callback(_quietly, draft.unlink)
                write_atomically(draft, text.encode())
            for path, draft in drafts.items():
                if path.exists():
                    write_atomically(old := _beside(path), path.read_bytes())
                    cleanup.callback(_quietly, old.unlink)
                    undo.callback(_quietly, old.replace, path)
                else:
                    undo.callback(_quietly, path.unlink)
                draft.replace(path)
        except (OSError, ValueError) as error:
            cause = f"cannot write it: {getattr(error, 'strerror', None) or error}"
            raise input_error(cause, "Check that the folder is writable.", file=path) from None
        except OverworldError as error:
            raise input_error(error.problems[0].cause, error.problems[0].fix, file=path) from None
        undo.pop_all()


def _missing_folders(path: Path) -> Iterator[Path]:
    return (folder for folder in reversed(path.parents) if not folder.exists())


def _beside(path: Path) -> Path:
    return path.with_name(f".overworld-{uuid.uuid4().hex}.part")


def _quietly(action: Callable[..., object], *paths: Path) -> None:
    with suppress(OSError):
        action(*paths)
