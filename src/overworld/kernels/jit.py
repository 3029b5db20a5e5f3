"""The one `@kernel` decorator, and the compiled-code cache behind it.

A kernel's annotations are its signature. Kernels never allocate: they are handed their scratch.
"""

import atexit
import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import typing
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar, overload

import numpy as np
import platformdirs
from numpy.typing import NDArray

from overworld.core import chance, terrain, trig, units

F = TypeVar("F", bound=Callable[..., Any])

Reals = Annotated[NDArray[np.float64], "float64[::1]"]
Wholes = Annotated[NDArray[np.int64], "int64[::1]"]
Ints = Annotated[NDArray[np.int32], "int32[::1]"]
RealTable = Annotated[NDArray[np.float64], "float64[:, ::1]"]
WholeTable = Annotated[NDArray[np.int64], "int64[:, ::1]"]
Cells = Annotated[NDArray[np.uint16], "uint16[:, ::1]"]

ENABLED = os.environ.get("OVERWORLD_JIT", "1") != "0"

_SCALARS = {int: "int64", float: "float64", bool: "boolean"}
_waiting: list[tuple[Any, bool]] = []


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, entry: bool = False, inline: bool = False) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, entry: bool = False, inline: bool = False) -> Any:
    """Compile a function. Mark those that Python calls `entry`, and hot little ones `inline`."""

    def wrap(plain: Any) -> Any:
        if not ENABLED:
            return plain
        import numba

        compiled = numba.njit(
            plain,
            error_model="numpy",
            forceinline=inline,
            no_cfunc_wrapper=True,
            no_cpython_wrapper=not entry,
            # Without allocation, counting references to every array argument is pure cost.
            _nrt=False,
        )
        _waiting.append((compiled, entry))
        return compiled

    return wrap if function is None else wrap(function)


def compile_all() -> None:
    """Make every imported kernel ready, so that none is compiled during play."""
    if not _waiting:
        return
    folder = _cache_folder()
    modules = sorted({compiled.py_func.__module__ for compiled, _ in _waiting})
    stamp = folder / f"{hashlib.sha256(repr(modules).encode()).hexdigest()[:16]}.ready"
    warm = stamp.exists()
    if not warm and sys.stderr is not None:
        print("overworld: compiling its kernels, this once...", file=sys.stderr, flush=True)
    for compiled, entry in _waiting:
        if entry:
            _cache_in(folder, compiled)
        # A cached entry holds its callees, which then need no loading of their own.
        if entry or not warm:
            _compile(compiled)
    _waiting.clear()
    with suppress(OSError):
        stamp.touch()


def _compile(compiled: Any) -> None:
    signature = _signature(compiled.py_func)
    try:
        compiled.compile(signature)
    except (OSError, EOFError, pickle.UnpicklingError):
        # The cache is damaged, or its disk is full. Neither is a reason not to play.
        compiled._cache.disable()
        compiled.compile(signature)
    compiled.disable_compile()


def _signature(function: Callable[..., Any]) -> str:
    hints = typing.get_type_hints(function, include_extras=True)
    hints.pop("return", None)
    names = [_SCALARS.get(hint) or typing.get_args(hint)[-1] for hint in hints.values()]
    return f"({', '.join(names)},)"


def _cache_in(folder: Path, compiled: Any) -> None:
    from numba.core import config

    # Numba has no cache folder per function, and the game's own setting must survive.
    before, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        with suppress(RuntimeError):
            compiled.enable_caching()
    finally:
        config.CACHE_DIR = before


def _cache_folder() -> Path:
    """Keyed on all that kernels are built from, as Numba misses a change in another file."""
    import numba

    here = Path(__file__).parent
    # A frozen program has no sources, and may unpack itself somewhere new on each run.
    is_frozen = getattr(sys, "frozen", False)
    home = f"{sys.executable} {Path(sys.executable).stat().st_mtime}" if is_frozen else here
    key = hashlib.sha256(f"{home} {sys.version} {numba.__version__}".encode())
    borrowed = [Path(str(module.__file__)) for module in (chance, terrain, trig, units)]
    for source in [*sorted(here.glob("*.py")), *borrowed]:
        with suppress(OSError):
            key.update(source.read_bytes())
    root = os.environ.get("OVERWORLD_CACHE") or platformdirs.user_cache_dir("overworld")
    folder = Path(root, key.hexdigest()[:16])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    scratch = tempfile.mkdtemp(prefix="overworld-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return Path(scratch)
