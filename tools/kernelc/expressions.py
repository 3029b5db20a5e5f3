"""Translates one Python expression to one C expression of the same value."""

import ast
import builtins
import math
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from types import ModuleType
from typing import Any, NamedTuple

from kernelc.datatypes import BOOL, FLOAT, INT, Array, Scalar, Tuple, Type, Unsupported, is_record

_INT_FUNCTIONS: dict[type, str] = {
    ast.Add: "int_add",
    ast.Sub: "int_subtract",
    ast.Mult: "int_multiply",
    ast.FloorDiv: "int_divide",
    ast.Mod: "int_modulo",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
}
_FLOAT_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_BIT_OPERATORS: dict[type, str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_ROUNDINGS: dict[object, str] = {
    int: "round_to_zero",
    math.floor: "round_down",
    math.ceil: "round_up",
}
_INT_LIMIT = 1 << 63


class Value(NamedTuple):
    code: str
    type: Type
    reads: bool = False
    writes: bool = False
    """Whether working it out reads, or changes, an array's elements."""


class Signature(NamedTuple):
    """A translated kernel, as its callers see it."""

    c: str
    params: tuple[Type, ...]
    result: Type
    writes: bool


def combined(code: str, type_: Type, *parts: Value) -> Value:
    """A value whose parts C works out in a fixed order."""
    return Value(code, type_, any(p.reads for p in parts), any(p.writes for p in parts))


def unordered(code: str, type_: Type, *parts: Value) -> Value:
    """A value whose parts C may work out in any order, which therefore must not matter."""
    if any(p.writes for p in parts) and sum(p.reads or p.writes for p in parts) > 1:
        raise Unsupported(
            "a call that changes an array, beside another use of one. "
            "C leaves their order open, so give the call a statement of its own"
        )
    return combined(code, type_, *parts)


def converted(value: Value, type_: Type) -> Value:
    """An int is not taken for a float: the two differ in Python, as in the sign of -0."""
    if value.type != type_ and (value.type, type_) != (BOOL, INT):
        raise Unsupported(f"{value.type.name} in place of {type_.name}. Convert it")
    return value._replace(type=type_)


def literal(value: Any) -> Value:
    """A subclass is refused: a flag enum's `~`, for one, is not an int's."""
    if type(value) is bool:
        return Value(str(value).lower(), BOOL)
    if type(value) is int and -_INT_LIMIT < value < _INT_LIMIT:
        return Value(f"((int64_t){value}LL)", INT)
    if type(value) is float and math.isfinite(value):
        return Value(f"({value.hex()})", FLOAT)
    raise Unsupported(f"the value {value!r}. Use a plain bool, 64-bit int or finite float")


def binary(operator: ast.operator, left: Value, right: Value) -> Value:
    kind, types = type(operator), {_number(left).type, _number(right).type}
    if kind in _BIT_OPERATORS and FLOAT not in types:
        code = f"({left.code} {_BIT_OPERATORS[kind]} {right.code})"
        return unordered(code, BOOL if types == {BOOL} else INT, left, right)
    if kind in _INT_FUNCTIONS and FLOAT not in types:
        code = f"{_INT_FUNCTIONS[kind]}({left.code}, {right.code}, HERE)"
        return unordered(code, INT, left, right)
    if kind in _FLOAT_OPERATORS:
        code = f"({_as_float(left)} {_FLOAT_OPERATORS[kind]} {_as_float(right)})"
        return unordered(code, FLOAT, left, right)
    if kind is ast.Div:
        code = f"float_divide({_as_float(left)}, {_as_float(right)}, HERE)"
        return unordered(code, FLOAT, left, right)
    raise Unsupported(f"the operator {kind.__name__} on {left.type.name} and {right.type.name}")


def _number(value: Value) -> Value:
    if value.type not in (INT, FLOAT, BOOL):
        raise Unsupported(f"{value.type.name} in place of a number")
    return value


def _as_float(value: Value) -> str:
    return value.code if value.type == FLOAT else f"int_to_float({value.code}, HERE)"


def _compared(symbol: str, left: Value, right: Value) -> Value:
    if FLOAT in (_number(left).type, _number(right).type):
        return unordered(f"({_as_float(left)} {symbol} {_as_float(right)})", BOOL, left, right)
    return unordered(f"({left.code} {symbol} {right.code})", BOOL, left, right)


def _joined(symbol: str, tests: Sequence[Value]) -> Value:
    return combined(f"({f' {symbol} '.join(test.code for test in tests)})", BOOL, *tests)


def _common_type(values: Sequence[Value]) -> Type:
    types = {value.type for value in values}
    if len(types) > 1 and types != {INT, BOOL}:
        names = " and ".join(sorted(type_.name for type_ in types))
        raise Unsupported(f"a choice between {names}. Give both one type")
    return INT if len(types) > 1 else types.pop()


def _chosen(test: Value, yes: Value, no: Value) -> Value:
    type_ = _common_type([yes, no])
    if is_record(type_):
        raise Unsupported("a choice between NamedTuples. Use an `if` statement")
    # An array's code is repeated, for its data and its shape.
    if isinstance(type_, Array) and (test.reads or test.writes):
        raise Unsupported("an array's contents to choose an array. Put the test in a variable")
    return combined(f"({test.code} ? {yes.code} : {no.code})", type_, test, yes, no)


class Expressions:
    """Reads the expressions of one function."""

    def __init__(
        self,
        variables: Mapping[str, Type | None],
        namespace: Mapping[str, Any],
        signature_of: Callable[[Any], Signature],
        declare: Callable[[Type], Type],
    ) -> None:
        """A variable has no type until it has been assigned. `declare` is told of new types."""
        self._variables, self._namespace = variables, namespace
        self._signature_of, self._declare = signature_of, declare

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return literal(node.value)
            case ast.Name(id=name) if name in self._variables:
                if (type_ := self._variables[name]) is None:
                    raise Unsupported(f"{name} before its first assignment")
                return Value(f"(*v_{name})" if is_record(type_) else f"v_{name}", type_)
            case ast.Name() | ast.Attribute() if self.is_global(node):
                return literal(self.global_value(node))
            case ast.Attribute():
                return self._field(self.value(node.value), node.attr)
            case ast.Subscript():
                return self._subscript(node)
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BinOp():
                return binary(node.op, self.value(node.left), self.value(node.right))
            case ast.BoolOp():
                if any(self.value(part).type != BOOL for part in node.values):
                    raise Unsupported("`and` or `or` as a value, on numbers. Put it in bool()")
                return self.test(node)
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return _chosen(self.test(node.test), self.value(node.body), self.value(node.orelse))
            case ast.Tuple():
                items = [_number(self.value(item)) for item in node.elts]
                type_ = self._declare(Tuple(tuple(item.type for item in items)))
                code = f"(({type_.c}){{{', '.join(item.code for item in items)}}})"
                return unordered(code, type_, *items)
            case ast.Call(keywords=[]):
                return self._call(self.global_value(node.func), node.args)
        raise Unsupported(f"`{ast.unparse(node)}`")

    def test(self, node: ast.expr) -> Value:
        """Its truth."""
        if isinstance(node, ast.BoolOp):
            symbol = "&&" if isinstance(node.op, ast.And) else "||"
            return _joined(symbol, [self.test(part) for part in node.values])
        value = _number(self.value(node))
        return value if value.type == BOOL else combined(f"({value.code} != 0)", BOOL, value)

    def is_global(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return self.is_global(node.value)
        return isinstance(node, ast.Name) and node.id not in self._variables

    def global_value(self, node: ast.expr) -> Any:
        """A module's constant or function, as it is now."""
        if isinstance(node, ast.Name) and self.is_global(node):
            for names in (self._namespace, vars(builtins)):
                if node.id in names:
                    return names[node.id]
        elif isinstance(node, ast.Attribute) and self.is_global(node):
            owner = self.global_value(node.value)
            if isinstance(owner, ModuleType) and hasattr(owner, node.attr):
                return getattr(owner, node.attr)
        raise Unsupported(f"`{ast.unparse(node)}`, which is no name in a module")

    def element(self, node: ast.Subscript) -> Value:
        """An array's element, as something that can be assigned to. Only its indices count as
        reading."""
        array = self.value(node.value)
        nodes = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if not isinstance(array.type, Array) or len(nodes) != array.type.dimensions:
            raise Unsupported(f"`{ast.unparse(node)}`. Give an array one index for each axis")
        indices = [self._index(index) for index in nodes]
        places = [
            f"array_index({index.code}, {array.code}.shape[{axis}], HERE)"
            for axis, index in enumerate(indices)
        ]
        # In this form, compilers keep a column's address across a loop.
        start = "".join(f" + {line} * {array.code}.shape[1]" for line in places[:-1])
        return unordered(f"({array.code}.data{start})[{places[-1]}]", array.type.element, *indices)

    def _index(self, node: ast.expr) -> Value:
        index = self.value(node)
        if index.type != INT or index.writes:
            raise Unsupported(f"the index `{ast.unparse(node)}`. Use an int that changes nothing")
        return index

    def _field(self, record: Value, name: str) -> Value:
        if not isinstance(record.type, Tuple) or name not in record.type.fields:
            raise Unsupported(f"the attribute {name} of {record.type.name}")
        index = record.type.fields.index(name)
        return Value(f"{record.code}._{index}", record.type.items[index])

    def _subscript(self, node: ast.Subscript) -> Value:
        if self.is_global(node.value):
            return self._lookup(self.global_value(node.value), self._index(node.slice))
        place = node.slice.value if isinstance(node.slice, ast.Constant) else None
        if isinstance(node.value, ast.Attribute) and node.value.attr == "shape":
            array = self.value(node.value.value)
            axes = array.type.dimensions if isinstance(array.type, Array) else 0
            if type(place) is int and place < axes:
                return Value(f"{array.code}.shape[{place}]", INT)
        whole = self.value(node.value)
        if not isinstance(whole.type, Tuple):
            return self.element(node)._replace(reads=True)
        if type(place) is not int or place >= len(whole.type.items):
            raise Unsupported(f"`{ast.unparse(node)}`. Index a tuple by a plain number within it")
        return combined(f"{whole.code}._{place}", whole.type.items[place], whole)

    def _lookup(self, table: Any, index: Value) -> Value:
        if not isinstance(table, tuple) or not table:
            raise Unsupported(f"indexing a global {type(table).__name__}. Make it a tuple")
        items = [literal(item) for item in table]
        type_ = _common_type(items)
        # Static, as a compound literal would be built on the stack at every use.
        values = ", ".join(item.code for item in items)
        array = f"({{static const {type_.c} table[] = {{{values}}}; table;}})"
        return combined(f"{array}[array_index({index.code}, {len(items)}, HERE)]", type_, index)

    def _unary(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            test = self.test(node.operand)
            return test._replace(code=f"(!{test.code})")
        value = self.value(node.operand)
        if isinstance(node.op, ast.USub) and value.type == FLOAT:
            return value._replace(code=f"(-{value.code})")
        if isinstance(node.op, ast.USub) and value.type == INT:
            return binary(ast.Sub(), literal(0), value)
        if isinstance(node.op, ast.Invert) and value.type == INT:
            return value._replace(code=f"(~{value.code})")
        raise Unsupported(f"the operator {type(node.op).__name__} on {value.type.name}")

    def _comparison(self, node: ast.Compare) -> Value:
        match node.ops, node.comparators:
            case [ast.In() | ast.NotIn() as operator], [ast.Tuple(elts=[_, *_] as options)]:
                values = _repeatable([self.value(part) for part in (node.left, *options)])
                if any(value.type == FLOAT for value in values):
                    raise Unsupported("`in` on floats, which finds a NaN by identity. Use ==")
                found = _joined("||", [_compared("==", values[0], other) for other in values[1:]])
                is_negated = isinstance(operator, ast.NotIn)
                return found._replace(code=f"(!{found.code})") if is_negated else found
        if any(type(operator) not in _COMPARISONS for operator in node.ops):
            raise Unsupported(f"`{ast.unparse(node)}`")
        values = [self.value(part) for part in (node.left, *node.comparators)]
        _repeatable(values[1:-1])
        pairs = zip(node.ops, pairwise(values), strict=True)
        return _joined("&&", [_compared(_COMPARISONS[type(op)], *pair) for op, pair in pairs])

    def _call(self, function: Any, nodes: list[ast.expr]) -> Value:
        if function is bool and len(nodes) == 1:
            return self.test(nodes[0])
        arguments = [self.value(node) for node in nodes]
        if function in (min, max) and len(arguments) > 1:
            type_ = _common_type([_number(argument) for argument in arguments])
            name = f"{'float' if type_ == FLOAT else 'int'}_{function.__name__}"
            code = reduce(lambda a, b: f"{name}({a}, {b})", (a.code for a in arguments))
            return unordered(code, type_, *arguments)
        if len(arguments) == 1 and (result := _builtin(function, arguments[0])):
            return result
        callee = self._signature_of(function)
        if len(arguments) != len(callee.params):
            raise Unsupported(f"{len(arguments)} arguments in place of {len(callee.params)}")
        codes = [
            "&" * is_record(type_) + converted(argument, type_).code
            for argument, type_ in zip(arguments, callee.params, strict=True)
        ]
        call = unordered(f"{callee.c}({', '.join(codes)})", callee.result, *arguments)
        reads = call.reads or any(not isinstance(type_, Scalar) for type_ in callee.params)
        return call._replace(reads=reads, writes=call.writes or callee.writes)


def _repeatable(values: list[Value]) -> list[Value]:
    if any(value.writes for value in values):
        raise Unsupported("a call that changes an array, inside a chain of comparisons")
    return values


def _builtin(function: Any, value: Value) -> Value | None:
    if function is len and isinstance(value.type, Array):
        return Value(f"{value.code}.shape[0]", INT)
    if function is float:
        return combined(_as_float(_number(value)), FLOAT, value)
    if function is math.sqrt:
        return combined(f"square_root({_as_float(_number(value))}, HERE)", FLOAT, value)
    if function is abs and value.type in (INT, FLOAT):
        return value._replace(code=f"{value.type.name}_abs({value.code}, HERE)")
    if function in _ROUNDINGS and _number(value).type == FLOAT:
        return combined(f"{_ROUNDINGS[function]}({value.code}, HERE)", INT, value)
    return combined(f"((int64_t){value.code})", INT, value) if function in _ROUNDINGS else None
