"""The state of the classroom: a lesson, the stop on show, its sentences and its questions."""
