"""The translator against Python itself, construct by construct."""

import importlib.util
import inspect
import struct
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kernelc.compiler import SUFFIX, compile_extension
from kernelc.extension import extension_source
from kernelc.functions import Program, TranslationError
from overworld.kernels import loader

LEAST, MOST = -(2**63), 2**63 - 1
INTS = st.integers(-9, 9) | st.sampled_from([LEAST, LEAST + 1, MOST]) | st.integers(LEAST, MOST)
FLOATS = st.floats() | st.sampled_from([0.0, -0.0, 0.5, -0.5, 2.0**63, -(2.0**63), 2.0**52 + 1])
SMALL = st.integers(-12, 12)
thorough = settings(max_examples=300)


def imported(name, path):
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


with mock.patch.multiple(loader, _EXTENSION=None, ENTRIES=[]):
    python = imported("constructs", Path(__file__).with_name("constructs.py"))
    ENTRIES = loader.ENTRIES


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Look-ups of a kernel in the usual build and in the checked one."""
    kernels = [value for value in vars(python).values() if hasattr(value, "kernel_options")]
    folder, modules = tmp_path_factory.mktemp("constructs"), []
    for name in ("usual", "checked"):
        source = extension_source(name, {*kernels, *ENTRIES}, {})
        compile_extension(source, folder / f"{name}{SUFFIX}", checked=name == "checked")
        modules.append(imported(name, folder / f"{name}{SUFFIX}"))
    return [lambda name, m=module: getattr(m, f"constructs.{name}") for module in modules]


def exactly(result):
    """Tells 0.0 from -0.0, and 1 from True and 1.0."""
    if isinstance(result, tuple):
        return [exactly(item) for item in result]
    if isinstance(result, float):
        return struct.pack("d", result) if result == result else "nan"
    return type(result), result


def agree(builds, name, *arguments):
    """Both builds give Python's result. If there is none in 64 bits, the checked one raises."""
    usual, checked = (build(name) for build in builds)
    try:
        expected = getattr(python, name)(*arguments)
        items = expected if isinstance(expected, tuple) else [expected]
        if any(type(item) is int and not LEAST <= item <= MOST for item in items):
            raise OverflowError
    except (ArithmeticError, ValueError, IndexError):
        with pytest.raises(RuntimeError, match=r"^constructs\.py:\d+: "):
            checked(*arguments)
    else:
        assert exactly(usual(*arguments)) == exactly(checked(*arguments)) == exactly(expected)


@pytest.mark.parametrize(
    "name",
    [
        *("add", "subtract", "multiply", "floor_divide", "modulo", "by_constants", "negate"),
        *("bitwise", "compare", "choose", "truth", "short_circuit", "swap", "branch"),
        *("positional", "sign"),
    ],
)
@thorough
@given(INTS, INTS)
@example(LEAST, -1)
@example(-7, 2)
@example(7, -2)
def test_ints(builds, name, a, b):
    agree(builds, name, a, b)


@pytest.mark.parametrize("name", ["shift_left", "shift_right"])
@thorough
@given(INTS, st.integers(-2, 130))
@example(-1, 63)
@example(1, 63)
@example(-5, 64)
def test_shifts(builds, name, a, bits):
    agree(builds, name, a, bits)


@pytest.mark.parametrize(
    "name", ["float_arithmetic", "float_divide", "float_choose", "root", "rounding"]
)
@thorough
@given(FLOATS, FLOATS)
@example(0.0, -0.0)
@example(float("nan"), 1.0)
@example(1.0, float("nan"))
@example(-0.1 / 3, 3.0)
def test_floats(builds, name, a, b):
    agree(builds, name, a, b)


@thorough
@given(st.integers(-(2**53), 2**53), SMALL)
def test_ints_among_floats(builds, a, b):
    agree(builds, "mixed", a, b)


def test_the_checked_build_refuses_an_int_that_no_float_holds(builds):
    with pytest.raises(RuntimeError, match="too large for a float"):
        builds[1]("mixed")(2**53 + 1, 3)


@pytest.mark.parametrize("name", ["loop", "nested_loops"])
@thorough
@given(SMALL, SMALL, SMALL)
def test_loops(builds, name, start, stop, step):
    agree(builds, name, start, stop, step)


@pytest.mark.parametrize("index", range(-6, 6))
def test_a_constant_table(builds, index):
    agree(builds, "lookup", index, 0)


@pytest.mark.parametrize("line", range(-3, 3))
@pytest.mark.parametrize("column", range(-4, 4))
def test_indices_count_from_either_end(builds, line, column):
    if not (-2 <= line < 2 and -3 <= column < 3):
        with pytest.raises(RuntimeError, match="index out of range"):
            builds[1]("element")(np.zeros((2, 3), np.int64), line, column)
        return
    for build in builds:
        ours, theirs = (np.arange(6, dtype=np.int64).reshape(2, 3) for _ in range(2))
        assert build("element")(ours, line, column) == python.element(theirs, line, column)
        assert ours.tolist() == theirs.tolist()


def test_the_checked_build_refuses_a_value_that_an_array_cannot_hold(builds):
    values = np.zeros(1, np.int32)
    builds[1]("store_narrow")(values, -(2**31))
    assert values[0] == -(2**31)
    with pytest.raises(RuntimeError, match="does not fit"):
        builds[1]("store_narrow")(values, 2**31)


def test_calls_happen_in_pythons_order(builds):
    for build in builds:
        counter = np.zeros(4, np.int64)
        assert build("in_order")(counter) == (1, 20, 4)
        assert counter.tolist() == [4, 0, 0, 3]


