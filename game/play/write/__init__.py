"""Write it: the screen on which a step is written and run, its demos and its ending."""
