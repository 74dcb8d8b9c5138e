"""The engine: worlds to learn in, and the loop that runs an agent in them. Start reading at `core.py`."""
