"""What the editor does to a level, and how it keeps it. No pygame."""
