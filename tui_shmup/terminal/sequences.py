"""The escape sequences that the game sends, and the replies it expects."""

import re

BEGIN_FRAME = "\x1b[?2026h"
END_FRAME = "\x1b[?2026l"
RESET_STYLE = "\x1b[0m"

ASK_STATUS = "\x1b[5n"
STATUS_REPLY = b"\x1b[0n"
ASK_IDENTITY = "\x1b[c"
IDENTITY_REPLY = re.compile(rb"\x1b\[\?[\d;]*c")

# Kitty keyboard flags: escape codes (1), releases (2), base-layout keys (4), every key (8) and its text (16).
PUSH_KEYBOARD = "\x1b[>31u"
POP_KEYBOARD = "\x1b[<u"
ASK_KEYBOARD = "\x1b[?u"
KEYBOARD_REPLY = re.compile(rb"\x1b\[\?(\d{1,3})u")
RELEASES_FLAG = 2

MOUSE_ON = "\x1b[?1000h\x1b[?1003h\x1b[?1006h"
_MOUSE_OFF = "\x1b[?1003l\x1b[?1000l\x1b[?1006l"

# The alternate screen, no cursor, no line wrap, focus reports and bracketed paste. Each screen has its own
# keyboard flags, so they are pushed after the switch and popped before the switch back.
TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
# mosh and GNU screen have no alternate screen, so the picture is erased before the switch back.
RESTORE_SCREEN = _MOUSE_OFF + "\x1b[?2004l\x1b[?1004l\x1b[?7h" + RESET_STYLE + "\x1b[H\x1b[J\x1b[?1049l\x1b[?25h"
HAND_BACK = POP_KEYBOARD + RESTORE_SCREEN

# A dropped connection gives the game no chance to hand the terminal back. With the keyboard flags left on, letters and
# Enter reach the shell as escape codes, so no command can be typed.
REPAIR_BY_COMMAND = "Type reset and press Enter."
REPAIR_BY_TERMINAL = "Reset the terminal itself (kitty: Ctrl+Shift+Delete), or open a new tab."
