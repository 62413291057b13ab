"""What the editor does to a level and how it saves it, which needs no pygame."""
