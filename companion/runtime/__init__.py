"""Tasks, locks, threads and child processes. No other package imports gevent, threading or subprocess."""
