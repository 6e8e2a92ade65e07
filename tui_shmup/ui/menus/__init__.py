"""The dialogs that open over the title screen or over play."""
