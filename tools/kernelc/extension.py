"""Wraps translated kernels as the C source of a Python extension module."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from kernelc.datatypes import NONE, Array, Scalar, Tuple, Type, is_record
from kernelc.expressions import Signature
from kernelc.functions import Program

_HEADERS = ("arithmetic.h", "stable_abi.h", "arguments.h")
# The buffer protocol's letters for each kind of NumPy element. The size is checked apart.
_FORMATS = {"f": "d", "i": "ilq", "u": "BHIL", "b": "?"}


def extension_source(name: str, entries: Iterable[Any], constants: Mapping[str, str]) -> str:
    """The module has each entry under "module.function", and the constants."""
    program, wrappers, methods = Program(), [], []
    for function in entries:
        signature = program.signature_of(function)
        full_name = f"{function.__module__}.{function.__qualname__}"
        wrappers.append(_wrapper(signature))
        methods.append(f'{{"{full_name}", call_{signature.c}, METH_FASTCALL, 0}},')
    additions = [
        f'if (module && PyModule_AddStringConstant(module, "{key}", "{text}")) return 0;'
        for key, text in constants.items()
    ]
    return "\n".join(
        [
            *(Path(__file__).with_name(header).read_text("utf-8") for header in _HEADERS),
            *program.types.values(),
            *program.functions,
            f'#line 1 "{name}.c"',
            *wrappers,
            "static PyMethodDef methods[] = {",
            *methods,
            "{0}};",
            f'static PyModuleDef definition = {{{{1}}, .name = "{name}", .size = -1,',
            ".methods = methods};",
            f"EXPORT PyObject *PyInit_{name}(void) {{",
            "PyObject *module = PyModule_Create2(&definition, PYTHON_ABI_VERSION);",
            *additions,
            "return module;",
            "}\n",
        ]
    )


def _wrapper(signature: Signature) -> str:
    params, result = signature.params, signature.result
    steps = [f"has_count(count, {len(params)})"]
    for index, type_ in enumerate(params):
        steps += _reading(f"arguments[{index}]", f"a{index}", type_)
    passed = ", ".join("&" * is_record(type_) + f"a{index}" for index, type_ in enumerate(params))
    call = f"{signature.c}({passed});"
    buffers = sum(step.startswith("READ_ARRAY") for step in steps)
    return "\n".join(
        [
            f"static PyObject *call_{signature.c}(",
            "PyObject *self, PyObject *const *arguments, Py_ssize_t count) {",
            f"Py_buffer views[{max(buffers, 1)}]; int held = 0; PyObject *volatile result = 0;",
            *(f"{type_.c} a{index};" for index, type_ in enumerate(params)),
            f"if ({' && '.join(steps)}) GUARDED {{",
            call if result == NONE else f"{result.c} value = {call}",
            f"result = {_building(result)};",
            "}",
            "while (held) PyBuffer_Release(&views[--held]);",
            "return result;",
            "}",
        ]
    )


def _reading(source: str, target: str, type_: Type) -> list[str]:
    """C tests that each read one part of an argument, and fail with an exception set."""
    if isinstance(type_, Scalar):
        return [f"read_{type_.name}({source}, &{target})"]
    if isinstance(type_, Array):
        formats = _FORMATS[np.dtype(type_.dtype).kind]
        return [f'READ_ARRAY({source}, {target}, "{formats}", "{type_.name}")']
    steps = [f"has_count(PyTuple_Size({source}), {len(type_.items)})"]
    for index, item in enumerate(type_.items):
        steps += _reading(f"PyTuple_GetItem({source}, {index})", f"{target}._{index}", item)
    return steps


def _building(type_: Type) -> str:
    if not isinstance(type_, Tuple):
        return 'Py_BuildValue("")' if type_ == NONE else f"build_{type_.name}(value)"
    items = (f"build_{item.name}(value._{index})" for index, item in enumerate(type_.items))
    return f'Py_BuildValue("({"N" * len(type_.items)})", {", ".join(items)})'
