"""The rooms of one host, and who may enter them."""

from collections import deque
from collections.abc import Callable

from tui_shmup.game.modes import RANKS
from tui_shmup.host.limits import Limits
from tui_shmup.host.live.room import Member, Room, normalise
from tui_shmup.play.live.messages import LONGEST_ROOM_NAME, LONGEST_WORD, EnterRoom, Refused, ToGame, name_problem

GUESS_SECONDS = 60.0


def request_problem(request: EnterRoom) -> str | None:
    """Say why no host could grant this request."""
    if not normalise(request.name):
        return "A room needs a name."
    if problem := name_problem(request.name, LONGEST_ROOM_NAME):
        return f"A room's name {problem}."
    if problem := name_problem(request.word, LONGEST_WORD):
        return f"A room's word {problem}."
    return None if request.difficulty in RANKS else "There is no such difficulty."


class Rooms:
    def __init__(self, limits: Limits, deliver: Callable[[str, ToGame], None]) -> None:
        """`deliver` sends to a peer."""
        self.by_key: dict[str, Room] = {}
        self._limits = limits
        self._deliver = deliver
        self._wrong_guesses: deque[tuple[float, str]] = deque()  # when, and from which address

    def enter(self, member: Member, request: EnterRoom, now: float) -> None:
        """Seat a member, opening the room if need be, or tell them why not."""
        key = normalise(request.name)
        room = self.by_key.get(key)
        refusal = self._refusal_to_join(room, member, request, now) if room else self._refusal_to_open(request)
        if refusal:
            self._deliver(member.peer, refusal)
            return
        if room is None:
            room = self.by_key[key] = Room(request, self._deliver, self._limits.resume_seconds)
        room.enter(member, now)

    def remove_deserted(self, now: float) -> list[str]:
        """Close the rooms that nobody is in or may come back to, and return their keys."""
        deserted = [key for key, room in self.by_key.items() if room.is_deserted(now)]
        for key in deserted:
            del self.by_key[key]
        return deserted

    def _refusal_to_open(self, request: EnterRoom) -> Refused | None:
        if request.intent == "join":
            return Refused(f"There is no room called {request.name}.")
        if len(self.by_key) >= self._limits.max_rooms:
            return Refused("Sorry, every room is taken. Please try again in a few minutes.")
        return None

    def _refusal_to_join(self, room: Room, member: Member, request: EnterRoom, now: float) -> Refused | None:
        if room.has_seat_for(member):
            obstacle = room.obstacle(member, request.version)
            return Refused(obstacle) if obstacle else None
        if request.intent == "open":
            return Refused(f"There is already a room called {room.name}.")
        if obstacle := room.obstacle(member, request.version):
            return Refused(obstacle)
        return self._check_word(room, member, request.word, now) if room.has_word else None

    def _check_word(self, room: Room, member: Member, word: str, now: float) -> Refused | None:
        """Count wrong words for each address, since a new key or connection costs a guesser nothing."""
        if not word:
            return Refused(f"The room {room.name} needs its word.", needs_word=True)
        while self._wrong_guesses and now - self._wrong_guesses[0][0] > GUESS_SECONDS:
            self._wrong_guesses.popleft()
        if sum(address == member.address for _, address in self._wrong_guesses) >= self._limits.guesses_per_minute:
            return Refused("Too many wrong words. Wait a minute, then try again.", needs_word=True)
        if room.is_word(word):
            return None
        self._wrong_guesses.append((now, member.address))
        return Refused("That is not the word.", needs_word=True)
