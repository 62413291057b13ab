"""Write it: the player writes one small function of the algorithm, and runs it."""
