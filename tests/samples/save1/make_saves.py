"""Wrote each NAME.save, NAME.json.gz and resumed.replay here, on release 0.1.0.

Never run it on another version, and never edit the levels: these are what players have on disk.
What is noted comes from the world that was saved, as it plays on without a restore.
"""

import gzip
import json
from pathlib import Path

import own_types  # noqa: F401 - it registers them
from playing import look, plain, play_on

import overworld as ow
from overworld.world.replay import Recorder, Start, Turn

HERE = Path(__file__).parent
PIXELS = {"tile_size": 16, "y_up": True}


def run(world, frames, **keys):
    for _ in range(frames):
        world.step(**keys)


def saved(world):
    return json.loads(gzip.decompress(world.snapshot()))


def until(world, is_there, **keys):
    """Step until a test holds, or until the save holds some text."""
    for _ in range(600):
        if is_there in json.dumps(saved(world)) if isinstance(is_there, str) else is_there():
            return
        world.step(**keys)
    raise AssertionError(f"it never came to {is_there}")


def presses(*frames):
    return [[frame, frame, {"interact": True}] for frame in frames]


def scene(level, *, units=None, frames=150, calls=(), keys=(), spots=(), loose=()):
    """`loose` are those whose walk hangs on chance or on others near them."""

    def freeze(set_up):
        world = ow.load(HERE / level, seed=3, **(units or {}))
        set_up(world)
        world.save(HERE / f"{set_up.__name__}.save")
        told = {"level": level, "units": units or {}, "frames": frames, "calls": calls}
        told |= {"keys": keys, "spots": spots, "loose": loose}
        told["looks"], told["events"] = play_on(world, told)
        write(set_up.__name__, told)
        return set_up

    return freeze


def write(name, told):
    (HERE / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(told).encode(), mtime=0))


@scene("maze.toml", frames=300)
def walk(world):
    run(world, 200)
    world["runner"].run([ow.MoveTo((10.5, 2.5)), ow.Face("left"), ow.SetFlag("there"), ow.Wait()])
    run(world, 40)
    assert saved(world)["state"]["stage"]["actors"][1]["legs"]


