"""The parts of the play screen: the session, the loop that runs it, and the view that shows it."""
