"""How the editor changes, inspects and saves a level. Nothing here needs pygame."""
