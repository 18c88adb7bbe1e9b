"""What every route leans on: requests, replies, languages, guards and streams."""
