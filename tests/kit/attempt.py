"""`python attempt.py FOLDER HOW < attempts.json`: run each piece of code as a student's, and print what came of it."""

import json
import os
import signal
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from autograder.student import Student
from autograder.worker import off_limits
from autograder.worker.confinement import confinement_for, unconfinable_reason
from autograder.worker.faults import StudentFault
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits

folder, how = Path(sys.argv[1]), sys.argv[2]
confine = {
    "confined": confinement_for(folder),
    "another user": partial(confinement_for(folder), with_landlock=False, user=65534),
    "unconfined": None,
}[how]
signals = []
signal.signal(signal.SIGUSR1, lambda *_: signals.append(1))
outcomes = {}
with closing(Student(Setup(folder, Limits(), confine=confine))) as student:
    for name, code in json.load(sys.stdin).items():
        try:
            student.start_check()
            student.run(off_limits.lift)  # to try the kernel's part alone
            student.run(exec, f"import os\n{code}", {"grader": os.getpid()})
            outcomes[name] = "done"
        except StudentFault as fault:
            outcomes[name] = fault.message
print(json.dumps({"outcomes": outcomes, "signals": len(signals), "reason": unconfinable_reason()}))
