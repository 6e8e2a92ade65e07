"""The sound device, through miniaudio."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from tui_shmup.audio.mixer import CHANNELS
from tui_shmup.audio.notes import SAMPLE_RATE
from tui_shmup.audio.synth import Samples
from tui_shmup.content.errors import suggestion

BACKEND_VARIABLE = "TUI_SHMUP_SOUND"  # the name of one of miniaudio's back ends, such as alsa or null
_PERIOD_MILLISECONDS = 25  # how often the device asks for sound; waking its thread is most of the cost
_PERIODS = 3  # in its buffer
_FRAME_BYTES = CHANNELS * 4
_STDERR = 2


class NoDeviceError(Exception):
    """No sound can be played. The message says why."""


class Device:
    """An open device, which plays the blocks that it is given from a thread of its own."""

    def __init__(self, next_block: Callable[[], Samples]) -> None:
        """Open the system's default device and start it. That can take a while. Raises NoDeviceError."""
        try:
            import miniaudio  # late, since it is slow to import
        except (ImportError, OSError) as error:
            raise NoDeviceError(f"miniaudio cannot be loaded: {error}") from None

        backends = {backend.name.lower(): backend for backend in miniaudio.Backend}
        chosen = os.environ.get(BACKEND_VARIABLE, "").lower()
        if chosen and chosen not in backends:
            raise NoDeviceError(f"{BACKEND_VARIABLE} names no back end; {suggestion(chosen, backends)}")
        # Left to itself, miniaudio would settle for its null device, and sound would be mixed for nobody.
        names = [chosen] if chosen else [name for name in backends if name != "null"]
        stream = _stream(next_block)
        next(stream)
        try:
            with _stderr_discarded():
                self._device = miniaudio.PlaybackDevice(
                    output_format=miniaudio.SampleFormat.FLOAT32,
                    nchannels=CHANNELS,
                    sample_rate=SAMPLE_RATE,
                    buffersize_msec=_PERIOD_MILLISECONDS,
                    callback_periods=_PERIODS,
                    backends=[backends[name] for name in names],
                    app_name="tui-shmup",
                )
                self._device.start(stream)
        except miniaudio.MiniaudioError as error:
            cause = "no sound system was found" if "context" in error.args[0] else "no playback device would open"
            raise NoDeviceError(f"{cause} (miniaudio: {', '.join(map(str, error.args))})") from None
        self.backend = str(self._device.backend)

    def close(self) -> None:
        self._device.close()


def _stream(next_block: Callable[[], Samples]) -> Generator[bytes, int, None]:
    """Answer each request for a number of frames, keeping what is left of the last block for the next."""
    mixed = b""
    frames = yield b""
    while True:
        size = frames * _FRAME_BYTES
        while len(mixed) < size:
            mixed += next_block().tobytes()
        answer, mixed = mixed[:size], mixed[size:]
        frames = yield answer


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    """Keep off the screen what ALSA, PulseAudio and JACK write straight to standard error as they look for a device."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - first, so that it takes the place of a closed stderr
        saved = os.dup(_STDERR)
        os.dup2(nowhere.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(saved, _STDERR)
            os.close(saved)
