"""Steps that speak."""

from overworld.core.entity import Script, Step, compile_script, register
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import ScriptName
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.orders import BuiltInCall, Choice, Option, Plan, Run, Say


class Answer(Definition):
    """One of the choices under a line."""

    shorthand = "text"

    text: str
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

    say: str
    """The line."""
    speaker: str | None = None
    """Who says it, if not the script's owner."""
    choices: tuple[Answer, ...] = ()
    """Answers for the player to pick from."""

    def orders(self) -> Plan:
        if not self.choices:
            return [Say(self.say, self.speaker)]
        return [Choice(self.say, tuple(answer.option() for answer in self.choices), self.speaker)]


def tattling(text: str) -> Plan:
    """The player reads out what it knows of an entity."""
    begin, end = (
        BuiltInCall("state.set", {"state": "tattling", "value": on}) for on in (True, False)
    )
    return [begin, Say(text), end]
