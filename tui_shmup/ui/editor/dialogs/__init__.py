"""The editor's modal screens: questions, forms and help."""
