"""Trigonometry from additions and multiplications alone, so that every machine agrees."""

import math

_RADIANS_PER_DEGREE = math.pi / 180.0


def unit_vector(degrees: float) -> tuple[float, float]:
    """(cos, sin), exact at right angles. It calls nothing, so the kernels can compile it too."""
    quarters = math.floor(degrees / 90.0 + 0.5)
    angle = (degrees - quarters * 90.0) * _RADIANS_PER_DEGREE
    square = angle * angle
    cos = 1.0
    sin = 1.0
    for term in range(16, 0, -2):
        cos = 1.0 - cos * square / (term * (term - 1))
        sin = 1.0 - sin * square / (term * (term + 1))
    sin *= angle
    quadrant = quarters % 4
    if quadrant == 0:
        return cos, sin
    if quadrant == 1:
        return 0.0 - sin, cos
    if quadrant == 2:
        return 0.0 - cos, 0.0 - sin
    return sin, 0.0 - cos


def length(x: float, y: float) -> float:
    """The length of a vector. `math.hypot` rounds differently from one Python to the next."""
    return math.sqrt(x * x + y * y)


def distance(a: tuple[float, float], b: tuple[float, float]) -> float:
    """The distance between two points."""
    return length(b[0] - a[0], b[1] - a[1])
