"""The classroom, which shows a lesson on a projector."""
