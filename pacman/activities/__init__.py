"""What a person can do (play, watch, replay, work in the lab) as state and commands, with no drawing."""
