"""What the editor does to a level, apart from any screen."""
