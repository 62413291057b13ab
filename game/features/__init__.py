"""What a user opens, a folder each. No feature imports another."""
