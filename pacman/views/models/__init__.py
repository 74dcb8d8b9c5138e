"""What the views show, with no drawing and no input: runs of games, sweeps, and errors against true values."""