@scene("maze.toml", frames=60)
def route_pending(world):
    """More set out at once than one frame can find routes for."""
    for x in range(14, 120, 5):
        for y in range(5, 56, 9):
            world.set_terrain((x, y + x % 3, 0.5, 0.5), "wall")
    for n in range(16):
        pilgrim = world.spawn("pilgrim", type="npc", at=(20.5 + n % 4 * 20, 22.5 + n // 4 * 8))
        pilgrim.run([ow.MoveTo((190.5, 30.5))])
    until(world, lambda: saved(world)["state"]["stage"]["router"]["jobs"])


def cross(world):
    def at(x, y):
        size = world.tile_size
        return (x * size, world.size[1] - y * size if world.y_up else y * size)

    world.change_map("cellar.toml")
    run(world, 1)
    world.hit("cask", origin=at(3, 4.5))
    world.hit("lever")
    world.touch("crown")
    world.spawn("crate", type="prop", at=at(8.5, 9.5), props={"holds": ["salt"]})
    world.set_terrain((*at(7, 6), world.tile_size, world.tile_size), "water")
    run(world, 70)
    world.change_map("harbor.toml")
    run(world, 1)
    world.set_terrain((*at(27, 20), world.tile_size, world.tile_size), "wall")
    world.remove("coin")
    world.spawn("gull", kind="gull", at=at(14, 16), props={"eggs": 2})
    world.spawn("buoy", type="old_belfry", at=at(36, 26), every=0.8)
    world.spawn("lift", type="platform", at=at(20, 26), route=[at(28, 26)])
    run(world, 100)
    world.run_script("count")
    run(world, 100)
    world.flags["untold"] = True


TO_THE_CELLAR = [[200, "change_map", ["cellar.toml"]]]


@scene("harbor.toml", frames=260, calls=TO_THE_CELLAR, spots=[[27.5, 20.5], [7.5, 6.5]])
def ride(world):
    cross(world)


@scene("harbor.toml", units=PIXELS, frames=260, calls=TO_THE_CELLAR, spots=[[440, 168], [120, 104]])
def ride_in_pixels(world):
    cross(world)


def use(world, name):
    world.interact(name)
    run(world, 3)


@scene("town.toml", frames=60, keys=presses(10, 40), calls=[[25, "choose", ["Yes"]]])
def line(world):
    use(world, "elder")


@scene("town.toml", frames=50, keys=presses(25), calls=[[10, "choose", ["Yes"]]])
def choice(world):
    use(world, "elder")
    run(world, 1, interact=True)
    until(world, lambda: world.dialogue and world.dialogue.choices)


def answers(*choices):
    return [[10 * (n + 1), "choose", [choice]] for n, choice in enumerate(choices)]


@scene("town.toml", frames=60, calls=answers(1), keys=presses(25))
def shop(world):
    use(world, "grocer")


@scene("town.toml", frames=50, calls=answers(0), keys=presses(25))
def shelf(world):
    use(world, next(each.name for each in world.entities if each.name.startswith("smith ")))


@scene("town.toml", frames=90, calls=[*answers(0, "Leave"), [50, "interact", ["gate"]]])
def storage(world):
    use(world, "gate")
    use(world, "banker")
    for choice in ("Store", 0):
        world.choose(choice)
        run(world, 3)


@scene("town.toml", frames=30, calls=answers(0))
def inn(world):
    use(world, "nurse")


@scene("town.toml", frames=30, calls=answers(0))
def save_point(world):
    world.player.pos = (34.5, 2.5)
    world.hit("shrine")
    run(world, 3)


@scene("town.toml", frames=30, keys=presses(10))
def tattle(world):
    world.tattle("elder")
    run(world, 3)


@scene("town.toml", frames=200)
def script(world):
    world.run_script("play")
    run(world, 30)


@scene("town.toml", frames=30)
def trip(world):
    world.change_map("cellar.toml", then=[ow.Call("step.arrive", {"script": "landing"})])


@scene("town.toml", frames=60)
def climbing(world):
    world.touch("ladder")


@scene("town.toml", frames=90)
def leaving(world):
    world.player.pos = (44.5, 24.5)
    run(world, 8)


@scene("town.toml", frames=60)
def arriving(world):
    leaving(world)
    until(world, '"exit.enter"')


@scene("wilds.toml", calls=[[20, "end_battle", ["won"]]])
def battle(world):
    until(world, lambda: world.battle, move=(1, 0))


@scene("wilds.toml", calls=[[100, "kill", ["zombie"]]], frames=180)
def death(world):
    world.kill("zombie")
    run(world, 30)
    for name in ("slime", "ghoul", "knight"):
        world.kill(name)
    world.hit("dazed")
    world.hit("chilled", "freeze")
    world["moth"].show_emote("sleepy", 1.5)
    world.player.set_state("invulnerable", seconds=1)
    run(world, 20)


@scene("wilds.toml", frames=360)
def search(world):
    world.player.pos = (7.5, 40.5)
    until(world, lambda: world["guard"].alert == "battle")
    world.player.pos = (2.5, 2.5)
    until(world, '"mind.look_about"')
    run(world, 30)
    assert world["guard"].alert == "search"


@scene("wilds.toml", frames=90)
def leash(world):
    world.player.pos = (28, 30)
    until(world, '"mind.replan"')


@scene("wilds.toml", frames=60)
def breaking(world):
    world.player.pos = (36.5, 52.5)
    until(world, '"mind.break"')


@scene("wilds.toml", frames=300, loose=["wolf", "she-wolf", "cub", "player"])
def brawl(world):
    world.player.pos = (80, 51)
    until(world, '"holding"')
    until(world, '"Attack"')


@scene("wilds.toml", frames=90)
def volley(world):
    world.player.pos = (55, 20)
    until(world, '"shots"')
    until(world, '"shoot.fire"')
    run(world, 20)


@scene("wilds.toml", frames=90)
def rushing(world):
    world.player.pos = (86, 20)
    until(world, '"charge.recover"')


@scene("wilds.toml", frames=60, keys=[[1, 12, {"move": [0, 1]}]])
def windup(world):
    world.player.pos = (86, 20)
    until(world, '"stare"')


@scene("wilds.toml", frames=60)
def charge(world):
    world.player.pos = (86, 20)
    until(world, '"charge.rest"')


@scene("wilds.toml", frames=90, loose=["mole", "player"])
def ambush(world):
    world.player.pos = (55, 40)
    until(world, '"attack.leap"')


@scene("wilds.toml", frames=90, loose=["mole", "player"])
def leap(world):
    ambush(world)
    until(world, '"leap": ')


@scene("wilds.toml", frames=60)
def swing(world):
    world.player.pos = (71.8, 36)
    until(world, '"attack.land"')


@scene("wilds.toml", frames=60)
def crouch(world):
    world["boar"].force_behavior({"type": "charge", "windup": 0.5, "short_by": 4})
    world.player.pos = (88, 20)
    until(world, '"rush": ')


@scene(
    "meadow.toml",
    frames=240,
    loose=["hen", "duck"],
    keys=[[20, 50, {"move": [1, 0]}], [100, 130, {"move": [-1, 0]}]],
)
def habits(world):
    for spot in ((11.5, 30), (66, 13)):
        world.player.pos = spot
        run(world, 12)
    paced = {"type": "sequence", "steps": [{"do": "FaceUp", "seconds": 0.2}, {"do": "old_pace"}]}
    world["mime"].force_behavior(paced)
    world.spawn("twin", type="npc", at=(50, 20), behavior=paced)
    world["snail"].anim = "doze"
    world["acrobat"].run(
        [
            ow.Wait(0.7),
            ow.Launch(8, (2, 0)),
            ow.Glide(0.5, to=(63, 32), arc=1),
            ow.Say("Hup!", wait=False),
            ow.If({"not": "met"}, (ow.SetFlag("landed"),)),
            ow.Run("cheer"),
            ow.Wait(),
        ]
    )
    lesson = ow.Direct("pupil", (ow.MoveTo((74, 30)), ow.Face("up")))
    world.run_script([ow.Wait(1), lesson, ow.SetFlag("taught")])
    run(world, 30)


BLOWS = [[5, "hit", ["timed"]], [20, "hit", ["coil"]], [150, "touch", ["plate"]]]


@scene("works.toml", frames=200, calls=BLOWS)
def machines(world):
    for spot in ((50, 2.5), (55.3, 2.5), (22, 22)):
        world.player.pos = spot
        run(world, 9)
    world.touch("swing")
    world.player.pos = (2.5, 2.5)
    for name in ("crank", "timed", "frost", "sluice"):
        world.hit(name)
    world.kill("rat")
    world.hit("icicle", "freeze")
    until(world, lambda: world["drip"].z < 1)
    world.hit("drip", "freeze")
    world.hit("floe", origin=(17, 12))
    world.spawn("cube", type="ice_cube", at=(70, 33), z=1)
    world.hit("rock", origin=(9, 12))
    run(world, 10)


@scene("works.toml", frames=90)
def boomerang(world):
    world.player.pos, world.player.facing = (4, 22), "right"
    run(world, 1, ability="boomerang")
    until(world, '"cargo": ["berry"]')


@scene("works.toml", frames=40)
def dash(world):
    world.player.facing = "down"
    run(world, 3, ability="dash")


@scene("works.toml", frames=90)
def falling(world):
    world.player.pos = (16, 22)
    until(world, '"player.respawn"')


@scene("works.toml", frames=90)
def sprung(world):
    world.player.pos = (28, 22)
    run(world, 10)


@scene("works.toml", frames=60)
def blown(world):
    world.player.pos = (39, 22)
    run(world, 10)


@scene("works.toml", frames=60, keys=[[1, 15, {"ability": "dig"}]])
def digging(world):
    world.player.pos = (50, 22)
    run(world, 10, ability="dig")


@scene("works.toml", frames=90, keys=[[1, 50, {"move": [1, 0]}]])
def zones(world):
    world.player.pos = (10, 33)
    run(world, 10)


@scene("works.toml", frames=120, keys=[[50, 90, {"move": [-1, 0]}]])
def indoors(world):
    world.player.pos = (28.5, 33)
    until(world, lambda: world.inside, move=(1, 0))


@scene("works.toml", frames=30)
def offered(world):
    world.player.pos = (50, 33)
    until(world, '"offer": ')


@scene("works.toml", frames=60)
def teetering(world):
    world.player.pos = (16, 22)
    until(world, '"weigh": ')


@scene("works.toml", frames=60)
def alighting(world):
    world.player.pos, world.player.z = (60, 33), 3
    until(world, '"enter": ')


@scene("works.toml", frames=90, keys=[[10, 40, {"move": [0, 1]}]])
def doorway(world):
    world.hit("timed")
    run(world, 70)
    world.player.pos = (20, 2.5)
    until(world, '"recheck": ')


def record():
    recorder = Recorder(Start(str(HERE / "harbor.toml"), save=(HERE / "ride.save").read_bytes()))
    events = [e.as_dict() for n in range(60) for e in recorder.step(Turn(jump=n == 50))]
    recorder.replay().save(HERE / "resumed.replay")
    write("resumed", {"last": look(recorder.world), "events": plain(events)})


record()
