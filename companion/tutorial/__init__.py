"""Learn to play: a scripted game, and how far each browser has come in it. Nothing here is stored."""
