"""How a hosted game reaches the stores: by requests to the gateway, which alone has them open.

Neither a game's frames nor the gateway's event loop may wait for a store, or for a large message to cross.

So each game has two pipes beside its message pipe, on which a background thread of the game sends one request and waits
for its answer, and a thread of the gateway serves it. One pipe is for the calls that never wait for a store. A locked
store can then hold up a look at the boards, but not the saving of a run.
"""

import asyncio
import logging
import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from typing import Any, cast

from tui_shmup.store.changes import Change
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import StoreError
from tui_shmup.store.service import StoreAccess

log = logging.getLogger(__name__)

_METHODS = frozenset(name for name in vars(StoreAccess) if not name.startswith("_"))
_QUICK_METHODS = ("put", "release", "is_on_disk")


class StoreServer:
    """The gateway's end. It serves one game until that has closed both pipes, and then releases the game's claims."""

    def __init__(self, access: StoreAccess) -> None:
        """Raises OSError. The caller hands `game_ends` to the game, and closes them."""
        self._access = access
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        quick, slow = multiprocessing.Pipe(), multiprocessing.Pipe()
        self.game_ends = (quick[1], slow[1])
        self._quick_thread = threading.Thread(target=self._serve, args=(quick[0],), daemon=True)
        self._quick_thread.start()
        threading.Thread(target=self._serve_and_close, args=(slow[0],), daemon=True).start()

    def _serve_and_close(self, pipe: Pipe) -> None:
        self._serve(pipe)
        self._quick_thread.join()
        self._access.close()
        with suppress(RuntimeError):  # the gateway has stopped
            self._loop.call_soon_threadsafe(self.closed.set_result, None)

    def _serve(self, pipe: Pipe) -> None:
        with pipe, suppress(EOFError, OSError):
            while True:
                pipe.send(self._answer(*pipe.recv()))

    def _answer(self, method: str, arguments: tuple[object, ...]) -> object:
        try:
            return getattr(self._access, method)(*arguments) if method in _METHODS else StoreError("no such request")
        except StoreError as error:
            return error
        except Exception as error:
            log.exception("a request to the stores failed")
            return StoreError(f"internal error: {error!r}")


class _GatewayGoneError(StoreError):
    pass


class _StoreClient:
    def __init__(self, quick: Pipe, slow: Pipe, outbox: Outbox) -> None:
        self._quick = (quick, threading.Lock())
        self._slow = (slow, threading.Lock())
        self._outbox = outbox

    def put(self, change: Change) -> None:
        try:
            self._call("put", change)
        except _GatewayGoneError:  # it was killed, so leave the change where the next gateway will find it
            self._outbox.put(change)

    def __getattr__(self, method: str) -> Any:
        if method not in _METHODS:
            raise AttributeError(method)
        return lambda *arguments: self._call(method, *arguments)

    def _call(self, method: str, *arguments: object) -> object:
        pipe, lock = self._quick if method in _QUICK_METHODS else self._slow
        try:
            with lock:
                pipe.send((method, arguments))
                answer = pipe.recv()
        except (EOFError, OSError):
            raise _GatewayGoneError("the gateway has stopped") from None
        if isinstance(answer, StoreError):
            raise answer
        return answer


def connect_to_stores(quick: int, slow: int, outbox: Outbox) -> StoreAccess:
    """Return the game's end, given the descriptors of a `StoreServer.game_ends` and the gateway's outbox."""
    return cast(StoreAccess, _StoreClient(Pipe(quick), Pipe(slow), outbox))
