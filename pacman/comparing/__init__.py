"""What `compare` does: list the entrants, run each over several seeds, and sum up how sure the results are."""
