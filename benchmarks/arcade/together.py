"""Co-op and watching, with real `ssh` clients on loopback, each against its target.

Run with `python -m benchmarks.arcade.together [NAME...]`, on an idle Linux machine.
It exits with 1 if a target is missed.
`lockstep` and `campaign` need no clients, and run hubs and pilots in this process.
"""

import asyncio
import random
import signal
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic

import asyncssh

from benchmarks.arcade.hosting_rig import TITLE, Server, new_key, ssh_command
from benchmarks.arcade.lockstep_rig import Network, Pilot
from benchmarks.screen.terminal import Figure, frames_per_second, run_chosen
from benchmarks.screen.terminal_pty import PERFECT_WIRE, PtyTerminal, Wire, wait_on_all
from tui_shmup import Game, Input
from tui_shmup.host.folders import Folders
from tui_shmup.host.stores import arcade_service
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.live.messages import EnterRoom
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.runs import CampaignRun, Choices
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.sessions.inputs import AutopilotSource
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.profile import Profile
from tui_shmup.store.records import Records
from tui_shmup.store.service import PlayerStores

FOCUS_DOWN, FOCUS_UP = b"\x1b[102;1:1;102u", b"\x1b[102;1:3u"
FOCUS_MARKER = b";2;0;0;0"  # the black around a focusing ship's core, which nothing else on the field has
PRESSES = 20
WATCH_SECONDS = 8
WATCHERS = 6
LOCKSTEP_RUNS = 100
LOCKSTEP_TICKS = 900


