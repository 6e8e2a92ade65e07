"""Paces output to what the link to the terminal can carry.

It must keep lag bounded on a slow link, skip no frames on one that is only distant, and notice a dead one. Buffers in
SSH and the kernel accept writes long after the link is full, so a write that succeeds proves nothing.

It assumes that a terminal answers queries in order, each after it has processed all that came before. An answer can be
lost, and some terminals never answer: those are not paced.

How it works:
- A write ends with a status query, and is remembered until the answer comes. While answers are prompt, most writes go
  without one.
- The answers' timing gives the link's speed. A ping, which is a query with no data on an idle link, gives its round
  trip.
- `has_room` estimates from those how long a new frame would queue. The caller skips the frame if that is too long.
- Status answers all look alike, so a lost one would leave the count wrong for good. When answers are overdue, `fence`
  sends a query of another kind. Its answer means that every earlier one has arrived or is lost.
"""

import math
from collections import deque

from msgspec import Struct

from tui_shmup.terminal.sequences import ASK_IDENTITY, ASK_STATUS, IDENTITY_REPLY, STATUS_REPLY

MAX_QUEUE_DELAY = 0.06  # seconds of queueing allowed on top of the round trip
STALL_TIMEOUT = 1.0  # seconds without an answer that is due
QUERY_TIMEOUT = 2.0  # seconds after which a terminal that has never answered is not expected to
FENCE_INTERVAL = 0.35  # seconds that an answer is overdue before a fence is sent, and between fences
PING_INTERVAL = 1.0  # least seconds between pings
# While answers are prompt, a query is sent after this many writes or seconds, since each answer costs both ends.
WRITES_A_QUERY = 6
QUERY_INTERVAL = 0.2
STEADY_SECONDS = 2.0  # without a late answer, after which that holds even while an answer is on its way

LONGEST_CONGESTION = 3.0  # seconds of late answers after which the link is left to empty, for a ping

# The link's speed is a decaying total of bytes over a decaying total of the seconds they took.
INITIAL_BYTES = 5000.0
INITIAL_SECONDS = 0.05
DECAY = 0.8
SMALLEST_SAMPLE = 400  # bytes; the time that less takes is mostly noise


class _PendingWrite(Struct, frozen=True):
    sent: float  # the time, in seconds
    size: int  # bytes, without the query


