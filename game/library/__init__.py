"""The player's files: My levels, packs, opening and exporting."""
