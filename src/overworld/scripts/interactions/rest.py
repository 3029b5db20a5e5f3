"""Places to save the game and to be healed."""

from overworld.core.entity import Me, Scene, Script, built_in_function, compile_script, register
from overworld.core.entity.attacks import heal
from overworld.core.schema.fields import Count, ItemName, Point, Shown
from overworld.core.vocabulary.events import Healed, SaveRequested
from overworld.core.vocabulary.orders import BuiltInCall, If, Plan
from overworld.scripts.interactions.service import MONEY, Offer, go_to_page, has_item, line
from overworld.scripts.inventory import gain_order


@register("save", "SavePoint")
class Save(Offer):
    """Offers to save. The game does so on `save_requested`, when the conversation is over."""

    question: Shown = "Save the game?"
    """The question to ask."""
    resume_at: Point | None = None
    """Where a game saved here resumes. Left out, it is where the player stands."""

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        if not name:
            return [self.ask(self.question, [go_to_page("save")])]
        at = self.resume_at or world.player.pos
        z = world.player.z if self.resume_at is None else world.terrain_at(at)[1]
        world.emit(SaveRequested(me.name, world.frame, at, z))
        return ()


@register("heal", "VenusHeal")
class Heal(Offer):
    """Offers to heal the player, which the game does on `healed`."""

    question: Shown = "Rest a while?"
    """The question to ask. `{price}` and `{currency}` are filled in."""
    price: Count = 0
    """The cost of healing."""
    currency: ItemName = MONEY
    """The item to pay with."""
    then: Script = ()
    """The steps after healing."""
    cannot_afford: Script = line("You cannot afford that.")
    """The steps for a player who has too little."""

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        cure = (
            gain_order(self.currency, -self.price),
            BuiltInCall("heal.cure"),
            *compile_script(self.then),
        )
        paying = If(has_item(self.currency, self.price), cure, compile_script(self.cannot_afford))
        fill = {"price": self.price, "currency": self.currency}
        return [self.ask(self.question, [paying], fill=fill)]


@built_in_function("heal.cure")
def _cure(me: Me, world: Scene) -> None:
    heal(world.player)
    world.emit(Healed(me.name, world.frame))
