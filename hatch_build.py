"""Puts the starter, the layouts and assignment.toml into the wheel. The answers stay out."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class StarterHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._draft = TemporaryDirectory()
        if version == "editable":  # that runs from the master copy, which has all of this
            return
        sys.path.insert(0, self.root)  # what is imported here needs no library
        from autograder.course.handout.kit import code_files
        from autograder.course.handout.starter import starter
        from autograder.course.packing import write_folder
        from autograder.questions import question_names

        code_files()  # stops at an answer outside agents/
        write_folder(Path(self._draft.name), starter(question_names()))
        build_data["force_include"] |= {
            self._draft.name: "autograder/starter",
            "assignment.toml": "autograder/assignment.toml",
            "layouts": "pacman/layouts",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._draft.cleanup()
