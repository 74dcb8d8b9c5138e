"""The process that runs student code: its start, its limits and its confinement.

It is told no expected value and keeps no score. It imports only this package, the engine and the student's files.

Starting one:      process (the grader's end), launch, fork_server, child (the worker's end), in_process
Making a call:     server, objects, wire, faults
Limits:            watchdog, ticker, stopwatch and endless from inside; guard and stack_dump from outside
What code finds:   surroundings, prints, chance, off_limits
Confinement:       confinement, landlock, system_calls
What checks send:  probes, toys
Finding a fault:   tracing, diary, editing
"""
