"""A line of authorized keys never admits more than sshd would, and never affects another line."""

import pytest

from benchmarks.arcade.hosting_rig import new_key
from tui_shmup.host.ssh.authorized_keys import AuthorizedKeys

KEY, NEIGHBOUR = new_key(), new_key()
PUBLIC, NEIGHBOURS = (key.export_public_key().decode().strip() for key in (KEY, NEIGHBOUR))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "authorized_keys"


def listed(path, line, encoding="utf-8"):
    path.write_bytes(f"# the club\n{line.replace('KEY', PUBLIC)}\n{NEIGHBOURS}\n".encode(encoding))
    return AuthorizedKeys(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line", ["KEY josé@laptop", " \tKEY\r", "KEY Ana's \"old laptop", 'command="é" KEY # x'])
def test_comments_spacing_and_encodings_do_not_matter(path, caplog, line, encoding):
    assert listed(path, line, encoding).admits(KEY, "192.0.2.7")
    assert not caplog.text


@pytest.mark.parametrize(
    ("options", "host", "admitted"),
    [
        ('From="10.0.0.1"', "192.0.2.7", False),
        ('FROM="192.0.2.7"', "192.0.2.7", True),
        ('from="192.0.2.7"', "::ffff:192.0.2.7", True),
        ('from="192.0.2.0/24,!192.0.2.7"', "192.0.2.7", False),
        ('from="!192.0.2.7"', "192.0.2.8", False),
        ('from="192.0.2.?"', "192.0.2.7", True),
        ('from="192.0.2.?"', "192.0.2.70", False),
        ('from="*.example.com,192.*"', "192.0.2.7", True),
        ('from="2001:DB8:0::/32"', "2001:db8::1", True),
        ('from="2001:db8::/32"', "192.0.2.7", False),
        ('from="fe80::*"', "fe80::1%eth0", True),
        (r'command="echo \"a, b\" from=\"*\"",from="10.0.0.1"', "192.0.2.7", False),
        ('restrict,No-Pty,environment="A=b c",permitopen="a:1"', "192.0.2.7", True),
        ('Expiry-Time="20200101"', "192.0.2.7", False),
        ('expiry-time="299901011200Z"', "192.0.2.7", True),
        ('expiry-time="20200101",expiry-time="29990101"', "192.0.2.7", False),
    ],
)
def test_options_are_honoured_in_any_case(path, caplog, options, host, admitted):
    assert listed(path, f"{options} KEY").admits(KEY, host) is admitted
    assert not caplog.text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('from="192.0.2.7 KEY', "quote is not closed"),
        ("from=192.0.2.7 KEY", "not of the form"),
        ('from="" KEY', "empty pattern"),
        ("from KEY", "no option 'from'"),
        ('form="10.0.0.1" KEY', "no option 'form'"),
        ('from="*",from="*" KEY', "more than one"),
        ('from="192.0.2.7/24" KEY', "not a network"),
        ('from="*,!192.0.2.0/33" KEY', "not a network"),
        ('from="*,!*.example.com" KEY', "excludes a host name"),
        ('from="*, !192.0.2.7" KEY', "excludes a host name"),
        ('from="localhost" KEY', "no host names"),
        ('expiry-time="29991301" KEY', "not a date"),
        ("Cert-Authority KEY", "no certificates"),
        ('principals="ana" KEY', "no certificates"),
        ("verify-required KEY", "cannot check"),
        ('from="10.0.0.1" no-pty KEY', "no public key"),
        ("ssh-ed25519 AAAA", "damaged"),
    ],
)
def test_an_unusable_line_is_skipped_alone_and_logged_once(path, caplog, line, reason):
    keys = listed(path, line)
    assert not keys.admits(KEY, "192.0.2.7")
    assert keys.admits(NEIGHBOUR, "192.0.2.7")
    (message,) = caplog.messages
    assert "line 2 is skipped" in message
    assert reason in message


@pytest.mark.parametrize("separator", ["\u2028", "\x0c", "\x85"])
def test_a_comment_cannot_start_a_line(path, separator):
    assert not listed(path, f"# gone{separator}KEY").admits(KEY, "192.0.2.7")


def test_any_of_a_keys_lines_admits_it_and_a_lost_file_admits_nobody(path):
    keys = listed(path, 'from="10.0.0.1" KEY\nfrom="192.0.2.7" KEY')
    assert keys.admits(KEY, "192.0.2.7")
    path.unlink()
    assert not keys.admits(KEY, "192.0.2.7")
