"""A game's state, with the systems that run its current map. The layers above are handed this."""

from overworld.core.vocabulary.events import Event
from overworld.world.ai.attack_slots import AttackSlots
from overworld.world.ai.clues import Clues
from overworld.world.ai.fields import Fields
from overworld.world.ai.lighting import Lighting
from overworld.world.ai.noises import Noises
from overworld.world.ai.perception import Minds
from overworld.world.ai.scheduler import Scheduler
from overworld.world.ai.searches import Searches
from overworld.world.ai.senses import Senses
from overworld.world.hooks import Hooks
from overworld.world.navigation.following import Routes
from overworld.world.navigation.hindrances import Hindrances
from overworld.world.navigation.obstacles import Obstacles
from overworld.world.navigation.router import Router
from overworld.world.physics.bodies import Bodies
from overworld.world.physics.contacts import Contacts
from overworld.world.physics.grid import GridBodies
from overworld.world.physics.motion import Motion
from overworld.world.physics.neighbors import Neighbors
from overworld.world.physics.placement import Placement
from overworld.world.physics.poses import Poses
from overworld.world.physics.queries import Queries
from overworld.world.state.game import Game
from overworld.world.state.map import Map
from overworld.world.travel.ways import Ways


class Simulation:
    """Each system gets the map and the systems below it, and never this object."""

    def __init__(self, hooks: Hooks, game: Game, map_: Map) -> None:
        self.hooks, self.handles, self.world = hooks, hooks.handles, hooks.world
        self.game, self.map, self.table, self.units = game, map_, map_.table, map_.units
        self.neighbors = Neighbors(map_)
        self.queries = queries = Queries(map_, self.neighbors)
        self.bodies = Bodies(map_)
        self.poses = Poses(map_)
        self.contacts = Contacts(map_)
        self.grid = GridBodies(map_)
        self.motion = Motion(map_, self.neighbors)
        self.router = Router(map_.terrain)
        self.obstacles = Obstacles(map_, queries, self.router)
        self.routes = Routes(map_, queries, self.router, self.obstacles)
        self.hindrances = Hindrances(map_, queries, self.routes, self.router)
        self.placement = Placement(
            map_, queries, self.grid, self.routes.restart, self.obstacles.update
        )
        self.scheduler = Scheduler(map_)
        self.lighting = Lighting(map_, game.time)
        self.senses = Senses(map_, self.neighbors, self.lighting)
        self.clues = Clues(hooks, map_, self.lighting)
        fields = Fields(map_)
        self.noises = Noises(map_, self.bodies, fields)
        self.searches = Searches(map_, self.bodies, queries, self.senses, self.lighting, fields)
        self.attack_slots = AttackSlots(
            map_, self.bodies, self.scheduler, lambda actor: hooks.handles[actor].replan()
        )
        self.minds = Minds(
            hooks,
            map_,
            self.bodies,
            queries,
            self.senses,
            self.attack_slots,
            self.routes,
            self.searches,
            game,
        )
        self.ways = Ways(game, map_, self.router, queries)
        self.draw_lag = 0.0
        """The share of a frame by which `draw_pos` trails `pos`."""
        self.scheduler.begin_frame(game.frame)

    def become(self, other: "Simulation") -> None:
        """Take over a map or a restored game that was built aside, so that a failure there could
        harm nothing. Handles refer to this object, and so they follow."""
        other.ways.inherit(self.ways)
        for name, value in vars(other).items():
            setattr(self, name, value)
        self.game.map = self.map

    def emit(self, event: Event) -> None:
        self.game.events.append(event)
