"""The rules of Build a key, in which the player assembles a shape key from parts."""
