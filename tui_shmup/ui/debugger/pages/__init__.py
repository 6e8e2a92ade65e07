"""One module for each of the debugger's panels. Each turns the debugger's state into rows."""
