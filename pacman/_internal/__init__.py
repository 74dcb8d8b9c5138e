"""Files, caches and other parts that serve the kit itself. No agent needs them."""
