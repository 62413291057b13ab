"""One stop of a lesson, worked out and drawn. The classroom and the exports share it."""
