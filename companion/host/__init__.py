"""Running the server: serving, warming up, housekeeping and stopping."""
