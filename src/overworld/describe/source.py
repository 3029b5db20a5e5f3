"""Reads the docstring under each field from the source, since Python does not keep it."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import NamedTuple


class Written(NamedTuple):
    annotation: str
    doc: str


def summary(cls: type) -> str:
    """A class's own docstring, as one paragraph."""
    return " ".join((cls.__dict__.get("__doc__") or "").split())


def written(cls: type, field: str) -> Written:
    """A field's annotation and docstring. A redeclared field keeps its inherited docstring."""
    found = [own[field] for base in cls.__mro__ if field in (own := _own_fields(base))]
    annotation = found[0].annotation if found else ""
    return Written(annotation, next((each.doc for each in found if each.doc), ""))


@cache
def _own_fields(cls: type) -> dict[str, Written]:
    node = _classes(cls.__module__).get(cls.__name__)
    return {
        statement.target.id: Written(_annotation(statement.annotation), _text(following))
        for statement, following in pairwise([*node.body, ast.Pass()] if node else [])
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
    }


def _annotation(node: ast.expr) -> str:
    return str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)


def _text(statement: ast.stmt) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return " ".join(text.split())
    return ""


@cache
def _classes(module: str) -> dict[str, ast.ClassDef]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError):
        # A type from a notebook or a frozen program is described without its docstrings.
        return {}
    return {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
