"""Boards that hand out quests."""

from overworld.core.entity import Me, Scene, Script, compile_script, register
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import EntityName, Shown
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.orders import Choice, Option, Plan, SetFlag
from overworld.scripts.interactions.service import Offer, go_to_page, line


class Quest(Definition):
    """A notice on a board. Taking it sets the flag `quest:NAME`."""

    shorthand = "name"

    name: Shown
    """The quest's name, as the board lists it."""
    text: Shown | None = None
    """The question to ask before the quest is taken. Left out, it is taken at once."""
    when: Condition = ALWAYS
    """The quest is posted only while this holds."""
    then: Script = ()
    """The steps to run after the quest is taken."""

    @property
    def flag(self) -> str:
        return f"quest:{self.name}"

    def _flag_set(self) -> str:
        return self.flag


@register("quest_board")
class QuestBoard(Offer):
    """Lists the quests that are posted and not yet taken."""

    prompt: str | None = "check"
    quests: tuple[Quest, ...] = ()
    """The notices."""
    question: Shown = "Which quest?"
    """The line over the list."""
    leave: Shown = "Leave"
    """The last answer in the list."""
    accepted: Script = ()
    """The steps after any quest is taken."""
    empty: Script = line("Nothing is posted.")
    """The steps for when there is none to take."""
    open_when: Condition = ALWAYS
    """The board can be read only while this holds."""
    attendant: EntityName | None = None
    """The entity that the player uses instead while the board is shut. Left out, it is empty."""

    def use(self, me: Me, world: Scene) -> None:
        name = None if world.holds(self.open_when) else self.attendant
        # Two shut boards could send the player back and forth without end.
        if name and name in world and type(world[name].definition.interaction) is not type(self):
            world.interact(name)
        else:
            super().use(me, world)

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        posted = [
            Option(quest.name, (*self._taking(quest), go_to_page("again")))
            for quest in self.quests
            if world.holds([self.open_when, quest.when, {"not": quest.flag}])
        ]
        if not posted:
            return () if name else compile_script(self.empty)
        return [Choice(self.question, (*posted, Option(self.leave)))]

    def _taking(self, quest: Quest) -> Plan:
        taken: Plan = [
            SetFlag(quest.flag),
            *compile_script(self.accepted),
            *compile_script(quest.then),
        ]
        return taken if quest.text is None else [self.ask(quest.text, taken)]
