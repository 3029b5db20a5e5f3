"""Steps that steer minds, change options, and hurt or heal."""

from typing import Annotated, Any

from msgspec.structs import asdict

from overworld.core import limits, shapes
from overworld.core.entity import Me, Scene, Step, built_in_function, register
from overworld.core.entity.attacks import heal
from overworld.core.geometry.units import WRITTEN_IN
from overworld.core.schema.fields import EntityName, Factor, Place
from overworld.core.shapes import Reading
from overworld.core.vocabulary.orders import BuiltInCall, Plan
from overworld.scripts.targets import (
    NameOrOwner,
    SavedPlace,
    resolve_entity,
    resolve_place,
    saved_place,
)


@register("investigate")
class InvestigateStep(Step):
    """Sends minds to look at a place."""

    investigate: Place
    """A point, or the entity that stands there."""
    who: tuple[NameOrOwner, ...] = (True,)
    """A character with a mind, or several. Left out, it is the script's owner."""

    def orders(self) -> Plan:
        at = saved_place(self.investigate)
        return [BuiltInCall("step.investigate", {"who": who, "at": at}) for who in self.who]


@built_in_function("step.investigate")
def _investigate(owner: Me | None, world: Scene, who: str | bool, at: SavedPlace) -> None:
    if (entity := resolve_entity(who, owner, world)) and (point := resolve_place(at, world)):
        entity.investigate(point)


@register("alert_to")
class AlertToStep(Step):
    """Sets minds on someone, seen or not."""

    alert_to: EntityName
    """The target."""
    who: tuple[NameOrOwner, ...] = (True,)
    """A character with a mind, or several. Left out, it is the script's owner."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.alert_to", {"who": who, "to": self.alert_to}) for who in self.who]


@built_in_function("step.alert_to")
def _alert_to(owner: Me | None, world: Scene, who: str | bool, to: str) -> None:
    entity, target = resolve_entity(who, owner, world), resolve_entity(to, owner, world)
    if entity and target and target is not entity and "dead" not in target.states:
        entity.alert_to(target)


@register("calm")
class CalmStep(Step):
    """Has minds forget their targets and their suspicion."""

    calm: tuple[NameOrOwner, ...]
    """A character with a mind, or several."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.calm", {"who": who}) for who in self.calm]


@built_in_function("step.calm")
def _calm(owner: Me | None, world: Scene, who: str | bool) -> None:
    if entity := resolve_entity(who, owner, world):
        entity.calm()


class _Options(shapes.TableOf):
    """Which options there are depends on the entity, so they are kept with the units that they are
    written in, and read when the step runs."""

    def read(self, value: Any, reading: Reading) -> dict[str, Any]:
        options = super().read(value, reading)
        if reading.source == reading.target or WRITTEN_IN in options:
            return options
        return {**options, WRITTEN_IN: asdict(reading.source)}


Options = Annotated[dict[str, Any], _Options(shapes.Anything(), shapes.Name("option"))]


@register("configure")
class ConfigureStep(Step):
    """Changes entities' options."""

    configure: Options
    """The options, with the keys of an `[[entity]]`. Tables are merged key by key."""
    who: tuple[NameOrOwner, ...] = (True,)
    """An entity, or several. Left out, it is the script's owner."""

    def orders(self) -> Plan:
        options = self.configure
        return [BuiltInCall("step.configure", {"who": who, "options": options}) for who in self.who]


@built_in_function("step.configure")
def _configure(owner: Me | None, world: Scene, who: str | bool, options: dict[str, Any]) -> None:
    if entity := resolve_entity(who, owner, world):
        entity.configure(**options)


@register("hurt")
class HurtStep(Step):
    """Lands a hit, as a trap does. It comes from the script's owner, or else from the victim."""

    hurt: NameOrOwner
    """Whom it hits."""
    damage: Factor = 1.0
    """What it takes from one who has `health`."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.hurt", {"who": self.hurt, "damage": self.damage})]


@built_in_function("step.hurt")
def _hurt(owner: Me | None, world: Scene, who: str | bool, damage: float) -> None:
    if entity := resolve_entity(who, owner, world):
        world.hit(entity, by=owner if owner and owner.exists else entity, damage=damage)


@register("heal")
class HealStep(Step):
    """Gives health back."""

    heal: NameOrOwner
    """Whom it heals."""
    amount: Factor | None = None
    """How much. Left out, it is all."""

    def orders(self) -> Plan:
        amount = limits.MAGNITUDE if self.amount is None else self.amount
        return [BuiltInCall("step.heal", {"who": self.heal, "amount": amount})]


@built_in_function("step.heal")
def _heal(owner: Me | None, world: Scene, who: str | bool, amount: float) -> None:
    if entity := resolve_entity(who, owner, world):
        heal(entity, amount)
