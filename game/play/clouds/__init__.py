"""The puzzle screen of Clouds, and its form in the editor."""