def test_a_named_tuple_carries_arrays_and_numbers(builds):
    for build in builds:
        body = python.Body(np.array([1.0, 0.0]), 0.5)
        assert build("advance")(body, False) is None
        build("advance")(body, True)
        assert body.place.tolist() == [1.5, 2.0]


def test_narrow_elements_are_plain_ints_compiled_or_not(builds):
    for narrow in (python.narrow, *(build("narrow") for build in builds)):
        result = narrow(np.array([[50001]], np.uint16), np.array([10**5], np.int32))
        assert exactly(result) == exactly((50001 * 65536, -9999, 50000, 10**10, 2))


def test_an_entry_converts_its_arguments_compiled_or_not(builds):
    body = python.Body(np.zeros(1), 0)
    for build in (lambda name: getattr(python, name), *builds):
        assert exactly(build("reverse")(body, (np.int32(0), 2))) == exactly((-0.0, -0.0, True))
        assert exactly(build("reverse_through")(body)) == exactly(-0.0)


@pytest.mark.parametrize(
    "arguments",
    [
        (np.zeros((2, 2)), 0, 0),
        (np.zeros((2, 2), np.int32), 0, 0),
        (np.zeros(4, np.int64), 0, 0),
        (np.zeros((4, 4), np.int64)[:, :2], 0, 0),
        ([[1]], 0, 0),
        (np.zeros((2, 2), np.int64), 0.5, 0),
        (np.zeros((2, 2), np.int64), 2**64, 0),
        (np.zeros((2, 2), np.int64), 0),
    ],
)
def test_wrong_arguments_raise(builds, arguments):
    with pytest.raises((TypeError, ValueError, OverflowError)):
        builds[0]("element")(*arguments)


def test_a_call_lets_go_of_its_arrays(builds):
    memory = bytearray(32)
    with memoryview(memory).cast("q", (2, 2)) as table:
        builds[0]("element")(table, 0, 0)
        with pytest.raises(TypeError):
            builds[0]("element")(table, None, 0)
        with pytest.raises(RuntimeError):
            builds[1]("element")(table, 5, 0)
    assert memory[0] == 100


REFUSED = """
import math, re
from overworld.kernels.arrays import Ints
from overworld.kernels.loader import kernel
LIST = [1, 2]
FLAG = re.IGNORECASE
def plain(a: int) -> int:
    return a
@kernel
def bump(array: Ints) -> int:
    array[0] += 1
    return array[0]
@kernel
def subject(a: int, x: float, array: Ints) -> int:
    {}
    return a
"""


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("a = a ** 2", "Pow"),
        ("x = x // 2.0", "FloorDiv on float"),
        ("x = x % 2.0", "Mod on float"),
        ("x = math.sin(x)", "sin, which is no kernel"),
        ("a = plain(a)", "plain, which is no kernel"),
        ("a = subject(a, x, array)", "recursion"),
        ("a = bump(array, 1)", "2 arguments"),
        ("a = bump(array=array)", "array=array"),
        ("a = x", "float in place of int"),
        ("x = a", "int in place of float"),
        ("array[0] = x", "float in place of int"),
        ("x = min(x, a)", "a choice between float and int"),
        ("a = a or 3", "as a value"),
        ("a = ~(a > 0)", "Invert on bool"),
        ("a &= ~FLAG", "plain bool"),
        ("a = int(x in (x, 1.0))", "`in` on floats"),
        ("a = (array if bump(array) else array)[0]", "choose an array"),
        ("a = len(array if bump(array) else array)", "choose an array"),
        ("a, b = (1, 2), 3", "a tuple inside a tuple"),
        ("a = bump(array) - bump(array)", "order open"),
        ("a = array[0] + bump(array)", "order open"),
        ("array[0] += bump(array)", "order open"),
        ("a = array[bump(array)]", "changes nothing"),
        ("a = int(0 < bump(array) < 3)", "chain"),
        ("a = array[1:][0]", "1:"),
        ("a = array[0, 1]", "one index for each axis"),
        ("a = array[a > 0]", "the index"),
        ("a = LIST[0]", "Make it a tuple"),
        ("a = 1 << 3 | 9223372036854775808", "64-bit int"),
        ("x = math.inf", "finite float"),
        ("a = len('text')", "'text'"),
        ("a = later; later = 1", "before its first assignment"),
        ("a = missing", "no name in a module"),
        ("a, b = 1, 2, 3", "2 names for 3 values"),
        ("for item in reversed(array): pass", "anything but a range"),
        ("for item in array: pass", "for item in array"),
        ("assert a", "assert a"),
        ("a = int(a is a)", "a is a"),
        ("return x", "float in place of int"),
    ],
)
def test_what_has_no_exact_translation_is_refused_with_its_line(tmp_path, statement, cause):
    (path := tmp_path / "refused.py").write_text(REFUSED.format(statement))
    subject = imported("refused", path).subject
    line = inspect.getsourcelines(subject)[1] + 2
    with pytest.raises(TranslationError) as caught:
        Program().signature_of(subject)
    assert f"refused.py:{line}: " in str(caught.value)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("(a) -> int: return a", "annotations"),
        ("(a: int = 1) -> int: return a", "defaults"),
        ("(_: int) -> int: _ = 1; return _", "_ before its first assignment"),
        ("(a: str) -> int: return 1", "the type"),
        ("(a: Ints) -> Ints: return a", "returning an array"),
        ("(a: int) -> int:\n    if a: return 1", "without returning"),
    ],
)
def test_a_signature_must_be_whole(tmp_path, function, cause):
    (path := tmp_path / "refused.py").write_text(f"{REFUSED}@kernel\ndef other{function}\n")
    with pytest.raises(TranslationError, match=cause):
        Program().signature_of(imported("refused", path).other)
