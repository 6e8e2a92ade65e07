"""Running BulletML, by the rules of libbulletml 0.0.6. Its frame is pixels, y down, degrees clockwise from up."""
