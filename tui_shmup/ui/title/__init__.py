"""The title screen, with its logo and its demo."""
