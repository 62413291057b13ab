"""Finding something to play: the title, the map, Endless and the final score."""
