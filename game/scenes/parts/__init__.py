"""What screens share. Screens import from here, and never from each other."""
