"""The kinds of file that a replay can be exported as."""

from collections.abc import Callable

from tui_shmup.content.limits import WAV_SECONDS
from tui_shmup.export.cast import encode_cast
from tui_shmup.export.clip import Clip
from tui_shmup.export.images import encode_gif, encode_png
from tui_shmup.export.wav import encode_wav

# By the file's suffix. Each returns the whole file.
WRITERS: dict[str, Callable[[Clip], bytes]] = {
    ".gif": encode_gif,
    ".png": encode_png,
    ".cast": encode_cast,
    ".wav": encode_wav,
}
STILLS = {".png"}  # these show one moment
MOST_SECONDS = {".wav": WAV_SECONDS}
