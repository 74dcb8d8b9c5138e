"""Verdicts kept from one run to the next: the latest for each submission and question."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.grading.verdicts import Verdict
from pacman.errors import InputError

FORMAT = 1
FILE_NAME = "results.sqlite"


class Store:
    """`version` is a digest of all that the verdicts depend on."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def find(self, submission: str, question: str, version: str) -> list[Verdict] | None:
        row = self._database.execute(
            "SELECT verdicts FROM results WHERE submission = ? AND question = ? AND version = ?",
            (submission, question, version),
        ).fetchone()
        return [Verdict.from_json(data) for data in json.loads(row[0])] if row else None

    def keep(self, submission: str, question: str, version: str, verdicts: Sequence[Verdict]) -> None:
        text = json.dumps([verdict.to_json() for verdict in verdicts])
        self._database.execute(
            "REPLACE INTO results VALUES (?, ?, ?, ?)", (submission, question, version, text)
        )

    def forget(self) -> None:
        self._database.execute("DELETE FROM results")


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Each result is on disk as soon as it is kept. The lock keeps a second run out of the same folder."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) not in (0, FORMAT):
                raise InputError(
                    f"{path} has format {found}, and this version reads {FORMAT}. Delete it to grade afresh."
                )
            # With a log, a result outlives this process without a wait for the disk.
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            database.executescript(
                f"PRAGMA user_version = {FORMAT}; CREATE TABLE IF NOT EXISTS results "
                "(submission, question, version, verdicts, PRIMARY KEY (submission, question))"
            )
            yield Store(database)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(
                f"Another run is grading into {folder}. Wait for it, or choose another --out."
            ) from None
        raise InputError(
            f"Cannot use {path}: {error}. If it is damaged, delete it to grade afresh."
        ) from None
