"""Taking an answer from a store, which may come later and on another thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from textual.message_pump import MessagePump

_Answer = TypeVar("_Answer")


def when_answered(owner: MessagePump, answer: Future[_Answer], use: Callable[[_Answer], object]) -> None:
    """Call `use` on the event loop: at once if the answer has come, and never if `owner` closes first."""
    if answer.done():
        use(answer.result())
    else:
        answer.add_done_callback(lambda _: owner.call_later(lambda: use(answer.result())))
