"""This package provides tasks, locks, threads and child processes.

Apart from `host`, no other package imports gevent, threading or subprocess.
"""
