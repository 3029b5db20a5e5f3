"""Translates kernels, statement by statement, each after those that it calls."""

import ast
import inspect
import re
import textwrap
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kernelc.datatypes import FLOAT, INT, NONE, Array, Tuple, Type, Unsupported, is_record, type_of
from kernelc.expressions import Expressions, Signature, Value, binary, converted, literal

DISCARD = "_"


class TranslationError(Exception):
    """Names the file and the line."""


class Program:
    """The C of some kernels, and of all that they call."""

    def __init__(self) -> None:
        self.types: dict[str, str] = {}
        """Declarations by name, each after those that it needs."""
        self.functions: list[str] = []
        self._signatures: dict[Any, Signature | None] = {}

    def declare(self, type_: Type) -> Type:
        for item in type_.items if isinstance(type_, Tuple) else ():
            self.declare(item)
        if isinstance(type_, Array | Tuple):
            self.types.setdefault(type_.c, type_.declaration())
        return type_

    def signature_of(self, function: Any) -> Signature:
        """Translate a kernel, unless that has been done."""
        function = getattr(function, "uncompiled", function)
        name = getattr(function, "__name__", repr(function))
        if not inspect.isfunction(function) or not hasattr(function, "kernel_options"):
            raise Unsupported(f"this call of {name}, which is no kernel")
        if function not in self._signatures:
            self._signatures[function] = None
            writer = _FunctionWriter(self, function)
            self.functions.append(writer.write())
            self._signatures[function] = writer.signature
        if (signature := self._signatures[function]) is None:
            raise Unsupported(f"recursion, as in this call of {name}")
        return signature


