"""Moving ships, bullets, scripted actors and the camera."""
