"""Commands, arguments and options, as `--help` gives them."""

import os
import re
import subprocess
import sys

_CHOICES = re.compile(r"[a-z]+(?:\|[a-z]+)+")
_DEFAULT = re.compile(r"\[default: ([^\s;,\]]+)[;,\]]")


def output_of(module, *arguments):
    command = [sys.executable, "-m", module, *arguments]
    environment = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.check_output(command, encoding="utf-8", env=environment)


def record():
    """By command, each argument and each spelling of an option, with what is known of it."""
    top = output_of("overworld", "--help")
    commands = {"overworld": parameters_in(top)}
    for name, _ in _entries(top, "Commands"):
        commands[f"overworld {name}"] = parameters_in(output_of("overworld", name, "--help"))
    examples = parameters_in(output_of("overworld.examples", "--help"))
    listed = re.findall(r"^(\w+)  ", output_of("overworld.examples"), re.MULTILINE)
    examples["argument 1"] += [f"accepts {name}" for name in listed]
    return commands | {"python -m overworld.examples": examples}


def parameters_in(text):
    parameters = {}
    for place, (head, about) in enumerate(_entries(text, "Arguments"), 1):
        parameters[f"argument {place}"] = _traits(head, about)
    for head, about in _entries(text, "Options"):
        words = head.replace(",", " ").split()
        spellings = [word for word in words if word.startswith("-")]
        sort = "flag" if spellings == words else "takes a value"
        parameters |= {spelling: [sort, *_traits(head, about)] for spelling in spellings}
    return parameters


def _entries(text, heading):
    """The name and the description of each entry under a heading."""
    section = text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    for entry in re.split(r"\n(?=  \S)", section) if section else ():
        head, *about = re.split(r"\s{2,}", entry.strip())
        yield head, " ".join(about)


def _traits(head, about):
    traits = [] if "required]" in about else ["optional"]
    if "..." in head or "Repeatable" in about:
        traits.append("repeatable")
    if choices := _CHOICES.search(head):
        traits += [f"accepts {choice}" for choice in choices[0].split("|")]
    return traits + [f"default {value}" for value in _DEFAULT.findall(about)]


def losses(released, today):
    for command, parameters in released.items():
        if command not in today:
            yield f"{command} is gone"
            continue
        for name, traits in parameters.items():
            if name not in today[command]:
                yield f"{command}: {name} is gone"
                continue
            for trait in traits:
                if trait not in today[command][name]:
                    yield f"{command}: {name} has lost: {trait}"
        for name, traits in today[command].items():
            if name not in parameters and "optional" not in traits:
                yield f"{command}: {name} is new and required"
