"""The play loop: who gives the inputs, how time may pass, and who is told."""
