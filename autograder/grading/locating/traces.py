"""One run of a check, with the lines that each of its calls ran."""

from contextlib import suppress
from keyword import iskeyword
from typing import NamedTuple

from autograder.grading.locating.reruns import CALLS_A_TRY, MOST_STEPS, STEPS_A_TRY, Call, Failure, Rerun
from autograder.grading.locating.source import Function, Key, Source, Spot
from autograder.student import Remote
from autograder.worker.faults import StudentFault
from autograder.worker.tracing import OutOfSteps, Tracer, take_coverages

GARBLED = StudentFault, TypeError, ValueError  # what the worker says is not to be trusted
FEW_STEPS = 20_000


class Trace(NamedTuple):
    failure: Failure | None
    calls: list[Call]
    lines: list[set[Spot]]  # for each call, those that the student wrote
    entries: list[set[Key]]  # for each call, the functions that it called directly
    kinds: dict[Key, dict[str, set[str]]]  # for each function, what each variable held

    @property
    def all_lines(self) -> set[Spot]:
        return set().union(*self.lines)

    @property
    def last(self) -> int:
        """The number of the last call that ran any of the student's lines."""
        return max((number for number, lines in enumerate(self.lines) if lines), default=0)

    @property
    def tries(self) -> float:
        """What a run like this one counts as."""
        return 1 + sum(1 / CALLS_A_TRY + call.steps / STEPS_A_TRY for call in self.calls)

    def tracer(self, number: int) -> Tracer:
        """For the same call on edited code. It allows many times the steps that the call took, if it finished."""
        crashed = self.failure and self.failure.fault and self.failure.fault.kind != OutOfSteps.__name__
        if number >= len(self.calls) - bool(crashed):
            return Tracer(MOST_STEPS)
        return Tracer(FEW_STEPS + 5 * self.calls[number].steps)

    def runs(self, function: Function) -> bool:
        return any(file == function.file.name and line in function.span for file, line in self.all_lines)

    def earlier_cases(self) -> dict[int, Call]:
        """The calls that the failing case can do without: those before its agent or planner was made.

        Whatever makes an object stays, since the case may use it.
        """
        earlier = enumerate(self.calls[: self.agent_start])
        return {number: call for number, call in earlier if not isinstance(call.value, Remote)}

    @property
    def agent_start(self) -> int:
        """The number of the call that made the failing case's agent or planner, if it has one."""
        made = [number for number, call in enumerate(self.calls) if isinstance(call.value, Remote)]
        return made[-1] if made else self.case_start

    @property
    def case_start(self) -> int:
        """The number of the first call since the last finding that had calls of its own."""
        return next((n for n, call in enumerate(self.calls) if call.place == self.calls[-1].place), 0)


def read_trace(student: Rerun, source: Source, failure: Failure | None) -> Trace:
    """Of the check that has just run, with a `Coverage` for each call."""
    trace = Trace(failure, student.calls, [], [], {})
    with suppress(*GARBLED):
        for lines, entries, kinds in student.ask(take_coverages)[: len(trace.calls)]:
            functions = source.functions_at(lines)
            trace.lines.append(
                {(each.file.name, line) for each in functions for line in each.own_lines} & set(lines)
            )
            trace.entries.append({function.key for function in source.functions_at(entries)})
            for file, line, name, kind in kinds:
                is_name = all(word.isidentifier() and not iskeyword(word) for word in str(name).split("."))
                if is_name and (function := source.function_at(file, line)):
                    trace.kinds.setdefault(function.key, {}).setdefault(str(name), set()).add(str(kind))
    return trace
