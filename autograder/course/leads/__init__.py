"""Leads on copying. They point staff at code that is worth reading, and never change a grade."""
