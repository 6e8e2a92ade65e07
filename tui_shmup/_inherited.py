"""What the environment said when the package was first imported. Under pytest, that is before any test has run."""

import os

INHERITED_HOME = os.environ.get("TUI_SHMUP_HOME")