class _FunctionWriter:
    def __init__(self, program: Program, function: Any) -> None:
        self._program, self._function = program, function
        self._file = Path(inspect.getfile(function))
        source, first_line = inspect.getsourcelines(function)
        tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(source))), first_line - 1)
        self._node = typing.cast(ast.FunctionDef, tree.body[0])
        self._variables: dict[str, Type | None] = dict.fromkeys(function.__code__.co_varnames)
        self._expressions = Expressions(
            self._variables, function.__globals__, program.signature_of, program.declare
        )
        self._lines: list[str] = []
        self._line = self._node.lineno
        self._temporaries = 0
        self._writes = False
        self._result: Type = NONE
        self.signature: Signature

    def write(self) -> str:
        with self._at(self._node):
            params = self._read_signature()
            self._block(self._node.body[ast.get_docstring(self._node) is not None :])
            if self._result != NONE and _can_end(self._node.body):
                raise Unsupported("a function that can end without returning its value")
        name = re.sub(r"\W", "_", f"{self._function.__module__}.{self._function.__qualname__}")
        self.signature = Signature(name, tuple(params.values()), self._result, self._writes)
        declared = ", ".join(
            f"const {type_.c} *restrict v_{name}" if is_record(type_) else f"{type_.c} v_{name}"
            for name, type_ in params.items()
        )
        variables = [
            f"{type_.c} v_{name} = {{0}};"
            for name, type_ in self._variables.items()
            if type_ and name not in params
        ]
        storage = "INLINE" if self._function.kernel_options.inline else "static"
        head = f"{storage} {self._result.c} {name}({declared or 'void'}) {{"
        return "\n".join([head, *variables, *self._lines, "}"])

    def _read_signature(self) -> dict[str, Type]:
        hints = typing.get_type_hints(self._function, include_extras=True)
        params = inspect.signature(self._function).parameters
        if self._function.__closure__:
            raise Unsupported("a closure")
        if {*params, "return"} != set(hints):
            raise Unsupported("a function without all its annotations")
        if any(
            p.default is not p.empty or p.kind > p.POSITIONAL_OR_KEYWORD for p in params.values()
        ):
            raise Unsupported("defaults, keywords or * among the parameters")
        # The hints are not in the parameters' order when there is a `/`.
        types = {name: self._program.declare(type_of(hints[name])) for name in params}
        self._result = self._program.declare(type_of(hints["return"]))
        if isinstance(self._result, Array) or is_record(self._result):
            raise Unsupported("returning an array or a NamedTuple")
        self._variables.update({name: types[name] for name in types if name != DISCARD})
        return types

    @contextmanager
    def _at(self, node: ast.stmt) -> Iterator[None]:
        self._line = node.lineno
        try:
            yield
        except Unsupported as error:
            message = f"{self._file}:{node.lineno}: a kernel cannot use {error}."
            raise TranslationError(message) from None

    def _emit(self, code: str, *values: Value) -> None:
        self._writes |= any(value.writes for value in values)
        # Debuggers, profilers and the checked build then name the Python line.
        self._lines += [f'#line {self._line} "{self._file.name}"', code]

    def _block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            with self._at(statement):
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign():
                value = self._evaluated(node.value)
                for target in node.targets:
                    self._assign(target, value)
            case ast.AugAssign():
                old, operand = self._expressions.value(node.target), self._value(node.value)
                self._assign(node.target, self._held(binary(node.op, old, operand)))
            case ast.Expr(value=ast.Call() as call):
                value = self._value(call)
                self._emit(f"{value.code};", value)
            case ast.Return(value=None) if self._result == NONE:
                self._emit("return;")
            case ast.Return(value=ast.expr() as result):
                value = converted(self._evaluated(result), self._result)
                self._emit(f"return {value.code};")
            case ast.If():
                self._branch("if", node.test, node.body)
                if node.orelse:
                    self._lines.append("else {")
                    self._block(node.orelse)
                    self._lines.append("}")
            case ast.While(orelse=[]):
                self._branch("while", node.test, node.body)
            case ast.For(orelse=[], iter=ast.Call(keywords=[], args=[_, *_] as bounds) as call):
                if self._expressions.global_value(call.func) is not range or len(bounds) > 3:
                    raise Unsupported("a loop over anything but a range")
                self._loop(node, [self._held(converted(self._value(b), INT)) for b in bounds])
            case ast.Break() | ast.Continue():
                self._emit(f"{ast.unparse(node)};")
            case ast.Pass():
                pass
            case _:
                raise Unsupported(f"`{ast.unparse(node).splitlines()[0]}`")

    def _value(self, node: ast.expr) -> Value:
        return self._expressions.value(node)

    def _held(self, value: Value) -> Value:
        """Work a value out now, into a variable of its own."""
        if value.type == NONE or is_record(value.type):
            raise Unsupported("None or a NamedTuple as a value")
        self._temporaries += 1
        self._emit(f"{value.type.c} t{self._temporaries} = {value.code};", value)
        return Value(f"t{self._temporaries}", value.type)

    def _evaluated(self, node: ast.expr) -> Value:
        """Like `_held`, and a tuple's items are worked out from left to right."""
        if not isinstance(node, ast.Tuple):
            return self._held(self._value(node))
        items = [self._held(self._value(item)) for item in node.elts]
        if any(isinstance(item.type, Tuple) for item in items):
            raise Unsupported("a tuple inside a tuple")
        type_ = self._program.declare(Tuple(tuple(item.type for item in items)))
        return self._held(Value(f"{{{', '.join(item.code for item in items)}}}", type_))

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                if name != DISCARD:
                    type_ = self._variables[name] = self._variables[name] or value.type
                    self._emit(f"v_{name} = {converted(value, type_).code};")
            case ast.Subscript():
                element = self._expressions.element(target)
                # Storing an int in an array of floats converts it in Python too.
                if (element.type, value.type) != (FLOAT, INT):
                    value = converted(value, element.type)
                self._emit(f"STORE({element.code}, {value.code});", value._replace(writes=True))
            case ast.Tuple(elts=targets) if isinstance(value.type, Tuple):
                if len(targets) != len(value.type.items):
                    raise Unsupported(f"{len(targets)} names for {len(value.type.items)} values")
                for index, type_ in enumerate(value.type.items):
                    self._assign(targets[index], Value(f"{value.code}._{index}", type_))
            case _:
                raise Unsupported(f"assigning {value.type.name} to `{ast.unparse(target)}`")

    def _branch(self, keyword: str, condition: ast.expr, body: list[ast.stmt]) -> None:
        test = self._expressions.test(condition)
        self._emit(f"{keyword} ({test.code}) {{", test)
        self._block(body)
        self._lines.append("}")

    def _loop(self, node: ast.For, bounds: list[Value]) -> None:
        """The counter is hidden, as assigning to a loop's variable does not steer a Python loop."""
        if len(bounds) == 1:
            bounds.insert(0, self._held(literal(0)))
        counter, stop, step = (bound.code for bound in [*bounds, literal(1)][:3])
        self._emit(f"for (; in_range({counter}, {stop}, {step}, HERE); {counter} += {step}) {{")
        self._assign(node.target, bounds[0])
        self._block(node.body)
        self._lines.append("}")


def _can_end(block: list[ast.stmt]) -> bool:
    """Whether running a block may get past its last statement."""
    match block[-1]:
        case ast.Return():
            return False
        case ast.If(body=body, orelse=[_, *_] as otherwise):
            return _can_end(body) or _can_end(otherwise)
        case ast.While(test=ast.Constant(value=True)) as loop:
            return any(isinstance(node, ast.Break) for node in ast.walk(loop))
    return True
