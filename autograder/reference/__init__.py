"""What the reference agents and the known mistakes answered: a JSON file for each question."""
