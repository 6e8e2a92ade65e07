"""What all apps and screens of the game are built on."""
