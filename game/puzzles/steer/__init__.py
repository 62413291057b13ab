"""The rules of Steer, in which the player flips cells until a search finds the flags in order."""
