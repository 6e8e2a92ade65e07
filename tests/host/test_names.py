"""Names, keys and the small parts, with no server."""

import pytest

from tui_shmup.cli.serve import connect_command
from tui_shmup.host.process.environment import allowed_environment
from tui_shmup.host.ssh.listener import address_of
from tui_shmup.store.names import clean_name


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        ("ace", "ace"),
        ("Zoë", "Zoe"),
        ("\x1b[31mred", "31mred"),
        ("[bold]b[/]", "boldb"),
        ("abc\u202edef\n", "abcdef"),
        ("--help", "help"),
        ("'; DROP TABLE players", "DROPTABLEplayers"),
        ("x" * 100, "x" * 16),
        ("../..", "pilot"),
    ],
)
def test_a_name_keeps_only_harmless_characters(wanted, name):
    assert clean_name(wanted) == name


def test_only_listed_variables_with_plain_values_are_used():
    sent = {b"TERM": b"xterm-kitty", b"LANG": b"../../etc", b"LC_ALL": b"\xff", b"LD_PRELOAD": b"x", b"NO_COLOR": b"1"}
    assert allowed_environment(sent) == {"TERM": "xterm-kitty", "NO_COLOR": "1"}


def test_an_ipv6_network_counts_as_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::ffff:2") != address_of("2001:db8:0:1::1")
    assert address_of("::ffff:192.0.2.1") == address_of("192.0.2.1") != address_of("192.0.2.2")


def test_the_command_to_connect_compresses_only_over_a_network():
    local, distant = connect_command("127.0.0.1", 2222).split(), connect_command("arcade.example", 22).split()
    assert (local[:3], local[-1]) == (["ssh", "-p", "2222"], "localhost")
    assert (distant[:3], distant[-1]) == (["ssh", "-C", "-o"], "arcade.example")
