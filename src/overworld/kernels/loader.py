"""The `@kernel` decorator, which swaps a Python function for its compiled twin.

The twins are built ahead of time by tools/kernelc, into the extension module `_compiled`.
"""

import hashlib
import importlib.util
import inspect
import operator
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints, overload

from overworld.core.errors import OverworldWarning, input_error

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_REBUILD = "Run `python run.py build` in the checkout, or set OVERWORLD_JIT=0."
_NOT_COMPILED = (
    "overworld's kernels are not compiled ({}), so frames are far slower. Install a C compiler and "
    "install overworld again with `pip install --force-reinstall --no-cache-dir -v`, or set "
    "OVERWORLD_JIT=0 to run them as Python without this warning."
)


class KernelOptions(NamedTuple):
    entry: bool
    inline: bool


class _PlainEntry:
    """Runs an entry as Python, on the same values that its compiled twin would see."""

    __slots__ = ("_readers", "uncompiled")

    def __init__(self, function: Callable[..., Any]) -> None:
        hints = get_type_hints(function)
        self._readers = [_reader(hints[name]) for name in inspect.signature(function).parameters]
        self.uncompiled = function

    def __call__(self, *arguments: Any) -> Any:
        return self.uncompiled(*_read(self._readers, arguments))


def _reader(annotation: Any) -> Callable[[Any], Any]:
    if annotation in (int, float, bool):
        return operator.index if annotation is int else annotation
    if get_origin(annotation) is tuple:
        items = [_reader(item) for item in get_args(annotation)]
        return lambda values: tuple(_read(items, values))
    if hasattr(annotation, "_fields"):
        fields = [_reader(field) for field in get_type_hints(annotation).values()]
        return lambda values: annotation._make(_read(fields, values))
    # Its elements are Python's numbers. NumPy's would wrap round at their own width.
    return memoryview


def _read(readers: list[Callable[[Any], Any]], values: Iterable[Any]) -> list[Any]:
    return [read(value) for read, value in zip(readers, values, strict=True)]


def digest_of(sources: Iterable[str]) -> str:
    """Of files in the package, by their paths in it."""
    digest = hashlib.sha256()
    for path in (_PACKAGE / name for name in sources):
        digest.update(path.read_bytes() if path.exists() else b"missing")
    return digest.hexdigest()


def _load() -> ModuleType | None:
    if os.environ.get("OVERWORLD_JIT") == "0":
        return None
    try:
        # A plain import statement, so that PyInstaller sees it.
        from overworld.kernels import _compiled  # type: ignore[attr-defined]
    except ImportError as error:
        reason = error if importlib.util.find_spec("overworld.kernels._compiled") else "not built"
        warnings.warn(_NOT_COMPILED.format(reason), OverworldWarning, stacklevel=1)
        return None
    # A frozen program has no sources to compare with.
    has_sources = (_PACKAGE / "kernels" / "loader.py").exists()
    if has_sources and digest_of(_compiled.SOURCES.split()) != _compiled.DIGEST:
        raise input_error("the kernels have been edited since they were compiled", _REBUILD)
    extension: ModuleType = _compiled
    return extension


_EXTENSION = _load()
IS_COMPILED = _EXTENSION is not None
ENTRIES: list[Callable[..., Any]] = []
"""The kernels that Python calls, as Python."""


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, entry: bool = False, inline: bool = False) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, entry: bool = False, inline: bool = False) -> Any:
    """Mark a function for translation. Python may call an `entry`; `inline` is for hot, small ones.

    Its annotations are its C types. A kernel never allocates: it is handed its scratch arrays.
    """

    def mark(plain: Any) -> Any:
        plain.kernel_options = KernelOptions(entry, inline)
        if not entry:
            return plain
        ENTRIES.append(plain)
        if _EXTENSION is None:
            return _PlainEntry(plain)
        twin = getattr(_EXTENSION, f"{plain.__module__}.{plain.__qualname__}", None)
        if twin is None:
            raise input_error(f"the kernel {plain.__name__} has not been compiled", _REBUILD)
        return twin

    return mark if function is None else mark(function)
