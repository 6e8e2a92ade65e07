"""The Textual app. Screens hold no rules: they send inputs and read views."""
