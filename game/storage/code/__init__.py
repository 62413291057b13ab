"""Reading a learner's solution as text. Nothing here runs it."""
