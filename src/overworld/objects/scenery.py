"""Objects with no logic."""

from overworld.core.entity import ENTITY_TYPES, MapObject, Me, Scene, Waymark, register


@register("prop", "FixedAnim")
class Prop(MapObject):
    """A box with no logic: a crate, or with `talk` a sign."""

    pose: str | None = None
    """The prop's fixed `anim`."""

    def start(self, me: Me, world: Scene) -> None:
        me.anim = self.pose


@register("marker")
class Marker(MapObject, Waymark):
    """Names a place, for schedules, exits and scripts to send someone to."""

    solid: bool = False
    opaque: bool = False


for _unused in ("None", "MusicChange", "DigWall", "ItemSpawner"):
    ENTITY_TYPES.add_preset(_unused, "prop", solid=False)
