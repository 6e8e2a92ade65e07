"""From the text of a tune file to a Tune.

Each line is a statement (`tempo`, `beats`, `voice`, `part`, `intro`, `order`) or the bars of one voice. Parts that
repeat and lines that loop are measured against the limits but not written out, so the work grows only with the text.
"""

import re
from collections.abc import Callable
from typing import Any, NoReturn, get_args

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.errors import ContentError, suggestion
from tui_shmup.content.files import check_size, decode_text, to_nfc
from tui_shmup.content.toml.error_log import ErrorLog
from tui_shmup.content.tunes.tune import Chord, OrderEntry, Part, PartLine, Step, Tones, Tune, Voice, Waveform
from tui_shmup.content.tunes.words import read_chord, read_number, read_setting, read_tones

_COMMENT = re.compile(r"(^|\s)#.*")  # a sharp is never first in its word
_NAME = re.compile(r"\w{1,40}")
_ENTRY = re.compile(r"(\w+)([-+].*)?")
_CHORDS = "chords"
_FIRST_PART = "main"  # it holds the lines that come before any `part`
_STEPS_IN_A_BEAT = (1, 2, 3, 4, 6, 8)
_MOST_TRANSPOSED = 24


def parse_tune(
    data: bytes, file: str, log: ErrorLog | None = None, budget: Budget | None = None, *, is_effect: bool = False
) -> Tune:
    """Read a tune file. Raises ContentError, after handing each faulty line to a log that gathers them."""
    check_size(data, file, limits.TUNE_BYTES)
    log = log or ErrorLog()
    parser = _TuneParser(file, log, budget or log.budget)
    for number, line in enumerate(to_nfc(decode_text(data, file)).split("\n"), 1):
        if statement := _COMMENT.sub("", line).strip():
            parser.read(statement, number)
    return parser.finish(limits.EFFECT_SECONDS if is_effect else limits.TUNE_SECONDS)


class _LineDraft:
    """The bars of one voice in one part, which may take several lines of the file."""

    def __init__(self, number: int, beats: int, read_value: Callable[[str], Tones | Chord]) -> None:
        self.number = number  # of its first line in the file
        self.bars = 0
        self.steps: list[Step] = []
        self.needs_chords = False
        self._beats = beats
        self._read_value = read_value
        self._last_bar: list[str] = []
        self._is_resting = False

    def add_bar(self, words: list[str]) -> int:
        """Append a bar, and return how many steps it has. Raises ValueError."""
        if words == ["%"]:
            if not self._last_bar:
                raise ValueError("% repeats the bar before, and this is the first")
            words = self._last_bar
        self._check_step_count(len(words))
        length = self._beats / len(words)
        for index, word in enumerate(words):
            self._add_step(word, self.bars * self._beats + index * length, length)
        self._last_bar = words
        self.bars += 1
        return len(words)

    def _check_step_count(self, count: int) -> None:
        beats = self._beats
        allowed = [n for n in range(1, beats) if beats % n == 0] + [beats * n for n in _STEPS_IN_A_BEAT]
        if count not in allowed:
            choices = f"{', '.join(map(str, allowed[:-1]))} or {allowed[-1]}"
            raise ValueError(f"it has {count} steps, which do not fit {beats} beats; write {choices}")

    def _add_step(self, word: str, start: float, length: float) -> None:
        if word == "." and self._read_value is read_tones:
            self._is_resting = True
        elif word != "-":
            value = self._read_value(word)
            self.needs_chords |= isinstance(value, Tones) and value.needs_chord
            self.steps.append(Step(start, length, value))
            self._is_resting = False
        elif not self._is_resting:
            if not self.steps:
                raise ValueError("- holds the step before, and this is the first")
            self.steps[-1] = self.steps[-1]._replace(length=self.steps[-1].length + length)


class _PartDraft:
    def __init__(self, number: int, inherited: dict[str, _LineDraft]) -> None:
        self.number = number
        self.inherited = inherited
        self.own: dict[str, _LineDraft] = {}

    @property
    def lines(self) -> dict[str, _LineDraft]:
        return self.inherited | self.own


