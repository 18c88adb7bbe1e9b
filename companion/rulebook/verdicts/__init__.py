"""Yes or No: a question is read whole, and the engine plays it out. A question with a word left over gets neither."""
