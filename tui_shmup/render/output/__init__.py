"""From a canvas of pixels to coloured character cells."""
