"""Parameters as Python writes them: no annotations, and `...` for a default that is not plain."""

import inspect
import math
from inspect import Parameter

import overworld as ow

_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_ANY_DEFAULT = "..."


class _Source(str):
    __repr__ = str.__str__


def written(function, *, is_method=False):
    parameters = list(inspect.signature(function).parameters.values())[is_method:]
    return str(inspect.Signature([_bare(parameter) for parameter in parameters]))


def _bare(parameter):
    bare = parameter.replace(annotation=Parameter.empty)
    if bare.default is Parameter.empty:
        return bare
    return bare.replace(default=_Source(_plain(bare.default) or _ANY_DEFAULT))


def _plain(value):
    if type(value) is tuple and all(items := [_plain(item) for item in value]):
        return repr(tuple(map(_Source, items)))
    if isinstance(value, ow.Tiles):
        return f"Tiles({value!r})"
    return repr(value) if value is None or type(value) in (bool, int, float, str) else None


def _parameters(text):
    names = {"Tiles": lambda length: ("tiles", length), "inf": math.inf}
    function = eval(f"lambda {text[1:-1]}: 0", names)
    return inspect.signature(function).parameters


def losses(then, now, is_hook=False):
    """How a call that fitted `then` could fail, or mean something else, under `now`."""
    old, new = _parameters(then), _parameters(now)
    in_order = [parameter for parameter in new.values() if parameter.kind in _POSITIONAL]
    kept = set()
    for place, was in enumerate(old.values()):
        if was.kind in _VARIADIC:
            match = next((each for each in new.values() if each.kind == was.kind), None)
        elif was.kind is Parameter.POSITIONAL_ONLY:
            match = in_order[place] if place < len(in_order) else None
        else:
            match = new.get(was.name)
        if match is None:
            yield f"parameter {was.name} is gone"
            continue
        kept.add(match.name)
        if was.kind in _POSITIONAL and in_order[place : place + 1] != [match]:
            yield f"parameter {was.name} is no longer at position {place + 1}"
        elif match.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"parameter {was.name} can no longer be given by name"
        if was.default is not Parameter.empty and match.default is Parameter.empty:
            yield f"parameter {was.name} is now required"
        elif was.default not in (Parameter.empty, ..., match.default):
            yield f"the default of {was.name} was {was.default!r}, and is {match.default!r}"
    for added in (each for each in new.values() if each.name not in kept):
        if is_hook:
            yield f"parameter {added.name} is new, and a game's override does not take it"
        elif added.default is Parameter.empty and added.kind not in _VARIADIC:
            yield f"parameter {added.name} is new and required"
