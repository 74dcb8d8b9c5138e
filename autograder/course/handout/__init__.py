"""What students get. `build.py` puts it together from the starter, the kit and the pages, and has it proved."""
