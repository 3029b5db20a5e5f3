"""Finds a C compiler, and builds an extension module with it."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

SUFFIX = ".pyd" if sys.platform == "win32" else ".abi3.so"

_FLAGS = (
    "-std=gnu11",
    "-O3",
    "-shared",
    "-fvisibility=hidden",
    "-fwrapv",
    # Warnings about the generated brackets would bury an error.
    "-Wno-parentheses",
    # Folding a rare, large case into a hot loop spills the loop's registers.
    "-fno-inline-functions-called-once",
    "-fno-tree-slp-vectorize",
    "-fno-fast-math",
    "-fno-math-errno",
    # A fused multiply-add rounds once where Python rounds twice. Clang emits them by default.
    "-ffp-contract=off",
)
_PROBE = "#include <stdint.h>\nint64_t probe(void) { return 0; }\n"
_LOG_TAIL = 2000


class BuildError(Exception):
    pass


def has_system_compiler() -> bool:
    """Whether one is installed and works. A Mac has a `cc` that only offers to install one."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            _compile_with(list(_system_compilers()), _PROBE, Path(folder, f"probe{SUFFIX}"), ())
        except BuildError:
            return False
    return True


def compile_extension(source: str, output: Path, *, checked: bool = False) -> None:
    """`checked` makes a bad index, a division by zero or an overflow raise."""
    if sysconfig.get_config_var("Py_GIL_DISABLED") or sys.implementation.name != "cpython":
        raise BuildError("this Python does not have CPython's stable ABI")
    compilers = list(_system_compilers())
    if importlib.util.find_spec("ziglang"):
        # Left to itself, Zig builds for this very processor.
        compilers.append([sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", "-s"])
    _compile_with(compilers, source, output, ["-DCHECKED", "-O1"] if checked else [])


def _system_compilers() -> Iterator[list[str]]:
    if chosen := os.environ.get("CC"):
        yield shlex.split(chosen, posix=os.name == "posix")
    elif sys.platform != "win32":
        yield from ([name] for name in ("cc", "gcc", "clang") if shutil.which(name))


def _platform_flags() -> list[str]:
    if sys.platform == "win32":
        return [f"-L{Path(sys.base_prefix, 'libs')}", "-lpython3"]
    if sys.platform == "darwin":
        return ["-undefined", "dynamic_lookup", *shlex.split(os.environ.get("ARCHFLAGS", ""))]
    return ["-fPIC"]


def _compile_with(
    compilers: list[list[str]], source: str, output: Path, flags: Sequence[str]
) -> None:
    """Try each in turn. The output is replaced whole, as a running process may have it loaded."""
    failures = []
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".kernelc-") as folder:
        Path(folder, "kernels.c").write_text(source, "utf-8")
        # The home folder may be read-only.
        environment = {"ZIG_GLOBAL_CACHE_DIR": folder, "ZIG_LOCAL_CACHE_DIR": folder, **os.environ}
        arguments = ["kernels.c", "-o", output.name, *_FLAGS, *flags, *_platform_flags()]
        for compiler in compilers:
            try:
                done = subprocess.run(
                    [*compiler, *arguments], cwd=folder, env=environment, capture_output=True
                )
            except OSError as error:
                failures.append(f"{compiler[0]}: {error.strerror}")
                continue
            if done.returncode == 0:
                Path(folder, output.name).replace(output)
                return
            log = done.stderr.decode(errors="replace")[-_LOG_TAIL:]
            failures.append(f"{shlex.join(compiler)} failed:\n{log}")
    raise BuildError("\n".join(failures) or "no C compiler was found")
