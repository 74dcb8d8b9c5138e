"""The process that runs student code. It is told no expected value and keeps no score.

A worker imports only this package, the engine and the student's files.
"""
