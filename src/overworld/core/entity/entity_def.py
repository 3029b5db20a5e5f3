"""The base class and the registry of entity types."""

from overworld.core import released
from overworld.core.entity.death import Death
from overworld.core.entity.hooks import CombatHooks, ContactHooks, LifecycleHooks, SignalHooks
from overworld.core.entity.interaction import Interaction
from overworld.core.entity.protocols import DeclaredEntity, Me, Scene
from overworld.core.schema.definition import table_of
from overworld.core.schema.registry import Registry, keys_in
from overworld.core.shapes import Shape, folded


class EntityDef(DeclaredEntity, LifecycleHooks, ContactHooks, SignalHooks, CombatHooks):
    """The options and hooks that every entity has."""

    interaction: Interaction | None = None

    @classmethod
    def shape(cls) -> Shape:
        return ENTITY_TYPES

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) in ("pos", "position", "x", "y"):
            return "Give its place as at = [x, y]."
        fields = {field.key: field.shape for field in table_of(cls).fields}
        for part in ("mind", "behavior", "interaction"):
            if part in fields and folded(key) in keys_in(fields[part]):
                return f"It goes inside {part} = {{ ... }}."
        return None

    @property
    def usable(self) -> bool:
        """Whether the interact key does anything to the entity."""
        return self.interaction.offered(self) if self.interaction else bool(self.talk)

    @property
    def turns_to_player(self) -> bool:
        """Whether the entity faces the player when it is used."""
        return self.interaction is None or self.interaction.turns

    def hides_something(self, me: Me, world: Scene) -> bool:
        """Whether the player's detector should signal the entity."""
        return False

    def death_of(self, me: Me) -> Death:
        return self.death

    def dying(self, me: Me, world: Scene) -> None:
        """Called when the entity is killed, before its death's effects play."""

    def dead(self, me: Me, world: Scene) -> None:
        """Called when the death's effects are over."""
        if not self.death_of(me).leaves_body:
            world.remove(me)

    def interact(self, me: Me, world: Scene) -> None:
        """Called when the player uses the entity."""
        if self.interaction is None:
            world.run_script(self.talk, me)
        else:
            self.interaction.use(me, world)


ENTITY_TYPES: Registry[EntityDef] = Registry(
    "entity type",
    usual=("npc", "enemy", "item", "door", "exit", "prop", "pressure_plate", "switch", "trigger"),
    fixes={
        "shop": 'Give an npc interaction = { type = "shop", goods = [...] }.',
        "lock": 'Give a door interaction = { type = "lock", key = "..." }.',
    },
    released=released.ENTITY_TYPES,
)
