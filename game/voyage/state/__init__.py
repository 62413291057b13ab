"""Today's voyage and Endless, without their screens."""
