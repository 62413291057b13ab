"""Theme, text, layout, widgets and input events. Nothing here knows what an island is."""
