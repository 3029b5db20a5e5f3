"""Interactions that only run a script."""

from overworld.core.entity import EntityOptions, Interaction, Me, Scene, compile_script, register
from overworld.core.schema.fields import ScriptName
from overworld.core.vocabulary.orders import Run


@register("none")
class Nothing(Interaction):
    """The interact key ignores the entity, even if its kind has a `talk`."""

    def offered(self, owner: EntityOptions) -> bool:
        return False

    def use(self, me: Me, world: Scene) -> None:
        """A hit that counts as interacting does nothing either."""


@register("talk")
class Talk(Interaction):
    """Runs the entity's `talk`."""

    def offered(self, owner: EntityOptions) -> bool:
        return bool(owner.talk)

    def use(self, me: Me, world: Scene) -> None:
        world.run_script(me.definition.talk, me)


@register("check")
class Check(Talk):
    """Runs the entity's `talk`, under the prompt for looking at a thing."""

    prompt: str | None = "check"


@register("remark", "TalkReturnToOriginalFlip")
class Remark(Talk):
    """Runs the entity's `talk`, with no prompt and without turning to the player."""

    prompt: str | None = None
    turns: bool = False


@register("event")
class StartEvent(Interaction):
    """Runs the entity's `talk`, and then a named or numbered script."""

    prompt: str | None = "check"
    script: ScriptName | None = None
    """The script to run after `talk`."""

    def offered(self, owner: EntityOptions) -> bool:
        return self.script is not None or bool(owner.talk)

    def use(self, me: Me, world: Scene) -> None:
        named = () if self.script is None else (Run(self.script),)
        world.run_script([*compile_script(me.definition.talk), *named], me)
