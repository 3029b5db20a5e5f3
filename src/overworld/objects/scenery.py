"""Objects with no logic."""

from overworld.core.entity import ENTITY_TYPES, MapObject, Me, Scene, register


@register("prop", "FixedAnim")
class Prop(MapObject):
    """A box that only stands there: a crate, or with `talk` a sign."""

    pose: str | None = None
    """The animation that it is held in, which is its `anim`."""

    def start(self, me: Me, world: Scene) -> None:
        me.anim = self.pose


for _unused in ("None", "MusicChange", "DigWall", "ItemSpawner"):
    ENTITY_TYPES.add_preset(_unused, "prop", solid=False)
