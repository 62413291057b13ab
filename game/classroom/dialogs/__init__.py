"""Setting the stage, writing stops, and the clicker's other buttons."""
