"""The process that runs student code: its start, its limits and its confinement.

It is told no expected value and keeps no score. It imports only this package, the engine and the student's files.
"""
