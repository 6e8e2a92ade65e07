"""What can be played: the levels on offer, and the run that each mode makes of them."""
