"""A small game on a grid. The map is in route.toml, and the fights are in battle.py."""

import overworld as ow

from battle import MOVES, Battle
from kit.controls import Controls
from kit.dialogue import Line
from kit.game import Game
from kit.text import label


class MyGame(Game):
    title = "Grid"
    level = "route.toml"
    hint = "Arrows: walk    E: talk    Space: shove"

    def advance(self, dt: float, controls: Controls, use: bool) -> list[ow.Event]:
        return self.world.advance(
            dt,
            controls.move,
            use,
            run="run" in controls.held,
            ability="strike" if "act" in controls.pressed else None,
        )

    def on_event(self, event: ow.Event) -> None:
        match event:
            case ow.events.Signaled(entity=str(trainer), signal="battle"):
                self.world.memory["on_win"] = event.details["on_win"]
                self.world.start_battle(trainer, [event.details["foe"]])
            case _:
                super().on_event(event)

    def line(self) -> Line | None:
        if self.world.battle and not self.ending:
            return Battle(self.world).line()
        return super().line()

    def answer(self, number: int) -> None:
        world = self.world
        if world.battle is None:
            super().answer(number)
            return
        result, opponent = Battle(world).play(MOVES[number]), world.battle.entity
        if result == "lost":
            self.end("You fainted.")
        elif result == "won":
            del world.memory["battle"]
            script = world.memory.pop("on_win", None)
            # "won" kills the opponent, which suits a slime but not a trainer.
            world.end_battle("fled" if script else "won")
            if script:
                world.run_script(script, owner=opponent)

    def draw_scene(self) -> None:
        if self.world.battle:
            Battle(self.world).draw(self.screen)
        else:
            super().draw_scene()

    def draw_hud(self) -> None:
        if not self.world.battle:
            super().draw_hud()
            status = f"Get the badge    Health: {self.world.player.health:g}"
            label(self.screen, status, topleft=(8, 8))


if __name__ == "__main__":
    MyGame.main()
