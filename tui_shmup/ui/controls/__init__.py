"""From keys and the pointer to one Input a tick."""
