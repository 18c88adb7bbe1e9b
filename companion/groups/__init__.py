"""Groups of friends: who belongs, what they have played, and moving or ending a group."""
