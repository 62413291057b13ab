"""What the stage shows, worked out without pygame."""
