"""Names the keys of a layout that is not Latin after their place on a US keyboard.

A terminal with the kitty protocol says where a key is, so that works on any layout. Other terminals send only the
character, which is looked up in the standard layout of its script. Latin layouts such as Dvorak keep their own names.
"""

import unicodedata

from textual import events

from tui_shmup.terminal.keys import ReportedKey
from tui_shmup.terminal.textual_private import key_name_of

_US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
_US_SHIFTED = dict(zip("[];',./-=`", '{}:"<>?_+~', strict=True))
# What the keys of `_US` type. A space marks a key that keeps its own name.
_LAYOUTS = {
    "Russian": "йцукенгшщзхъфывапролджэячсмитьбю ",
    "Ukrainian": "йцукенгшщзхїфівапролджєячсмитьбю ",
    "Belarusian": "йцукенгшўзх фывапролджэячсмітьбю ",
    "Greek": ";ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ   ",
    "Hebrew": "/'קראטוןםפ  שדגכעיחלךף זסבהנמצתץ ",
    "Arabic": "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ",
    "Persian": "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو  ",
    "Georgian": "ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ   ",
    "Hindi": "ौैाीूबहगदजड़ोे्िुपरकतचटॆंमनवलस  य",
    "Thai": "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ   ",
}
_PLACES = [
    {character: place for character, place in zip(layout, _US, strict=True) if character != " "}
    for layout in _LAYOUTS.values()
]


class KeyPlaces:
    """Follows one keyboard. Layouts share letters and punctuation, so it remembers the one last seen."""

    def __init__(self) -> None:
        self._is_latin = True
        self._places: dict[str, str] = {}  # by character, in the likeliest layout

    def us_name(self, event: events.Key) -> str | None:
        """Return the name of the US key in the same place, or None if the key keeps its own name."""
        typed = event.character or ""
        reported_place = event.place if isinstance(event, ReportedKey) else ""
        own = event.unshifted if isinstance(event, ReportedKey) and event.unshifted else typed.lower()
        self._note_layout(own)
        place = self._usable_place(own, reported_place) if reported_place else self._places.get(own)
        if not place:
            return None
        if typed and typed != own:
            place = _US_SHIFTED.get(place, place.upper())
        modifiers, plus, _ = event.key.rpartition("+")
        return modifiers + plus + key_name_of(place)

    def _note_layout(self, own: str) -> None:
        """Change to the first layout that has this character, unless it could belong to the present one."""
        if own.isalpha():
            self._is_latin = _is_latin(own)
        if own not in self._places and (own.isalpha() or not own.isascii()):
            self._places = next((places for places in _PLACES if own in places), {})

    def _usable_place(self, own: str, place: str) -> str | None:
        """Return the place that the terminal gave, unless the key belongs to a Latin layout."""
        if not own or not place.isascii():
            return None
        if not own.isascii():
            return place if place.isalpha() or not _is_latin(own) else None
        # Hebrew, Greek and a few others have punctuation where the US keyboard has letters. So has Dvorak.
        in_other_script = not self._is_latin or any(places.get(own) == place for places in _PLACES)
        return place if place.isalpha() and not own.isalpha() and in_other_script else None


def _is_latin(character: str) -> bool:
    return unicodedata.name(character[0], "").startswith("LATIN")