class Arcade:
    """A server, and `ssh` clients on terminals that report key releases."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self._folder = folder
        self._stack = stack
        self._server = stack.enter_context(Server(folder / "home"))
        self._terminals: list[PtyTerminal] = []

    def connect(
        self, name: str, *command: str, key: asyncssh.SSHKey | None = None, wire: Wire = PERFECT_WIRE
    ) -> PtyTerminal:
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        ssh, *arguments = ssh_command(self._server, folder, key or new_key())
        terminal = PtyTerminal([ssh, "-t", "-l", name, *arguments, *command], folder, wire=wire, kitty=True)
        self._terminals.append(self._stack.enter_context(terminal))
        return terminal

    def wait(self, seconds: float) -> None:
        wait_on_all(self._terminals, seconds)

    def until_sent(self, terminal: PtyTerminal, text: str) -> None:
        """Wait for text in the raw output. Emulating the screen would hold up the other terminals."""
        deadline = monotonic() + 60
        while text.encode() not in terminal.output:
            if monotonic() > deadline:
                raise TimeoutError(f"{text!r} did not come. The screen shows:\n{terminal.text()}")
            self.wait(0.05)

    def fly_together(self, partner_wire: Wire = PERFECT_WIRE) -> tuple[PtyTerminal, PtyTerminal]:
        pilots = self.connect("ana", "coop", "den"), self.connect("bo", "coop", "den", wire=partner_wire)
        for pilot in pilots:
            self.until_sent(pilot, "Press Enter")
            pilot.type(b"\r")
        self.until_sent(pilots[0], "SCORE")
        self.wait(4)  # for the count-in and the stage's title
        return pilots

    def frames(self, terminal: PtyTerminal) -> float:
        first = len(terminal.arrivals)
        self.wait(WATCH_SECONDS)
        return frames_per_second(terminal.arrivals[first:], WATCH_SECONDS)

    def focus_delays(self, pilot: PtyTerminal, viewers: list[PtyTerminal], hold: float, presses: int) -> list[float]:
        """Return, for each viewer, the median time from the pilot's focus key until the ship's core is drawn."""
        chance = random.Random(1)
        times = []
        for _ in range(presses):
            times.append(monotonic())
            pilot.type(FOCUS_DOWN)
            self.wait(hold * chance.uniform(1, 1.2))
            pilot.type(FOCUS_UP)
            self.wait(2 * hold)
        medians = []
        for viewer in viewers:
            drawn = [arrival.shown for arrival in viewer.arrivals if FOCUS_MARKER in arrival.data]
            medians.append(statistics.median(next(at for at in drawn if at > time) - time for time in times))
        return medians


@contextmanager
def arcade(folder: Path) -> Iterator[Arcade]:
    with ExitStack() as stack:
        yield Arcade(folder, stack)


def latency(folder: Path) -> Iterator[Figure]:
    with arcade(folder) as running:
        ana, bo = running.fly_together()
        own, partners = running.focus_delays(ana, [ana, bo], 0.12, PRESSES)
    yield Figure("Median key-to-screen, for the pilot", own * 1000, "ms", at_most=40)
    yield Figure("Median key-to-screen, for the partner", partners * 1000, "ms", at_most=40)


def slow_partner(folder: Path) -> Iterator[Figure]:
    with arcade(folder) as running:
        ana, _ = running.fly_together(Wire(30_000, 0.08))
        yield Figure("Frames while the partner has 30 kB/s", running.frames(ana), "fps", at_least=58)


def stopped_partner(folder: Path) -> Iterator[Figure]:
    with arcade(folder) as running:
        ana, bo = running.fly_together()
        bo.process.send_signal(signal.SIGSTOP)
        yield Figure("Frames while the partner's client is stopped", running.frames(ana), "fps", at_least=58)


def watchers(folder: Path) -> Iterator[Figure]:
    with arcade(folder) as running:
        player = running.connect("ana")
        running.until_sent(player, TITLE)
        player.type(b"\r")
        running.until_sent(player, "SCORE")
        player.type(b"p")
        running.wait(1)
        audience = [running.connect("cy", "watch", "ana") for _ in range(WATCHERS)]
        for watcher in audience:
            running.until_sent(watcher, "LIVE")
        player.type(b"p")
        running.wait(2)
        yield Figure(f"A player's frames with {WATCHERS} watchers", running.frames(player), "fps", at_least=55)
        delays = running.focus_delays(player, audience, 0.3, PRESSES // 3)
    yield Figure("The slowest of those watchers' median delay", max(delays), "s", at_most=0.3)


def _save_run_at_end_of_longest_stage(home: Path, player: str) -> int:
    """Have the autopilot play for a key, up to five seconds before the end of the longest stage. Returns its ticks."""
    catalogue = Catalogue()

    def new_session() -> RunSession:
        choices = Choices(seed=1, difficulty="normal", ship="kestrel")
        return RunSession(lambda: CampaignRun(catalogue.stages, choices), [AutopilotSource()])

    def finish_stage(session: RunSession) -> None:
        while not session.decided:
            session.pass_time(60)

    trial, lengths = new_session(), []
    while not trial.is_over:
        if trial.decided:
            trial.next_stage()
        finish_stage(trial)
        lengths.append(trial.game.tick)

    service = arcade_service(Folders(home))
    records = Records(home, Profile(player=player), print, background=False, access=PlayerStores(service, player))
    session = new_session()
    session.observe(Recorder(session, records))
    for _ in range(lengths.index(max(lengths))):
        finish_stage(session)
        session.next_stage()
    session.pass_time(max(lengths) - 300)
    session.finish()
    records.close()
    service.close()
    return session.game.tick


def late_join(folder: Path) -> Iterator[Figure]:
    key = new_key()
    Folders(folder / "home").arcade.mkdir(parents=True)
    ticks = _save_run_at_end_of_longest_stage(folder / "home", key.get_fingerprint())
    with arcade(folder) as running:
        player = running.connect("ana", key=key)
        running.until_sent(player, "Continue")
        player.type(b"\r")
        running.until_sent(player, "READY")
        player.type(b"p")
        running.wait(1)
        began = monotonic()
        watcher = running.connect("cy", "watch", "ana")
        running.until_sent(watcher, "CATCHING UP")
        running.until_sent(watcher, "LIVE")
        yield Figure(f"From `ssh` to watching live, {ticks:,} ticks into a stage", monotonic() - began, "s", at_most=6)


class _RandomKeys:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._input = Input()

    def next_input(self, game: Game) -> Input:
        chance = self._chance
        if chance.random() < 0.1:
            self._input = Input(chance.uniform(-1, 1), chance.uniform(-1, 1), True, bomb=chance.random() < 0.02)
        return self._input


async def _differs(catalogue: Catalogue, seed: int) -> bool:
    """Fly with random keys, lost messages, drops and rejoins on either host, and then compare the two games."""
    chance = random.Random(seed)
    network = Network()

    def join(name: str) -> Pilot:
        link = network.connect(name, chance.choice("ab"))
        return Pilot(network, link, catalogue, _RandomKeys(chance), EnterRoom(name="den"))

    pilots = {name: join(name) for name in ("ana", "bo")}
    for pilot in pilots.values():
        pilot.room.update(ready=True)
    await network.until(lambda: all(pilot.session for pilot in pilots.values()))
    for _ in range(3):
        network.loses_message = lambda: chance.random() < 0.02
        await network.run(chance.randrange(LOCKSTEP_TICKS // 3))
        network.loses_message = lambda: False
        name = chance.choice(list(pilots))
        pilots[name].drop()
        await network.run(chance.randrange(LOCKSTEP_TICKS // 3))
        pilots[name] = join(name)
    ana, bo = pilots.values()
    await network.until(lambda: ana.session and bo.session and ana.session.room_tick == bo.session.room_tick)
    return ana.session.game.checksum() != bo.session.game.checksum() or ana.room.checksums_differ


def lockstep(_folder: Path) -> Iterator[Figure]:
    catalogue = Catalogue()
    differences = sum(asyncio.run(_differs(catalogue, seed)) for seed in range(LOCKSTEP_RUNS))
    yield Figure(f"Differences in {LOCKSTEP_RUNS} runs with drops and rejoins", differences, "", at_most=0)


def campaign(_folder: Path) -> Iterator[Figure]:
    """Two autopilots fly the campaign, and then each stage is caught up with, as by a pilot who rejoins at its end."""
    choices = Choices(seed=1, difficulty="normal", ship="kestrel", partner_ship="lance")
    run = CampaignRun(Catalogue().stages, choices)
    session = RunSession(lambda: run, [AutopilotSource(pilot=index) for index in range(2)])
    while not session.is_over:
        if session.decided:
            session.next_stage()
        session.pass_time(60)
    stages = run.campaign.replay(session.game).stages
    yield Figure("Stages that two autopilots win", sum(s.record.ending[2] == "won" for s in stages), "", at_least=6)
    seconds = []
    for stage in stages:
        began = monotonic()
        CatchUp(stage).work(float("inf"))
        seconds.append(monotonic() - began)
    yield Figure("Catching up with the costliest of them", max(seconds), "s", at_most=6)


if __name__ == "__main__":
    sys.exit(run_chosen(latency, slow_partner, stopped_partner, watchers, late_join, lockstep, campaign))
