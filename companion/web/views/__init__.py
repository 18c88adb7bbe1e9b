"""What the templates show, worked out from stored positions."""
