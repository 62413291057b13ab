"""Drawings of the game's own things: the sea, islands, a search and the shelf of shapes."""
