"""The classroom's dialogs, for setting the stage and writing a lesson's stops."""
