"""A small level with a bit of everything, for the window and for replays."""

KEEP = '''format = 1
map = """
################
#.........#....#
#.........#....#
#..............#
#.........#....#
#.........#....#
################
"""
player.at = [1.5, 1.5]

[[entity]]
name = "baker"
type = "npc"
at = [2.5, 1.5]
talk = [{ say = "Bread?", choices = ["No", { text = "Yes", then = [{ set = "fed" }] }] }]

[[entity]]
name = "rat"
type = "enemy"
at = [1.5, 5.5]
battle = ["rat"]

[[entity]]
name = "cat"
type = "semi_npc"
at = [6.5, 1.5]
behavior = { type = "wander", within = 1, pause = [0.1, 0.2] }

[[entity]]
name = "guard"
type = "enemy"
at = [13.5, 1.5]
facing = "left"
mind = { sight = 6, sight_angle = 60, hearing = 1.5, leash = 2 }

[[entity]]
name = "plate"
type = "pressure_plate"
at = [5.5, 4.5]

[[entity]]
name = "gate"
type = "door"
at = [10.5, 3.5]
open_when = { on = "plate" }
'''


def keep(folder):
    path = folder / "keep.toml"
    path.write_text(KEEP)
    return path
