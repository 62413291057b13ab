"""Reading a learner's solution as text, and finding the function to call. Nothing here runs it."""
