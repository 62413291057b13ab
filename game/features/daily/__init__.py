"""Today's voyage and Endless, the two ways to play generated boards."""
