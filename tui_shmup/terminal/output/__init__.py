"""From cells and styles to bytes, at the pace that the link can carry."""
