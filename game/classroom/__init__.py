"""The classroom: a lesson on a projector."""
