"""Reads the steps of a page that is meant to be followed to the letter. The tests and the pictures both follow them.

| In the page | The step |
|---|---|
| `<kbd>x</kbd>`, perhaps with `×3` | Press that key, so many times. |
| type `text` | Type it. |
| choose *line* | Pick that line of a list. |
| click *text*, perhaps beside *other* | Click the first place that shows it, on a line that shows the other. |
| `**text**` | The screen shows it. |
| `![...](pictures/name.png)` | The screen is that picture. |
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_STEP = re.compile(
    r"<kbd>(?P<press>.+?)</kbd>(?: ×(?P<times>\d+))?"
    r"|[Tt]ype `(?P<type>.+?)`"
    r"|[Cc]hoose \*(?P<choose>.+?)\*"
    r"|[Cc]lick \*(?P<click>.+?)\*(?: beside \*(?P<beside>.+?)\*)?"
    r"|\*\*(?P<see>.+?)\*\*"
    r"|\]\(pictures/(?P<picture>[\w-]+)\.png\)"
)
_KEY_NAMES = {
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
    "Esc": "escape",
    "Page Up": "pageup",
    "Page Down": "pagedown",
}


class Step(NamedTuple):
    action: str  # "press", "type", "choose", "click", "see" or "picture"
    text: str  # for a key, Textual's name of it
    beside: str = ""


def steps_of(page: str) -> Iterator[Step]:
    for match in _STEP.finditer(" ".join(page.split())):
        if label := match["press"]:
            yield from [Step("press", _key_name(label))] * int(match["times"] or 1)
        else:
            action, text = next((action, text) for action, text in match.groupdict().items() if text)
            yield Step(action, text, match["beside"] or "")


def _key_name(label: str) -> str:
    name = "+".join(_KEY_NAMES.get(part, part) for part in html.unescape(label).split("+"))
    return name if len(name) == 1 else name.lower()
