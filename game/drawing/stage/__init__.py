"""The classroom's stage, which shows one stop of a lesson. The exports draw it too."""
