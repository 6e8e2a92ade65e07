"""A terminal for the real program, worked by key names and by what its screen shows."""

from pathlib import Path

from PIL import Image

from benchmarks.screen.terminal_pty import PtyTerminal
from scripts.pictures.painting import paint
from scripts.pictures.steps import steps_of

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SETTLING_SECONDS = 0.4
_ARROWS = {"up": "A", "down": "B", "right": "C", "left": "D"}
_KEY_BYTES = {
    **{name: f"\x1b[{letter}" for name, letter in _ARROWS.items()},
    **{f"shift+{name}": f"\x1b[1;2{letter}" for name, letter in _ARROWS.items()},
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "tab": "\t",
    "ctrl+s": "\x13",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
}


class PictureTerminal(PtyTerminal):
    def press(self, *keys: str) -> None:
        for key in keys:
            self.type(_KEY_BYTES.get(key, key).encode())
            self.wait(SETTLING_SECONDS)

    def click(self, text: str, beside: str = "") -> None:
        """Click the first place that shows `text`, on a line that shows `beside`."""
        self.until_shown(text)
        lines = enumerate(self.text().splitlines())
        row, line = next((row, line) for row, line in lines if text in line and beside in line)
        place = f"\x1b[<0;{line.index(text) + 1};{row + 1}"
        self.press(f"{place}M{place}m")

    def choose(self, label: str) -> None:
        """Pick a line of the open list. Its first letter brings it into view."""
        if f" {label} " not in self.text():
            self.press(label[0])
        self.click(f" {label} ")

    def save(self, name: str) -> None:
        """Save the screen as a picture of the manual."""
        path = PICTURES / f"{name}.png"
        paint(self.emulator().screen).quantize(dither=Image.Dither.NONE).save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size:,} bytes")

    def follow(self, page: str) -> None:
        """Take a page's steps, and save each picture that it shows."""
        for step in steps_of(page):
            match step.action:
                case "press" | "type":
                    self.press(step.text)
                case "choose":
                    self.choose(step.text)
                case "click":
                    self.click(step.text, step.beside)
                case "see":
                    self.until_shown(step.text)
                case "picture":
                    self.wait(SETTLING_SECONDS)
                    self.save(step.text)
