"""Reading and writing users' files: bounded, forgiving of encodings, and atomic."""

import codecs
import os
import uuid
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Generic, TypeVar

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, suggestion

T = TypeVar("T")

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_noted: ContextVar[dict[Path, bytes] | None] = ContextVar("noted", default=None)
_verified: ContextVar[set[Hashable] | None] = ContextVar("verified", default=None)


@contextmanager
def unchanging() -> Iterator[None]:
    """Within this context no file changes, so a `ReadCache` looks at each entry's files once."""
    token = _verified.set(set())
    try:
        yield
    finally:
        _verified.reset(token)


@contextmanager
def recording_reads(files: dict[Path, bytes]) -> Iterator[None]:
    """Within this context, add each file that is read to `files`, unless it is there already."""
    token = _noted.set(files)
    try:
        yield
    finally:
        _noted.reset(token)


def note_use(path: Path) -> None:
    """Record a file as read, for a reader that takes it from a cache."""
    noted = _noted.get()
    if noted is not None and Path(os.path.abspath(path)) not in noted:  # noqa: PTH100
        read_bytes(path)


class ReadCache(Generic[T]):
    """Keeps the last few results of reading, for as long as their files are unchanged."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, tuple[dict[Path, int], T]] = {}

    def get(self, key: Hashable, read: Callable[[], T]) -> T:
        key = os.getcwd(), key  # noqa: PTH109 - a result may hold relative paths
        entry, verified = self._kept.pop(key, None), _verified.get()
        # Each recorder of reads has to hear of the files once.
        mark = self, key, id(_noted.get())
        is_verified = verified is not None and mark in verified
        if verified is not None:
            verified.add(mark)
        with suppress(OverworldError):
            sums = () if is_verified or not entry else entry[0].items()
            if entry and all(zlib.crc32(read_bytes(path)) == sum_ for path, sum_ in sums):
                self._kept[key] = entry
                return entry[1]
        files: dict[Path, bytes] = {}
        try:
            with recording_reads(files):
                result = read()
        finally:
            if (noted := _noted.get()) is not None:
                noted.update(files | noted)
        self._kept[key] = {path: zlib.crc32(data) for path, data in files.items()}, result
        self._kept = dict(list(self._kept.items())[-self._size :])
        return result


def read_bytes(path: Path) -> bytes:
    """The whole file, or an error that says why not."""
    try:
        if path.exists() and not path.is_file():
            raise input_error("this is not a file", "Name a file.", file=path)
        with path.open("rb") as stream:
            if os.fstat(stream.fileno()).st_size > limits.FILE_BYTES:
                cause = f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MiB"
                raise input_error(cause, "Split it into several.", file=path)
            data = stream.read()
        if (noted := _noted.get()) is not None:
            noted.setdefault(Path(os.path.abspath(path)), data)  # noqa: PTH100 - links stay as named
        return data
    except FileNotFoundError:
        raise input_error("no such file", _similar_file(path), file=path) from None
    except (OSError, ValueError) as error:
        raise input_error(
            f"cannot read it: {_reason(error)}", "Check the path.", file=path
        ) from None


def read_text(path: Path) -> str:
    """The file as text with LF line ends, however an editor saved it."""
    return decode_text(read_bytes(path), path)


def decode_text(data: bytes, path: Path) -> str:
    """Decode as UTF-8, or as the byte order mark says. Other encodings are not guessed."""
    encoding = next((name for mark, name in _MARKED_ENCODINGS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"the text is not {encoding.upper()}"
        raise input_error(cause, "Save the file as UTF-8.", file=path, line=line) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.LINES:
        cause = f"the file has more lines than the limit of {limits.LINES:,}"
        raise input_error(cause, "Split it into several.", file=path)
    return text


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole, or leave it as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".overworld-{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except (OSError, ValueError) as error:
        fix = "Check that the folder exists, is writable and has room."
        raise input_error(f"cannot write it: {_reason(error)}", fix, file=path) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _similar_file(path: Path) -> str:
    with suppress(OSError):
        hint = suggestion(path.name, sorted(other.name for other in path.parent.iterdir()))
        if hint.endswith("?"):
            return hint
    return "Check the path."
