"""The system calls behind the driver. Import these modules only where `termios` exists."""
