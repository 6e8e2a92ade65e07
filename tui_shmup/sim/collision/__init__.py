"""Finding which colliders touch, and reporting Enter, Stay and Leave."""
