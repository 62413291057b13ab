"""Text, buttons, dialogs, focus, layout and themes. Nothing here knows what an island is."""
