"""One module a view: what its keys do, and where its pictures go."""
