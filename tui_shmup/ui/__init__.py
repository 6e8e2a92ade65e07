"""The Textual app. Screens hold no rules: they send inputs and commands, and read views."""
