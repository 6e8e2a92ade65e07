import os
import tty

import pytest

from tui_shmup.terminal.posix.writer import Writer


@pytest.mark.parametrize("ends", [os.openpty, os.pipe])
def test_writes_never_wait_for_the_reader_and_arrive_in_order(ends):
    reading, writing = ends()
    if os.isatty(writing):
        tty.setraw(writing)
    writer, chunks = Writer(writing), [b"%07d " % number * 500 for number in range(200)]
    for chunk in chunks:
        writer.write(chunk)
    assert writer.backed_up
    received = b""
    while len(received) < sum(map(len, chunks)):
        received += os.read(reading, 1 << 16)
    writer.close(5)
    assert received == b"".join(chunks)
    assert os.get_blocking(writing)
    os.close(reading)
    os.close(writing)
