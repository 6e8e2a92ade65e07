"""What the app asks of a screen on which time passes."""

from textual.screen import Screen


class AnimatedScreen(Screen[None]):
    def run_frame(self, ticks: int) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        """Stop until the player's next key."""
        raise NotImplementedError