class Link:
    """Estimates the state of the link from writes and answers. It does no I/O, and callers pass the time in seconds."""

    def __init__(self) -> None:
        self.answering = False  # whether the terminal is known to answer queries
        self.round_trip = math.inf  # seconds, with nothing queued
        self.bytes_sent = 0
        self._unanswered: deque[_PendingWrite] = deque()
        self._bytes_in_flight = 0
        self._last_query = -math.inf
        self._writes_since_query = 0
        self._transferred_bytes = INITIAL_BYTES
        self._transfer_seconds = INITIAL_SECONDS
        self._last_prompt_answer = -math.inf
        self._last_late_answer = -math.inf
        self._last_answer = -math.inf
        self._last_ignored = -math.inf
        self._last_fence = -math.inf
        self._last_ping = -math.inf

    @property
    def idle(self) -> bool:
        """Whether every query has been answered."""
        return not self._unanswered

    def has_room(self, now: float) -> bool:
        """Return whether a frame sent now would be shown without waiting behind others."""
        if not self.answering or self.idle:
            return True
        if now - max(self._last_prompt_answer, self._last_ping) > LONGEST_CONGESTION:
            return False
        seconds_per_byte = self._transfer_seconds / self._transferred_bytes
        waited = self._overdue_by(now)
        # How late the oldest answer is, beyond the time that its own bytes need.
        lateness = waited - self._unanswered[0].size * seconds_per_byte
        # Answers are a round trip old, and the link has gone on carrying bytes since.
        backlog = self._bytes_in_flight * seconds_per_byte - waited - self.round_trip
        return lateness < MAX_QUEUE_DELAY and backlog < MAX_QUEUE_DELAY

    def stalled(self, now: float) -> bool:
        """Return whether an answer is so late that the link seems dead."""
        return self._overdue_by(now) > STALL_TIMEOUT

    def send(self, data: bytes, now: float) -> bytes:
        """Record a write, and return the bytes to send: the data with any queries added."""
        self._writes_since_query += 1
        query_is_due = self._writes_since_query >= WRITES_A_QUERY or now - self._last_query >= QUERY_INTERVAL
        if not query_is_due and self._is_prompt(now):
            self.bytes_sent += len(data)
            return data
        ping = b""
        if self.idle and now - self._last_ping > PING_INTERVAL:
            # A bare query on an empty link measures the round trip afresh, in case the route has changed.
            self._last_ping = now
            ping = self._append_query(b"", now)
        while not self.answering and self._unanswered and now - self._unanswered[0].sent > QUERY_TIMEOUT:
            self._pop_oldest()
            self._last_ignored = now
        return ping + self._append_query(data, now)

    def fence(self, now: float) -> bytes:
        """Return a fence query to send if answers are overdue, or else no bytes."""
        if self._overdue_by(now) < FENCE_INTERVAL or now - self._last_fence < FENCE_INTERVAL:
            return b""
        self._last_fence = now
        return ASK_IDENTITY.encode()

    def receive(self, sequence: bytes, now: float) -> None:
        """Take note of an escape sequence from the terminal, if it is an answer."""
        if sequence == STATUS_REPLY and self._unanswered:
            self._measure(self._pop_oldest(), now)
            self._last_answer = now
            # A stray reply must not make a terminal that ignores most questions look like one that answers.
            self.answering = self.answering or now - self._last_ignored > QUERY_TIMEOUT
        elif IDENTITY_REPLY.fullmatch(sequence):
            self._last_answer = now
            while self._unanswered and self._unanswered[0].sent <= self._last_fence:
                self._pop_oldest()

    def stop_waiting(self, now: float) -> None:
        """Carry on as with a terminal that never answers, until it answers steadily again."""
        self.answering = False
        self._last_ignored = now
        self._unanswered.clear()
        self._bytes_in_flight = 0

    def _is_prompt(self, now: float) -> bool:
        """Return whether the link is keeping up, so that not every write needs a query."""
        if not self.answering or self._last_prompt_answer != self._last_answer:
            return False
        return self.idle or now - self._last_late_answer > STEADY_SECONDS

    def _append_query(self, data: bytes, now: float) -> bytes:
        """Record the data as unanswered, and return it with a status query at its end."""
        self._last_query = now
        self._writes_since_query = 0
        packet = data + ASK_STATUS.encode()
        self.bytes_sent += len(packet)
        self._bytes_in_flight += len(data)
        self._unanswered.append(_PendingWrite(now, len(data)))
        return packet

    def _pop_oldest(self) -> _PendingWrite:
        write = self._unanswered.popleft()
        self._bytes_in_flight -= write.size
        return write

    def _measure(self, write: _PendingWrite, now: float) -> None:
        """Update the round trip and the speed from a write that has just been answered."""
        took = now - write.sent
        self.round_trip = min(self.round_trip, took) if write.size else took
        if took < self.round_trip + MAX_QUEUE_DELAY:
            self._last_prompt_answer = now
        else:
            self._last_late_answer = now
        if write.size >= SMALLEST_SAMPLE:
            transfer_time = now - max(self._last_answer, write.sent + self.round_trip)
            self._transferred_bytes = self._transferred_bytes * DECAY + write.size
            self._transfer_seconds = self._transfer_seconds * DECAY + transfer_time

    def _overdue_by(self, now: float) -> float:
        """Return the seconds for which an answer has been due and none has come. Negative until one is due."""
        if not self.answering or self.idle:
            return 0.0
        return now - max(self._last_answer, self._unanswered[0].sent + self.round_trip)
