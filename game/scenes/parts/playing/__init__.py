"""What the puzzle and reveal screens are built on."""
