"""Running the checks on a folder of agents, and judging what they find. Start at `whole_folder.py`."""
