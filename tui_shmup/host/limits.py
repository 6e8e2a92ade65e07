"""The arcade's resource limits. Each field is also an option of `tui-shmup serve`."""

from dataclasses import dataclass, field

from tui_shmup.store.profile import MOST_REPLAYS
from tui_shmup.terminal.sizes import FULL_SIZE

MEGABYTE = 1_000_000


def _limit(default: int, meaning: str, *, least: int = 1, most: int = 1_000_000) -> int:
    return field(default=default, metadata={"meaning": meaning, "least": least, "most": most})


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_players: int = _limit(32, "Games at once, those kept after a drop included.")
    max_watchers: int = _limit(16, "Watchers at once. Those who connect only to watch are not players.", least=0)
    max_rooms: int = _limit(32, "Rooms for two at once.", least=0)
    guesses_per_minute: int = _limit(5, "Wrong words for rooms in a minute from one address.")
    max_connections: int = _limit(256, "Connections at once.")
    connections_per_address: int = _limit(16, "Connections at once from one address.")
    channels_per_address: int = _limit(16, "Channels, and games, at once for one address.")
    login_seconds: int = _limit(30, "Time to log in and start a game.")
    idle_seconds: int = _limit(900, "Time unused before a game is closed.")
    stall_seconds: int = _limit(30, "Time that a client may stop reading or answering before it is dropped.")
    resume_seconds: int = _limit(300, "Time for which a dropped player's run is kept.", least=0)
    max_columns: int = _limit(240, "Columns used of a wider window.", least=FULL_SIZE[0], most=1000)
    max_rows: int = _limit(72, "Rows used of a taller window.", least=FULL_SIZE[1], most=1000)
    input_rate: int = _limit(4096, "Bytes of input a second for one game.", least=512)
    rewind_mb: int = _limit(10, "Memory for one player's rewinding.")
    game_mb: int = _limit(512, "Memory beyond which a game is stopped.", least=128)
    max_replays: int = _limit(MOST_REPLAYS, "Scores kept on the boards, each with its replay.")
    max_identities: int = _limit(10_000, "Keys remembered. Further keys play as guests.", least=0)
