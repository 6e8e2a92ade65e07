# ruff: noqa: RUF001 - letters that look Latin and are not are the subject here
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
# What the keys of `_US` type. A space marks a key that is left to an earlier layout, or that types several characters.
_LAYOUTS = {
    "Russian": "йцукенгшщзхъфывапролджэячсмитьбю ",
    "Ukrainian and Belarusian": "        ў  ї і        є          ",
    "Greek": ";ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ   ",
    "Hebrew": "/'קראטוןםפ  שדגכעיחלךף זסבהנמצתץ ",
    "Arabic": "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ",
    "Persian": "           چ  ی      کگ     ذ پ  ",
    "Georgian": "ქწერტყუიოპ  ასდფგჰჯკლ  ზხცვბნმ   ",
    "Hindi": "ौैाीूबहगदजड़ोे्िुपरकतचटॆंमनवलस  य",
    "Thai": "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ   ",
}
_PLACES = {
    character: place
    for layout in _LAYOUTS.values()
    for character, place in zip(layout, _US, strict=True)
    if character != " "
}


class KeyPlaces:
    """Follows one keyboard. It remembers the last letter, since only that tells whose punctuation a key types."""

    def __init__(self) -> None:
        self._last_letter = "a"

    def us_name(self, event: events.Key) -> str | None:
        """Return the name of the US key in the same place, or None if the key keeps its own name."""
        typed = event.character or ""
        if isinstance(event, ReportedKey) and event.place:
            own = event.unshifted
            place = self._reported_place(own, event.place)
        else:
            own = typed.lower()
            place = self._usual_place(own)
        if own.isalpha():
            self._last_letter = own
        if not place:
            return None
        if typed and typed != own:
            place = _US_SHIFTED.get(place, place.upper())
        modifiers, plus, _ = event.key.rpartition("+")
        return modifiers + plus + key_name_of(place)

    def _reported_place(self, own: str, place: str) -> str | None:
        """Return the place that the terminal gave, unless the key belongs to a Latin layout."""
        if not own or not place.isascii():
            return None
        if not own.isascii():
            return place if place.isalpha() or not _is_latin(own) else None
        # Hebrew, Greek and a few others have punctuation where the US keyboard has letters. So has Dvorak.
        in_other_script = _PLACES.get(own) == place or not _is_latin(self._last_letter)
        return place if place.isalpha() and not own.isalpha() and in_other_script else None

    def _usual_place(self, own: str) -> str | None:
        if own.isascii() and not any(own in layout and self._last_letter in layout for layout in _LAYOUTS.values()):
            return None
        return _PLACES.get(own)


def _is_latin(character: str) -> bool:
    return unicodedata.name(character[0], "").startswith("LATIN")
