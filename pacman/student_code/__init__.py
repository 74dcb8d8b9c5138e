"""Loading a folder of agents, and putting its errors into words."""
