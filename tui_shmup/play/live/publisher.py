"""Tells the arcade how a player's run stands, and sends it to whoever is watching."""

from collections.abc import Sequence

from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.play.live.messages import LiveLink, Playing, StageSoFar, StageTicks, ToGame, Watchers
from tui_shmup.play.sessions.observers import SessionObserver
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.play.stream_writer import TickCollector
from tui_shmup.sim.state.inputs import Input

LIVE_PIECE_TICKS = 6  # a watcher is behind by this much, and by as much again to play smoothly
_LONGEST_TITLE = 40


class Publisher(SessionObserver):
    """Call `follow` about twice a second, with the session on show. With no watcher, a tick costs nothing."""

    def __init__(self, link: LiveLink, name: str) -> None:
        self.watchable = True
        self._link = link
        self._name = name
        self._session: RunSession | None = None
        self._watchers = 0
        self._playing: Playing | None = None  # as last sent
        self._collector = TickCollector()
        self._serial = 0
        link.listen(self._receive)

    def follow(self, session: RunSession | None) -> None:
        """Say how this session stands, or that there is none, and send its ticks from now on."""
        if session and session is not self._session:
            session.watchers = self._watchers
            session.observe(self)
        self._session = session
        playing = Playing(watchable=self.watchable)
        if session:
            title = f"{session.run.heading} {session.game.level.name}".strip()[:_LONGEST_TITLE] or "-"
            playing = Playing(title, session.timeline.last_game.score, self.watchable)
        if playing != self._playing:
            self._playing = playing
            self._link.send(playing)
        if session and self._watchers:
            self._send_ticks(session)

    def ticked(self, inputs: Sequence[Input]) -> None:
        if self._session and self._watchers:
            game = self._session.game
            self._collector.add_tick(game, inputs)
            if game.tick % LIVE_PIECE_TICKS == 0:
                self._send_ticks(self._session)

    def _receive(self, message: ToGame) -> None:
        if not isinstance(message, Watchers):
            return
        self._watchers = message.count
        if session := self._session:
            session.watchers = message.count
            if message.needs_stage:
                self._send_ticks(session)  # so that earlier watchers stand where the new one will start
                replay = encode_stages([session.timeline.replay().stages[0].record])
                names = session.status.pilot_names or (self._name,)
                self._link.send(StageSoFar(self._serial, replay, session.run.heading, names))

    def _send_ticks(self, session: RunSession) -> None:
        """Send the ticks since the last call. If more than that has changed, a new serial makes watchers ask afresh."""
        game = session.timeline.last_game
        if self._collector.describes(game):
            more = self._collector.more_ticks(game, session.run.continues_taken(game))
            self._link.send(StageTicks(self._serial, self._collector.first_tick, more))
        else:
            self._serial += 1
            self._link.send(StageTicks(self._serial, game.tick, None))
        self._collector.start_from(game)
