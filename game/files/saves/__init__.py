"""What the game keeps for the player: progress, settings, their own levels and received packs."""
