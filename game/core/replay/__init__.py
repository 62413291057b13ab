"""A recorded search, laid out in time so that it can be played, described and predicted."""
