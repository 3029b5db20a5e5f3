"""What the interactions that hold a conversation share."""

from collections.abc import Mapping

from overworld.core.entity import (
    Interaction,
    Me,
    Scene,
    Script,
    built_in_function,
    compile_script,
)
from overworld.core.schema.fields import Shown
from overworld.core.vocabulary.conditions import Is, Test
from overworld.core.vocabulary.orders import BuiltInCall, Choice, Option, Order, Plan
from overworld.scripts.speech import SayStep

MONEY = "money"


class Service(Interaction):
    """Runs the entity's `talk`, and then pages of dialogue. Each page is built when it is
    reached."""

    def use(self, me: Me, world: Scene) -> None:
        world.run_script([*compile_script(me.definition.talk), go_to_page()], me)

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        """The orders of one page. The first page's name is ""."""
        raise NotImplementedError(f"{type(self).__name__} needs a page(self, me, world, name)")


class Offer(Service):
    """A service that asks before it acts."""

    yes: Shown = "Yes"
    """The answer that accepts."""
    no: Shown = "No"
    """The answer that declines."""

    def ask(
        self,
        question: str,
        then: Plan,
        speaker: str | None = None,
        fill: Mapping[str, object] | None = None,
    ) -> Order:
        answers = Option(self.yes, tuple(then)), Option(self.no)
        return Choice(question, answers, speaker, fill=fill or {})


def go_to_page(page: str = "") -> BuiltInCall:
    return BuiltInCall("service.page", {"name": page})


@built_in_function("service.page")
def _page(me: Me, world: Scene, name: str) -> Plan:
    service = me.definition.interaction if me.exists else None
    return service.page(me, world, name) if isinstance(service, Service) else ()


def line(text: str) -> Script:
    return (SayStep(say=text),)


def has_item(item: str, count: int = 1) -> Test:
    return Is(("has", item), count)
