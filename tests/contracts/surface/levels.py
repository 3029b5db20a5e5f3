"""Level keys, types, presets and values, as `overworld schema json` gives them.

A table is named for the first path that reaches it, since the schema's titles are class names.
Each of its keys has a list of the forms that it accepts:

    number, 'left'    a sort of value, or one value
    = 1.0             the default
    @level.camera     a table
    []X, {}X          a list of X, or a table of X under the author's own keys

In a family, `<wander>` is a type, a preset or a verb. The keys that all its members have alike are
listed once, with the family, and each member names the family under `...`.
"""

import json
from collections import deque

from contracts.surface.commands import output_of

ROOT = "level"
SHARED = "..."


def schema():
    return json.loads(output_of("overworld", "schema", "json"))


def record():
    return tables_in(schema())


def tables_in(schema):
    return _Reader(schema).tables


class _Reader:
    def __init__(self, schema):
        self._definitions = schema["definitions"]
        self._paths = {id(schema): ROOT}
        self._waiting = deque([(ROOT, schema)])
        self.tables = {}
        while self._waiting:
            path, table = self._waiting.popleft()
            self.tables[path] = self._keys(path, table)
        for path in self.tables:
            self._share(path)
        self.tables = dict(sorted(self.tables.items()))

    def _keys(self, path, table):
        properties = table.get("properties", {})
        keys = {}
        for case in table.get("allOf", ()):
            names = _chosen_by(case["if"])
            for name in names:
                keys[f"<{name}>"] = self._forms(case["then"], f"{path}<{names[0]}>")
        # A family lists its names above, so its members' `type` would only repeat them.
        is_family = bool(keys) or path.endswith(">")
        for key, value in properties.items():
            if not (is_family and key == "type" and "enum" in value):
                keys[key] = self._forms(value, f"{path}.{key}")
        return keys

    def _forms(self, value, path):
        return list(dict.fromkeys(self._each_form(value, path)))

    def _each_form(self, value, path):
        if "$ref" in value:
            value = self._definitions[value["$ref"].rpartition("/")[2]]
        entries = value.get("additionalProperties")
        if isinstance(entries, dict):
            yield from (f"{{}}{form}" for form in self._each_form(entries, path))
        elif value.get("type") == "object":
            if id(value) not in self._paths:
                self._paths[id(value)] = path
                self._waiting.append((path, value))
            yield f"@{self._paths[id(value)]}"
        else:
            yield from list(self._alternatives(value, path)) or ["anything"]
        if "default" in value:
            yield f"= {json.dumps(value['default'])}"

    def _alternatives(self, value, path):
        sorts = value.get("type", [])
        yield from (s for s in ([sorts] if isinstance(sorts, str) else sorts) if s != "array")
        yield from map(repr, [value["const"]] if "const" in value else value.get("enum", ()))
        # A list of its own kind, as a condition is, has no end to walk to.
        if "items" in value and "array" in sorts and isinstance(sorts, list):
            yield "array"
        elif "items" in value:
            yield from (f"[]{form}" for form in self._each_form(value["items"], path))
        branches = [value["then"] or value["if"], value["else"]] if "if" in value else []
        for branch in (*branches, *value.get("anyOf", ()), *value.get("allOf", ())):
            yield from self._each_form(branch, path)

    def _share(self, path):
        family = self.tables[path]
        names = {forms[0][1:] for key, forms in family.items() if key.startswith("<")}
        members = [self.tables[name] for name in sorted(names)]
        if len(members) < 2:
            return
        for key, forms in list(members[0].items()):
            if all(member.get(key) == forms for member in members):
                family[key] = forms
                for member in members:
                    del member[key]
        for member in members:
            member[SHARED] = path


def _chosen_by(test):
    """The names that pick one case of a family: values of `type`, or else a step's verb."""
    return test.get("properties", {}).get("type", {}).get("enum") or test.get("required", [])


def losses(released, today):
    waiting, seen = deque([(ROOT, ROOT)]), set()
    while waiting:
        then, now = pair = waiting.popleft()
        if pair in seen:
            continue
        seen.add(pair)
        keys = _all_keys(today, now)
        for key, forms in _all_keys(released, then).items():
            if key not in keys:
                yield f"{then}: {key} is gone"
                continue
            for form in forms:
                within, is_table, table = form.partition("@")
                others = [f.partition("@")[2] for f in keys[key] if f.startswith(f"{within}@")]
                if is_table and others:
                    wanted = released[table].keys()
                    waiting.append((table, max(others, key=lambda t: len(wanted & today[t]))))
                elif not _accepts(keys[key], form):
                    yield f"{then}: {key} has lost: {form}"


def _all_keys(tables, path):
    """A family's members, or a table's keys with those that its family lists for it."""
    keys = dict(tables[path])
    if members := {key: forms for key, forms in keys.items() if key.startswith("<")}:
        return members
    family = tables.get(keys.pop(SHARED, None), {})
    return {key: forms for key, forms in family.items() if not key.startswith("<")} | keys


def _accepts(forms, form):
    """Whether a form is among some, or a wider one is."""
    bare = form.lstrip("[]{}")
    if bare.startswith("= "):
        return any(f[:2] == "= " and json.loads(f[2:]) == json.loads(bare[2:]) for f in forms)
    wider = {"integer": "number", "False": "boolean"}.get(bare, bare)
    wider = "string" if bare.startswith("'") else wider
    within = form.removesuffix(bare)
    return not {form, within + wider, f"{within}anything", "anything"}.isdisjoint(forms)
