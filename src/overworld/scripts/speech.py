"""Steps that speak."""

from typing import Any

import msgspec

from overworld.core.entity import Script, Step, compile_script, register
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import ScriptName, Shown
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.orders import BuiltInCall, Choice, Option, Plan, Run, Say


class Answer(Definition):
    """One of the choices under a line."""

    shorthand = "text"

    text: Shown
    """What the player picks."""
    when: Condition = ALWAYS
    """The answer is offered only while this holds."""
    then: Script = ()
    """The steps to run when the answer is picked."""
    run: ScriptName | None = None
    """A script to run after those steps."""

    def option(self) -> Option:
        named = () if self.run is None else (Run(self.run),)
        return Option(self.text, (*compile_script(self.then), *named), self.when)


@register("say")
class SayStep(Step):
    """Shows a line, and waits for the player."""

    say: Shown
    """The line. A variable's name in braces is filled in."""
    speaker: str | None = None
    """Who says it, if not the script's owner."""
    choices: tuple[Answer, ...] = ()
    """Answers for the player to pick from."""
    wait: bool = True
    """With `false`, the line is a passing remark: it sends `said`, and holds nobody."""
    props: dict[str, Any] = msgspec.field(default_factory=dict)
    """The game's own data about the line, such as a portrait."""

    def check(self) -> None:
        if self.choices and not self.wait:
            raise Invalid("a passing remark cannot be answered", "Remove wait or choices.", "wait")

    def orders(self) -> Plan:
        if not self.choices:
            return [Say(self.say, self.speaker, self.wait, self.props)]
        options = tuple(answer.option() for answer in self.choices)
        return [Choice(self.say, options, self.speaker, self.props)]


def tattling(text: str) -> Plan:
    """The player reads out what it knows of an entity."""
    begin, end = (
        BuiltInCall("state.set", {"state": "tattling", "value": on}) for on in (True, False)
    )
    return [begin, Say(text), end]
