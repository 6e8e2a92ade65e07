"""The game that the waves' timeline shows. Getting to a late time takes a while, so it is done between frames."""

from time import monotonic

from tui_shmup.content.schema.level import Level
from tui_shmup.content.units import to_ticks
from tui_shmup.game.authoring.level_preview import LevelPreview
from tui_shmup.game.game import Game
from tui_shmup.game.setup import Start


class WavePreview:
    def __init__(self, level: Level) -> None:
        self.preview = LevelPreview(level)
        self.progress = 1.0  # below 1, the picture has only the terrain of that time
        self._shown: tuple[int, Game] | None = None

    def game_at(self, seconds: float, budget: float) -> Game:
        """Return the game at a time, working for about `budget` seconds. Ask again while `progress` is below 1."""
        tick = to_ticks(seconds)
        deadline = monotonic() + budget
        if self._shown is None or self._shown[0] != tick or self.progress < 1:
            was_waiting = self._shown is not None and self._shown[0] == tick
            self.progress = self.preview.approach(tick)
            while self.progress < 1 and monotonic() < deadline:
                self.progress = self.preview.approach(tick)
            if self.progress == 1:
                self._shown = tick, self.preview.game_at(tick)
            elif not was_waiting:
                self._shown = tick, Game(self.preview.level, start=Start(tick=tick))
        assert self._shown
        return self._shown[1]