class _TuneParser:
    def __init__(self, file: str, log: ErrorLog, budget: Budget) -> None:
        self._file = file
        self._log = log
        self._budget = budget
        self._number = 1  # of the line being read
        self._first_error: ContentError | None = None
        self._tempo = 120.0
        self._beats = 4
        self._voices: dict[str, Voice] = {}
        self._parts: dict[str, _PartDraft] = {}
        self._part: _PartDraft | None = None
        self._given: dict[str, int] = {}  # the line of each statement that may come only once
        self._sequences: dict[str, list[tuple[str, int]]] = {}  # `intro` and `order`: parts and their transpositions
        self._statements: dict[str, Callable[[list[str]], None]] = {
            "tempo": self._read_tempo,
            "beats": self._read_beats,
            "voice": self._read_voice,
            "part": self._read_part,
            "intro": lambda words: self._read_sequence("intro", words),
            "order": lambda words: self._read_sequence("order", words),
        }

    def read(self, statement: str, number: int) -> None:
        """Take one line of the file, without its comment."""
        self._number = number
        keyword, *words = statement.split()
        name, colon, bars = statement.partition(":")
        try:
            self._spend(1 if colon else 1 + len(words))
            if colon:
                self._read_bars(name.strip(), bars)
            elif keyword in self._statements:
                self._statements[keyword](words)
            elif keyword in self._voices or keyword == _CHORDS:
                raise ValueError(f"write a colon after {keyword}")
            else:
                raise ValueError(f"unknown statement {keyword!r}; {suggestion(keyword, self._statements)}")
        except ValueError as problem:
            error = ContentError(self._file, number, str(problem))
            self._first_error = self._first_error or error
            self._log.add(error)

    def finish(self, most_seconds: float) -> Tune:
        """Check what depends on several lines, and return the tune."""
        if self._first_error:
            raise self._first_error
        if not self._parts:
            self._refuse("there are no notes; write a voice and a line for it, such as lead: c4 e4 g4 c5", 1)
        lines = {
            draft: PartLine(draft.bars, tuple(draft.steps))
            for one in self._parts.values()
            for draft in one.own.values()
        }
        parts = {name: self._finish_part(name, draft, lines) for name, draft in self._parts.items()}
        intro = self._sequences.get("intro", [])
        in_intro = {name for name, _ in intro}
        order = self._sequences.get("order") or [(name, 0) for name in parts if name not in in_intro]
        if not order:
            self._refuse("no part is left to follow the intro; write an order", self._given["intro"])
        tune = Tune(
            self._tempo,
            self._beats,
            self._voices,
            self._entries("intro", intro, parts),
            self._entries("order", order, parts),
        )
        self._check_length(tune, most_seconds)
        return tune

    def _refuse(self, problem: str, number: int | None = None) -> NoReturn:
        raise ContentError(self._file, number or self._number, problem)

    def _spend(self, words: int) -> None:
        self._budget.spend(TotalLimit.TUNE_WORDS, words, self._refuse)

    def _give_once(self, keyword: str) -> None:
        if keyword in self._given:
            raise ValueError(f"{keyword} is given already, in line {self._given[keyword]}")
        self._given[keyword] = self._number

    # The statements. Each raises ValueError.

    def _read_tempo(self, words: list[str]) -> None:
        self._give_once("tempo")
        self._tempo = read_number(" ".join(words), "the tempo", 20, 600)

    def _read_beats(self, words: list[str]) -> None:
        self._give_once("beats")
        if self._parts:
            raise ValueError("give beats before the first part")
        beats = read_number(" ".join(words), "beats", 1, 16)
        if beats % 1:
            raise ValueError("beats must be a whole number")
        self._beats = int(beats)

    def _read_voice(self, words: list[str]) -> None:
        if len(words) < 2:
            raise ValueError("write voice, a name and a wave, as in: voice lead pulse")
        name, wave, *rest = words
        _check_new_name("voice", name, [*self._voices, _CHORDS])
        if len(self._voices) == limits.VOICES:
            raise ValueError(f"a tune may have at most {limits.VOICES} voices")
        self._voices[name] = Voice("pulse")  # so that a mistake below is not reported again in each of its lines
        if wave not in get_args(Waveform):
            raise ValueError(f"unknown wave {wave!r}; {suggestion(wave, get_args(Waveform))}")
        settings: dict[str, Any] = {"wave": wave}
        for key, value in map(read_setting, rest):
            if key in settings:
                raise ValueError(f"{key} is given twice")
            settings[key] = value
        self._voices[name] = Voice(**settings)

    def _read_part(self, words: list[str]) -> None:
        self._part = _PartDraft(self._number, {})
        match words:
            case [name] | [name, "like", _]:
                _check_new_name("part", name, list(self._parts))
            case _:
                raise ValueError("write part NAME, or part NAME like OTHER")
        if len(self._parts) == limits.TUNE_PARTS:
            raise ValueError(f"a tune may have at most {limits.TUNE_PARTS} parts")
        earlier = dict(self._parts)
        self._parts[name] = self._part
        if len(words) > 1:
            if words[2] not in earlier:
                raise ValueError(f"no part above is named {words[2]!r}; {suggestion(words[2], earlier)}")
            self._part.inherited = earlier[words[2]].lines

    def _read_sequence(self, keyword: str, words: list[str]) -> None:
        self._give_once(keyword)
        if not words:
            raise ValueError(f"list the parts after {keyword}")
        self._sequences[keyword] = [_read_entry(word) for word in words]

    def _read_bars(self, name: str, text: str) -> None:
        if name != _CHORDS and name not in self._voices:
            raise ValueError(f"no voice above is named {name!r}; {suggestion(name, [*self._voices, _CHORDS])}")
        if self._part is None:
            self._part = self._parts[_FIRST_PART] = _PartDraft(self._number, {})
        if name not in self._part.own:
            self._part.own[name] = _LineDraft(self._number, self._beats, read_chord if name == _CHORDS else read_tones)
        for index, bar in enumerate(text.strip().removeprefix("|").removesuffix("|").split("|"), 1):
            try:
                self._spend(self._part.own[name].add_bar(bar.split()))
            except ValueError as problem:
                raise ValueError(f"bar {index} of this line: {problem}") from None

    # The checks over several lines.

    def _finish_part(self, name: str, part: _PartDraft, lines: dict[_LineDraft, PartLine]) -> Part:
        drafts = part.lines
        if not drafts:
            self._refuse(f"the part {name!r} has no lines", part.number)
        longest = max(drafts, key=lambda voice: drafts[voice].bars)
        bars = drafts[longest].bars
        for voice, draft in drafts.items():
            if bars % draft.bars:
                problem = f"{voice} has {draft.bars} bars and {longest} has {bars}, in the part {name!r}"
                self._refuse(f"{problem}; a shorter line repeats, so it must fit a whole number of times", draft.number)
            if draft.needs_chords and _CHORDS not in drafts:
                self._refuse(f"{voice} plays from the chords, and the part {name!r} has no chords line", draft.number)
        voices = {voice: lines[draft] for voice, draft in drafts.items()}
        return Part(bars, voices.pop(_CHORDS, None), voices)

    def _entries(self, keyword: str, sequence: list[tuple[str, int]], parts: dict[str, Part]) -> tuple[OrderEntry, ...]:
        for name, _ in sequence:
            if name not in parts:
                self._refuse(f"unknown part {name!r}; {suggestion(name, parts)}", self._given[keyword])
        return tuple(OrderEntry(parts[name], transpose) for name, transpose in sequence)

    def _check_length(self, tune: Tune, most_seconds: float) -> None:
        number = self._given.get("order")
        if tune.seconds > most_seconds:
            kind = "a sound effect" if most_seconds == limits.EFFECT_SECONDS else "a tune"
            self._refuse(f"it lasts {tune.seconds:g} seconds, and {kind} may last at most {most_seconds:g}", number)
        parts = [entry.part for entry in tune.intro + tune.order]
        notes = sum(len(line.steps) * part.bars // line.bars for part in parts for line in part.lines.values())
        if notes > limits.TUNE_NOTES:
            self._refuse(f"it plays {notes:,} notes, and a tune may play at most {limits.TUNE_NOTES:,}", number)
        longest_note = limits.NOTE_SECONDS * tune.tempo / 60
        for part in self._parts.values():
            for voice, draft in part.own.items():
                if voice != _CHORDS and any(step.length > longest_note for step in draft.steps):
                    self._refuse(f"a note may be held for at most {limits.NOTE_SECONDS} seconds", draft.number)


def _check_new_name(kind: str, name: str, taken: list[str]) -> None:
    if not _NAME.fullmatch(name):
        raise ValueError(f"a {kind}'s name is up to 40 letters, digits and underscores, not {name!r}")
    if name in taken:
        raise ValueError(f"the name {name!r} is taken; give this {kind} another")


def _read_entry(word: str) -> tuple[str, int]:
    """Split a word such as `chorus+2` into a part's name and its transposition."""
    match = _ENTRY.fullmatch(word)
    if not match:
        raise ValueError(f"{word!r} is not a part's name; write it alone, or with semitones as in chorus+2")
    semitones = read_number(match[2] or "0", "a transposition", -_MOST_TRANSPOSED, _MOST_TRANSPOSED)
    if semitones % 1:
        raise ValueError("a transposition is a whole number of semitones")
    return match[1], int(semitones)
