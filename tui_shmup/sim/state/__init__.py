"""The world's data, and the operations that keep it consistent: spawning, releasing and parenting."""
