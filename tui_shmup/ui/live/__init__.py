"""The screens for flying together and for watching."""
