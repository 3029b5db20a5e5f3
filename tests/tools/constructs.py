"""One small kernel for each construct that the translator knows."""

import math
from typing import NamedTuple

from overworld.kernels.arrays import Cells, Floats, Int32s, Ints, IntTable
from overworld.kernels.loader import kernel

PRIMES = (2, 3, 5, 7)
TENTH = 0.1


@kernel
def add(a: int, b: int) -> int:
    return a + b


@kernel
def subtract(a: int, b: int) -> int:
    return a - b


@kernel
def multiply(a: int, b: int) -> int:
    return a * b


@kernel
def floor_divide(a: int, b: int) -> int:
    return a // b


@kernel
def modulo(a: int, b: int) -> int:
    return a % b


@kernel
def by_constants(a: int, b: int) -> tuple[int, int, int, int, int, int]:
    return a // 8, a % 8, a // 7, a % 7, b // -4, b % -4


@kernel
def negate(a: int, b: int) -> tuple[int, int]:
    return -a, abs(b)


@kernel
def bitwise(a: int, b: int) -> tuple[int, int, int, int, bool]:
    # The last binds as (a & b) == a in Python, and the other way in C.
    return a & b, a | b, a ^ b, ~a, a & b == a


@kernel
def compare(a: int, b: int) -> tuple[bool, bool, bool, bool, bool, bool, bool, bool]:
    return a < b, a <= b, a == b, a != b, a >= b, 0 <= a < b, a in (b, 1), a not in (b, -1)


@kernel
def choose(a: int, b: int) -> tuple[int, int, int]:
    return min(a, b), max(a, b, 3), a if b else -1


@kernel
def truth(a: int, b: int) -> tuple[bool, bool, bool, bool, int]:
    both = (a > 0) & (b > 0)
    both |= a == b
    count = 0
    count += a > b
    return bool(a and b), bool(a or b), not a, both or b == 2, count + int(both)


@kernel
def short_circuit(a: int, b: int) -> bool:
    return b != 0 and a % b == 0


@kernel
def swap(a: int, b: int) -> tuple[int, int, int]:
    a, b = b, a
    pair = b, a
    first = second = pair[0]
    _, third = pair
    return first, second, third


@kernel
def branch(a: int, b: int) -> int:
    if a > b:
        return 1
    elif a < b:  # noqa: RET505
        pass
    else:
        return 0
    return -1


@kernel
def shift_left(a: int, b: int) -> int:
    return a << b


@kernel
def shift_right(a: int, b: int) -> int:
    return a >> b


@kernel
def float_arithmetic(a: float, b: float) -> tuple[float, float, float, float, float, float]:
    return a + b, a - b, a * b, -a, a * b + TENTH, a * 3 - b


@kernel
def float_divide(a: float, b: float) -> float:
    return a / b


@kernel
def float_choose(a: float, b: float) -> tuple[float, float, float, bool, bool, bool]:
    return min(a, b), max(a, b), abs(a), a < b, a != b, bool(a)


@kernel
def root(a: float, b: float) -> float:
    return math.sqrt(a)


@kernel
def rounding(a: float, b: float) -> tuple[int, int, int]:
    return int(a), math.floor(a), math.ceil(a)


@kernel
def mixed(a: int, b: int) -> tuple[float, float, bool, int]:
    return a / b, float(a) * 0.5, a < b * 0.5, math.floor(a)


@kernel
def loop(start: int, stop: int, step: int) -> tuple[int, int]:
    """The bounds are read once, and assigning to the variable does not steer the loop."""
    total, index = 0, 99
    for index in range(start, stop, step):
        if index == 3:
            continue
        if index == 7:
            break
        total, stop, step = total * 2 + index, 0, 1
        index += 100
    return total, index


@kernel
def nested_loops(start: int, stop: int, step: int) -> int:
    total = 0
    for outer in range(stop):
        for _ in range(start, outer):
            total += step
        while total > 10:
            total -= 7
    return total


@kernel
def lookup(index: int, other: int) -> int:
    return PRIMES[index]


@kernel
def element(table: IntTable, line: int, column: int) -> tuple[int, int, int]:
    table[line, column] += 100
    return table[line, column], len(table), table.shape[1]


@kernel
def store_narrow(values: Int32s, value: int) -> None:
    values[0] = value


@kernel
def _next(counter: Ints) -> int:
    counter[0] += 1
    return counter[0]


@kernel
def in_order(counter: Ints) -> tuple[int, int, int]:
    first, second = _next(counter), _next(counter) * 10
    # Python works out the value before the index.
    counter[counter[0]] = _next(counter)
    return first, second, _next(counter)


class Body(NamedTuple):
    place: Floats
    speed: float


@kernel(inline=True)
def _ahead(body: Body) -> float:
    return body.place[0] + body.speed


@kernel
def advance(body: Body, is_moving: bool) -> None:
    if not is_moving:
        return
    body.place[0], body.place[1] = _ahead(body), len(body.place)


@kernel
def positional(a: int, /, b: int) -> int:
    return a - b


@kernel
def sign(a: int, b: int) -> int:
    return (a > b) - (a < b)


@kernel(entry=True)
def narrow(cells: Cells, values: Int32s) -> tuple[int, int, int, int, int]:
    """NumPy's own scalars would wrap round at 16 or 32 bits, and add bools as `or`."""
    cell, first, second = cells[0, 0], 0, 0
    first, second = cell > 0, values[0] > 0
    return cell << 16, cell - 60000, cell & ~1, values[0] * values[0], first + second


@kernel(entry=True)
def reverse(body: Body, by: tuple[float, bool]) -> tuple[float, float, bool]:
    return -body.speed, -by[0], by[1]


@kernel(entry=True)
def reverse_through(body: Body) -> float:
    return reverse(body, (0.0, True))[0]
