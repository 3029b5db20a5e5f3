"""Builds overworld's kernels from the checkout that this file is in."""

import argparse
import ast
import hashlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from kernelc.compiler import SUFFIX, BuildError, compile_extension
from kernelc.extension import extension_source
from kernelc.functions import TranslationError

SOURCE = Path(__file__).resolve().parents[2] / "src"
PACKAGE = SOURCE / "overworld"
NAME = "_compiled"


def translate(*, checked: bool) -> tuple[str, str]:
    """The C of all the kernels, and a digest that the built extension will hold."""
    os.environ["OVERWORLD_JIT"] = "0"
    sys.path.insert(0, str(SOURCE))
    loader = importlib.import_module("overworld.kernels.loader")
    files = sorted((PACKAGE / "kernels").rglob("*.py"))
    for file in files:
        parts = file.relative_to(SOURCE).with_suffix("").parts
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
    names = sorted(file.relative_to(PACKAGE).as_posix() for file in _with_imports(files))
    constants = {"SOURCES": " ".join(names), "DIGEST": loader.digest_of(names)}
    source = extension_source(NAME, loader.ENTRIES, constants)
    recipe = Path(__file__).with_name("compiler.py").read_text("utf-8")
    build = hashlib.sha256(f"{source}{recipe}{checked}".encode()).hexdigest()
    return f'{source}__attribute__((used)) static const char build[] = "{build}";\n', build


def _with_imports(files: list[Path]) -> list[Path]:
    """Kernels take constants from the modules that they import, so those count as sources."""
    found = list(files)
    for file in found:
        for name in _imports_of(file):
            place = SOURCE.joinpath(*name.split("."))
            for path in (place.with_suffix(".py"), place / "__init__.py"):
                if path.is_file() and path not in found:
                    found.append(path)
    return found


def _imports_of(file: Path) -> Iterator[str]:
    """Dotted names that may be modules."""
    package = ".".join(file.parent.relative_to(SOURCE).parts)
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{each.name}" for each in node.names))


def main() -> None:
    parser = argparse.ArgumentParser(prog="kernelc", description=__doc__)
    parser.add_argument("--into", type=Path, default=PACKAGE / "kernels", metavar="FOLDER")
    parser.add_argument("--checked", action="store_true", help="check every index and division")
    parser.add_argument("--show", action="store_true", help="print the C, and build nothing")
    options = parser.parse_args()
    output = options.into.resolve() / f"{NAME}{SUFFIX}"
    try:
        source, build = translate(checked=options.checked)
        if options.show:
            print(source)
        elif not output.exists() or build.encode() not in output.read_bytes():
            output.parent.mkdir(parents=True, exist_ok=True)
            compile_extension(source, output, checked=options.checked)
    except (TranslationError, BuildError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
