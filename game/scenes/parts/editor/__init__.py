"""The editor's menus, dialogs and saving."""
