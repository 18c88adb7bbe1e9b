"""These views build the parts of the board that players see during a game."""
