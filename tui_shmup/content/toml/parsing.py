"""Parsing untrusted TOML. `tomli` sets no limits, so the text's size and nesting are checked first."""

import pickle
import re
from functools import lru_cache, partial
from typing import Any, NoReturn

import tomli

from tui_shmup.content import limits
from tui_shmup.content.budget import Budget, TotalLimit
from tui_shmup.content.errors import ContentError, abbreviate
from tui_shmup.content.files import to_nfc
from tui_shmup.content.toml.layout import tokenize

_DECIMAL = re.compile(r"[-+]?[\d_]+\.[\d_]+(?:[eE][-+]?\d+)?")
# What the line holds, or the parser says, and what to do about it.
_ADVICE = (
    ("\xa0", "the line has a no-break space, so retype its spaces"),
    ("[\u2018\u2019\u201c\u201d]", 'the line has curly quotes, so retype them as "'),
    ("^Cannot (?:overwrite|declare)|^Duplicate", "the name is given twice, so remove or rename one"),
    (r"^Invalid value.*= *(?:True|False|TRUE|FALSE)\b", "write true and false in small letters"),
    (r"^Invalid value.*= *(?!true|false)[A-Za-z#]", "put text in quotes"),
)


def parse_toml(text: str, file: str, budget: Budget | None = None, *, is_trusted: bool = False) -> dict[str, Any]:
    """Parse text whose line ends are `\\n`, with accented letters in NFC form. Raises ContentError."""
    if not is_trusted:
        _check_limits(text, file, budget or Budget())
    try:
        return read_toml(text)
    except tomli.TOMLDecodeError as error:
        problem = str(error)
    position = re.search(r" \(at line (\d+), column \d+\)$", problem)
    line = int(position[1]) if position else text.rstrip("\n").count("\n") + 1
    if problem.startswith("Unclosed inline table"):
        # An inline table may span lines, so the parser stops past the mistake.
        line = min(line, _line_of_unclosed_brace(text) or line)
    written = abbreviate(text.split("\n", line)[line - 1].strip(" \t"), 80)
    problem = f"{problem} in `{written}`" if written else problem
    advice = next((f"; {advice}" for regex, advice in _ADVICE if re.search(regex, problem)), "")
    raise ContentError(file, line, f"not valid TOML: {problem}{advice}")


def read_toml(text: str) -> dict[str, Any]:
    """Parse text whose limits need no check, into new tables that the caller may change. Raises TOMLDecodeError."""
    data: dict[str, Any] = pickle.loads(_pickled_tables(text))
    return data


@lru_cache(maxsize=1)  # an edit reads its new text three times, and unpickling is far quicker than parsing
def _pickled_tables(text: str) -> bytes:
    return pickle.dumps(tomli.loads(to_nfc(text)))


def _line_of_unclosed_brace(text: str) -> int | None:
    """Find the first `{` that is never closed."""
    opened = []
    for match in tokenize(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            opened.pop()
    return text.count("\n", 0, opened[0]) + 1 if opened else None


def _check_limits(text: str, file: str, budget: Budget) -> None:
    def refuse(position: int, problem: str) -> NoReturn:
        raise ContentError(file, text.count("\n", 0, position) + 1, problem)

    count, position, problem = _count_values(text, budget.left(TotalLimit.VALUES))
    if problem:
        refuse(position, problem)
    budget.spend(TotalLimit.VALUES, count, partial(refuse, position))


@lru_cache(maxsize=1)  # an edit's new text is checked twice
def _count_values(text: str, most: int) -> tuple[int, int, str | None]:
    """Count a text's values until they are over `most`. Also returns where it stopped, and any other limit passed."""
    position = 0
    count = brackets = dots = 0
    for match in tokenize(text):
        token = match[0]
        position = match.start()
        if token in "=,]}":
            if token in "]}":
                brackets -= 1
            dots = 0
            continue
        count += 1
        is_point = match.lastgroup is not None
        if is_point:
            count += 2
        elif token in "[{":
            brackets += 1
        elif token[0] not in "\"'":
            if len(token) > limits.WORD_LENGTH:
                return count, position, f"a key or a number may have at most {limits.WORD_LENGTH:,} characters"
            if "." in token and not _DECIMAL.fullmatch(token):
                dots += token.count(".")
                count += 2 * token.count(".")  # each dot makes a table, and a key in it
        if brackets + is_point + dots > limits.NESTING:
            return count, position, f"lists and tables may be nested at most {limits.NESTING} deep"
        if count > most:
            break
    return count, position, None
