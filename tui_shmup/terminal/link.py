"""Paces output to what the link can carry.

Buffers in SSH and the kernel hide a slow link from the writer, so writes end with a question to the terminal.
The answer says that everything before it has been shown.
"""

import math
from collections import deque

from msgspec import Struct

from tui_shmup.terminal.sequences import ASK_IDENTITY, ASK_STATUS, IDENTITY_REPLY, STATUS_REPLY

SLACK = 0.06  # seconds of queueing allowed on top of the round trip
STALL = 1.0  # seconds without an answer that is due
MUTE = 2.0  # seconds after which a terminal that has never answered is not expected to
FENCE_INTERVAL = 0.35
SOUNDING_INTERVAL = 1.0
TRUST = 0.1  # seconds after a question for which a prompt link is asked no other, since each answer costs both ends

LONGEST_CONGESTION = 3.0  # seconds of late answers after which the link is left to empty, for a sounding

# The link's speed is a fading total of bytes over a fading total of the seconds they took.
FIRST_BYTES, FIRST_SECONDS = 5000.0, 0.05
FADE = 0.8
SMALLEST_SAMPLE = 400  # bytes; the time that less takes is mostly noise


class _Write(Struct, frozen=True):
    sent: float
    size: int


class Link:
    """What is known of the way to the terminal. It has no clock and does no I/O."""

    def __init__(self) -> None:
        self.answering = False
        self.round_trip = math.inf  # seconds, with nothing queued
        self.bytes_sent = 0
        self._unanswered: deque[_Write] = deque()
        self._queued = 0
        self._last_question = -math.inf
        self._carried_bytes = FIRST_BYTES
        self._carrying_seconds = FIRST_SECONDS
        self._last_prompt_answer = -math.inf
        self._last_answer = -math.inf
        self._last_ignored = -math.inf
        self._last_fence = -math.inf
        self._last_sounding = -math.inf

    @property
    def idle(self) -> bool:
        """Whether every question has been answered."""
        return not self._unanswered

    def has_room(self, now: float) -> bool:
        """Whether a frame sent now would be shown without waiting behind others."""
        if not self.answering or self.idle:
            return True
        if now - max(self._last_prompt_answer, self._last_sounding) > LONGEST_CONGESTION:
            return False
        seconds_per_byte = self._carrying_seconds / self._carried_bytes
        silence = self._silence(now)
        overdue = silence - self._unanswered[0].size * seconds_per_byte
        # Answers are a round trip old, and the link has gone on carrying bytes since.
        backlog = self._queued * seconds_per_byte - silence - self.round_trip
        return overdue < SLACK and backlog < SLACK

    def stalled(self, now: float) -> bool:
        return self._silence(now) > STALL

    def send(self, data: bytes, now: float) -> bytes:
        """Record a write, and return it with its questions."""
        was_prompt = self.answering and self.idle and self._last_prompt_answer == self._last_answer
        if was_prompt and now - self._last_question < TRUST:
            self.bytes_sent += len(data)
            return data
        sounding = b""
        if self.idle and now - self._last_sounding > SOUNDING_INTERVAL:
            # A bare question on an empty link measures the round trip afresh, in case the route has changed.
            self._last_sounding = now
            sounding = self._ask(b"", now)
        while not self.answering and self._unanswered and now - self._unanswered[0].sent > MUTE:
            self._forget_oldest()
            self._last_ignored = now
        return sounding + self._ask(data, now)

    def fence(self, now: float) -> bytes:
        """A question of another kind, when answers are overdue. Its answer shows that the missing ones are lost."""
        if self._silence(now) < FENCE_INTERVAL or now - self._last_fence < FENCE_INTERVAL:
            return b""
        self._last_fence = now
        return ASK_IDENTITY.encode()

    def receive(self, sequence: bytes, now: float) -> None:
        """Take note of an escape sequence from the terminal, if it is an answer."""
        if sequence == STATUS_REPLY and self._unanswered:
            self._measure(self._forget_oldest(), now)
            self._last_answer = now
            # A stray reply must not make a terminal that ignores most questions look like one that answers.
            self.answering = self.answering or now - self._last_ignored > MUTE
        elif IDENTITY_REPLY.fullmatch(sequence):
            self._last_answer = now
            while self._unanswered and self._unanswered[0].sent <= self._last_fence:
                self._forget_oldest()

    def stop_waiting(self, now: float) -> None:
        """Carry on as with a terminal that never answers, until it answers steadily again."""
        self.answering = False
        self._last_ignored = now
        self._unanswered.clear()
        self._queued = 0

    def _ask(self, data: bytes, now: float) -> bytes:
        self._last_question = now
        packet = data + ASK_STATUS.encode()
        self.bytes_sent += len(packet)
        self._queued += len(data)
        self._unanswered.append(_Write(now, len(data)))
        return packet

    def _forget_oldest(self) -> _Write:
        write = self._unanswered.popleft()
        self._queued -= write.size
        return write

    def _measure(self, write: _Write, now: float) -> None:
        took = now - write.sent
        self.round_trip = min(self.round_trip, took) if write.size else took
        if took < self.round_trip + SLACK:
            self._last_prompt_answer = now
        if write.size >= SMALLEST_SAMPLE:
            carrying = now - max(self._last_answer, write.sent + self.round_trip)
            self._carried_bytes = self._carried_bytes * FADE + write.size
            self._carrying_seconds = self._carrying_seconds * FADE + carrying

    def _silence(self, now: float) -> float:
        """Seconds for which an answer has been due and none has come. Negative until one is due."""
        if not self.answering or self.idle:
            return 0.0
        return now - max(self._last_answer, self._unanswered[0].sent + self.round_trip)
