"""One module for each of the debugger's panels. Each turns the desk into rows."""
