"""Finding something to play: the title, the map, today's voyage, Endless and the final score."""
