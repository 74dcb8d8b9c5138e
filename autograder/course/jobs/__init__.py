"""Running the checks on a class. `dispatch.py` sends to the machines each job that the store cannot answer."""
