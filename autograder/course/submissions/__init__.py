"""What students hand in. `downloads.py` says whose each upload is, and `uploads.py` finds its agent files."""
