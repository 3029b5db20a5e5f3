"""Conditions that were typed as code, such as "hearts >= 3", and how a level spells them.

Such text is a legal name for a flag, and stays one. It only earns a warning.
"""

import ast
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from overworld.core.entity import EntityDef, MapObject
from overworld.core.errors import OverworldError, quoted
from overworld.core.shapes import Fault
from overworld.core.vocabulary.conditions import as_test
from overworld.level.references import Reference

_LONGEST = 300
_ALSO_TYPED = {
    "==": ("=", "===", "is"),
    "!=": ("!==", "<>", "~=", "≠", "is not"),
    ">=": ("=>", "≥"),
    "<=": ("=<", "≤"),
    "not": ("!", "~"),
    "and": ("&&", "&"),
    "or": ("||", "|"),
}
_IN_PYTHON = {other: sign for sign, others in _ALSO_TYPED.items() for other in others}
_TOKEN = re.compile(
    r"""(?<!\w)("[^"]*"|'[^']*')"""
    r"|([!=]==|[<>=!~]=|<>|=[<>]|&&|\|\||(?<!-)>|<(?!-)|[=≥≤≠&|()]|(?<!\w)[!~]"
    r"|(?<![^\s()])(?:and|or|not|is(?: not)?(?= +(?:[-\d\"']|true$|false$)))(?![^\s()]))",
    re.IGNORECASE,
)
_SURELY_CODE = re.compile(r"[<>=!]=|&&|\|\||\s[<>]\s")
_TABLE = re.compile(r"""\s*\{\s*(?:\w+\s*=|["']\w+["']\s*:).*\}\s*""", re.DOTALL)
_HAS_CALL = re.compile(r"""\bhas(?:_item)?\(\s*(["']?)(\w(?:[\w :-]*\w)?)\1\s*\)""")
_DRESSED = re.compile(
    r"(?:world\.)?(?:\$|vars\.|flags\.|(?:player\.)?inventory\.|clock\.)([\w:]+)|\{(\w+)\}"
)
"""A name as Python, Yarn or a line's blank would have it."""
_ARITHMETIC = re.compile(r"[+*%\[]|\s[-/]\s")
_ON = ("on", "open", "pressed", "lit")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?", re.ASCII)
_TRUTH = {"true": True, "false": False}
_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MIRRORED = str.maketrans("<>", "><")
_EXAMPLES = (["a", "b"], {"any": ["a", "b"]}, {"var": "a", "at_least": 3})


class Meanings(NamedTuple):
    """What the names in an expression can stand for, besides flags."""

    vars: Mapping[str, Any]
    items: Collection[str]
    entities: Collection[str]


class _Unspellable(Exception):
    """No condition says this."""


@lru_cache(maxsize=4096)
def is_expression(flag: str) -> bool:
    """Whether a flag's name reads as code."""
    if _TABLE.fullmatch(flag) or _HAS_CALL.search(flag):
        return True
    tree = _parse(flag)
    if tree is None:
        return _SURELY_CODE.search(flag) is not None
    return not isinstance(tree, ast.Constant) or isinstance(tree.value, bool)


def switchable(entities: Iterable[EntityDef]) -> set[str]:
    """The entities whose name, in an expression, stands for their `on`."""
    return {entity.name for entity in entities if isinstance(entity, MapObject)}


def odd_flags(references: Iterable[Reference]) -> list[Reference]:
    """Those that read or set a flag whose name reads as code."""
    return [it for it in references if it.of in ("flag", "flag?") and is_expression(it.name)]


def mistaken_flags(
    references: Iterable[Reference],
    flags_set: Collection[str],
    meanings: Meanings,
    *,
    in_code: bool,
) -> Iterator[Fault]:
    """A fault for each expression that is read as a flag, unless the game has a flag so named."""
    for path, of, name in references:
        if of == "flag?" and name not in flags_set and is_expression(name):
            cause = f"{quoted(name)} is read as the name of one flag, and nothing sets that flag"
            yield Fault(path, cause, _fix(name, meanings, in_code))


def _fix(text: str, meanings: Meanings, in_code: bool) -> str:
    if _TABLE.fullmatch(text):
        return "Write the table with no quotes round it."
    speller = _Speller(meanings)
    try:
        condition = speller.condition(_parse(text))
        as_test(condition)
    except (_Unspellable, OverworldError):
        both, either, test = (_written(form, in_code) for form in _EXAMPLES)
        return f"A condition is data, such as {both}, {either} or {test}."
    fix = f"Write {_written(condition, in_code)}."
    if speller.undeclared:
        fix += f" Declare {' and '.join(map(quoted, speller.undeclared))} in the first map's vars."
    return fix


