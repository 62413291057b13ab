"""The files behind My levels and the pack editor. No pygame."""
