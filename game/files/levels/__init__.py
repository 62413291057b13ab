"""The level format: reading, checking and writing levels and packs, and their share codes."""