def _parse(text: str) -> ast.expr | None:
    """The syntax tree, which is never run. Each name or value in it is a constant."""
    if len(text) > _LONGEST:
        return None
    text, words, end = _HAS_CALL.sub(r"has \2", text), [], 0
    for token in _TOKEN.finditer(text):
        words += _operand(text[end : token.start()])
        # Bytes mark text in quotes, which is a value and never a name.
        word = token[2].lower() if token[2] else repr(token[1][1:-1].encode(errors="replace"))
        words.append(_IN_PYTHON.get(word, word))
        end = token.end()
    try:
        tree = ast.parse(" ".join(words + _operand(text[end:])), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return None
    return None if any(isinstance(node, ast.Call | ast.Tuple) for node in ast.walk(tree)) else tree


def _operand(text: str) -> list[str]:
    text = text.strip()
    if dressed := _DRESSED.fullmatch(text):
        text = dressed[1] or dressed[2]
    return [repr(_TRUTH.get(text.lower(), text))] if text else []


class _Speller:
    def __init__(self, meanings: Meanings) -> None:
        self._vars, self._items, self._entities = meanings
        self.undeclared: dict[str, None] = {}

    def condition(self, node: ast.expr | None) -> Any:
        match node:
            case ast.BoolOp(ast.And(), parts):
                return [self.condition(part) for part in parts]
            case ast.BoolOp(ast.Or(), parts):
                return {"any": [self.condition(part) for part in parts]}
            case ast.UnaryOp(ast.Not(), part):
                return _negated(self.condition(part))
            case ast.Compare(left, signs, rest):
                pairs = zip([left, *rest], signs, rest, strict=False)
                tests = [
                    self._comparison(_value(a), _SIGNS[type(s)], _value(b)) for a, s, b in pairs
                ]
                return tests if len(tests) > 1 else tests[0]
            case ast.Constant(bool(truth)):
                return truth
            case ast.Constant(str(name)):
                return self._truth_of(name)
        raise _Unspellable

    def _truth_of(self, name: str) -> Any:
        form, _, rest = name.partition(" ")
        if form in ("has", "on") and rest:
            return {form: rest}
        for form, names in (("var", self._vars), ("has", self._items), ("on", self._entities)):
            if name in names:
                return {form: name}
        owner, _, attribute = name.rpartition(".")
        return {"on": owner} if owner in self._entities and attribute in _ON else name

    def _comparison(self, name: Any, sign: str, value: Any) -> Any:
        if not isinstance(name, str):
            name, sign, value = value, sign.translate(_MIRRORED), name
        if not isinstance(name, str) or _ARITHMETIC.search(name) or value in self._vars:
            raise _Unspellable
        if sign == "!=":
            return _negated(self._comparison(name, "==", value))
        value = value.decode() if isinstance(value, bytes) else value
        if name not in self._vars:
            if isinstance(value, bool) and sign == "==":
                return self._truth_of(name) if value else _negated(self._truth_of(name))
            if name in self._items:
                return _counted(name, sign, value)
            if name in ("hour", "time"):
                return _timed(sign, value)
            if name in ("day", "weekday") and isinstance(value, str) and sign == "==":
                return {"weekday": value}
            if name == "day" or name.startswith(("player.", "world.")):
                # A variable so named would not follow the real thing.
                raise _Unspellable
            self.undeclared[name] = None
        if sign == "==":
            return {"var": name, "is": value}
        if sign in (">=", "<="):
            return {"var": name, "at_least" if sign == ">=" else "at_most": value}
        if isinstance(value, int) and isinstance(self._vars.get(name, 0), int):
            return self._comparison(name, f"{sign}=", value + (1 if sign == ">" else -1))
        return _negated(self._comparison(name, "<=" if sign == ">" else ">=", value))


def _value(node: ast.expr) -> Any:
    if not isinstance(node, ast.Constant):
        raise _Unspellable
    if isinstance(node.value, str) and (number := _NUMBER.fullmatch(node.value)):
        return float(node.value) if number[1] else int(node.value)
    return node.value


def _negated(condition: Any) -> Any:
    if isinstance(condition, dict) and "not" in condition:
        return condition["not"]
    return {"not": condition}


def _counted(item: str, sign: str, count: Any) -> Any:
    if not isinstance(count, int):
        raise _Unspellable
    reached, passed = (
        {"has": item, "count": n} if n != 1 else {"has": item} for n in (count, count + 1)
    )
    exactly = [reached, {"not": passed}] if count else {"not": passed}
    return {
        ">=": reached,
        ">": passed,
        "<": {"not": reached},
        "<=": {"not": passed},
        "==": exactly,
    }[sign]


def _timed(sign: str, moment: Any) -> Any:
    """An hour is the whole of that hour, as `clock.hour` counts."""
    start, end = (f"{moment:02}:00", f"{moment + 1:02}:00") if type(moment) is int else [moment] * 2
    if sign == "==" and start == end:
        raise _Unspellable
    midnight = "00:00"
    spans = {
        ">=": [start, midnight],
        ">": [end, midnight],
        "<": [midnight, start],
        "<=": [midnight, end],
    }
    return {"between": spans.get(sign, [start, end])}


def _written(value: Any, in_code: bool) -> str:
    """In Python or in TOML."""
    if isinstance(value, list):
        return f"[{', '.join(_written(item, in_code) for item in value)}]"
    if isinstance(value, dict):
        entry, table = ('"{}": {}', "{{{}}}") if in_code else ("{} = {}", "{{ {} }}")
        return table.format(
            ", ".join(entry.format(k, _written(v, in_code)) for k, v in value.items())
        )
    return (
        str(value) if in_code and isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
    )
