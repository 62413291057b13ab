"""Fool the bot: draw islands that a mistaken shape key counts wrongly."""
