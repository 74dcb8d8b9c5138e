import os
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.handing_in import agents_folder
from autograder.course.submissions.uploads import read_upload
from autograder.worker.faults import GraderFault

EXPECTED = ["__init__.py", "q_learning.py", "puzzles.py", "features.py"]
UUID = "3f2b8c1e-9a4d-4e6f-8b1a-0c2d3e4f5a6b"
HOLE = 'raise NotImplementedError("not written yet: puzzles")'


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path, lay_out, zipped):
    def run(files):
        if request.param == "folder":
            return read_upload(lay_out(tmp_path, files), EXPECTED)
        return read_upload(lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip", EXPECTED)

    return run


@pytest.mark.parametrize(
    "name",
    [
        "q_learning-2.py",
        f"q_learning-{UUID}.py",
        "Q-Learning (1).PY",
        "q_learning.py.txt",
        "qlearning copy.py",
    ],
)
def test_a_renamed_file_is_found_and_the_renaming_is_noted(read, name):
    upload = read({f"Übung 3/agents/{name}": "mine"})
    assert upload.files == {"q_learning.py": b"mine"}
    assert name in upload.notes[0] and not upload.doubtful


def test_zips_within_zips_are_opened_and_clutter_is_ignored(read, zipped):
    inner = zipped({"agents\\puzzles.py": "mine", "__MACOSX/agents/._puzzles.py": "junk"})
    checkpoints = {
        ".ipynb_checkpoints/puzzles.py": "old",
        "env/pyvenv.cfg": "",
        "env/lib/puzzles.py": "theirs",
    }
    assert read({"a/b.zip": zipped({"c.ZIP": inner})} | checkpoints) == (
        {"puzzles.py": b"mine"},
        [],
        "",
        False,
    )


def test_a_copy_of_the_kit_is_ignored_even_in_a_folder_called_pacman(read):
    kit = ["autograder/questions/q_learning.py", "pacman/game/features.py", "pacman/core.py", "autograder.py"]
    upload = read({f"pacman/{name}": "theirs" for name in kit} | {"pacman/puzzles.py": "import autograder"})
    assert list(upload.files) == ["puzzles.py"] and not upload.doubtful


def test_the_pages_of_the_handout_are_not_listed_as_unused(read):
    names = ["autograder.py", "README.md", "docs/rules.md", "docs/mine.md", "agents/puzzles.py"]
    assert read({f"lab/{name}": "" for name in names}).notes[0] == "Not used: lab/docs/mine.md."


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("attempt9", "attempt10"),
        ("agents", "agents (1)"),
        ("2027-01-15", "2027-02-01"),
        ("agents-7", f"agents-{UUID}"),
        ("agents copy", "agents"),
        ("old/agents", "work"),
    ],
)
def test_attempts_are_never_mixed(read, earlier, later):
    upload = read({f"{earlier}/puzzles.py": "1", f"{earlier}/q_learning.py": "1", f"{later}/puzzles.py": "2"})
    assert upload.files == {"puzzles.py": b"2"}
    assert upload.doubtful and f"Graded {later}, and not {earlier}." in upload.notes[0]


def test_work_is_preferred_to_an_untouched_starter(read):
    upload = read({"agents/puzzles.py": HOLE, "agents/q_learning.py": HOLE, "puzzles.py": "mine"})
    assert upload.files == {"puzzles.py": b"mine"} and upload.doubtful


def test_of_two_versions_the_later_is_graded_and_the_choice_is_flagged(read):
    upload = read({"puzzles.py": "0", "puzzles-10.py": "10", "puzzles-2.py": "2"})
    assert upload.files == {"puzzles.py": b"10"} and upload.doubtful


def test_identical_copies_are_no_cause_for_doubt(read):
    assert not read({"agents/puzzles.py": "1", "puzzles.py": "1", "puzzles-1.py": "1"}).doubtful


def test_files_in_different_folders_are_put_together_and_flagged(read):
    upload = read({"q1/puzzles.py": "1", "q2/q_learning.py": "2"})
    assert len(upload.files) == 2 and upload.doubtful


def test_imported_helpers_come_along_and_other_files_are_listed(read):
    files = {"puzzles.py": "from agents import (\n  tools,\n  puzzles_2)", "tools-1.py": "import agents.more"}
    upload = read(files | {"more.py": "", "puzzles_2.py": "", "scratch.py": "", "report.pdf": ""})
    assert sorted(upload.files) == ["more.py", "puzzles.py", "puzzles_2.py", "tools.py"]
    assert "scratch.py" in str(upload.notes) and "report.pdf" in str(upload.notes)


def test_an_upload_with_no_agent_says_what_it_held(read):
    upload = read({"work.rar": "?", "broken.zip": "?"})
    assert upload.refusal and "work.rar" in str(upload.notes) and "broken.zip" in str(upload.notes)


@pytest.mark.parametrize(
    "path", ["../x.py", "/tmp/x.py", "C:\\x.py", "agents/../../x.py", "__MACOSX/../../x"]
)
def test_an_archive_that_escapes_is_refused(read, zipped, path):
    upload = read({"work.zip": zipped({"puzzles.py": "mine", path: "out"})})
    assert "leads out" in upload.refusal and not upload.files


def test_uploads_past_the_limits_are_refused(tmp_path, zipped):
    nested = zipped({"puzzles.py": ""})
    for _ in range(4):
        nested = zipped({"inner.zip": nested})
    piece = zipped({"zeros": bytes(10_000_000)})
    for data, cause in [
        (zipped({f"{n}.zip": piece for n in range(11)}), "100 MB"),
        (zipped({"puzzles.py": bytes(1_000_001)}), "1 MB"),
        (zipped({"a/" * 500 + "puzzles.py": ""}), "nested"),
        (zipped({f"{n}.py": "" for n in range(1_001)}), "1,000"),
        (nested, "zips within zips"),
    ]:
        (tmp_path / "a.zip").write_bytes(data)
        assert cause in read_upload(tmp_path / "a.zip", EXPECTED).refusal


def test_a_method_that_unpacks_without_a_cap_is_not_opened(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w", ZIP_BZIP2) as archive:
        archive.writestr("puzzles.py", "mine")
    assert "Deflate" in read_upload(tmp_path / "a.zip", EXPECTED).notes[0]


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege on Windows")
def test_links_and_pipes_are_not_read(tmp_path, root):
    (tmp_path / "puzzles.py").symlink_to(root / "agents" / "puzzles.py")
    (tmp_path / "agents").symlink_to(root / "agents")
    os.mkfifo(tmp_path / "q_learning.py")
    upload = read_upload(tmp_path, EXPECTED)
    assert not upload.files and len(upload.notes) == 3


def test_the_manifest_of_submit_is_understood(read):
    assert read({"agents/puzzles.py": "", "submission.json": '{"format": 1}'}).notes == []
    with pytest.raises(GraderFault, match="format 2"):
        read({"agents/puzzles.py": "", "submission.json": '{"format": 2}'})


def test_the_grader_gets_plain_copies_in_a_private_folder():
    with agents_folder({"puzzles.py": b"mine"}) as folder:
        assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
            "puzzles.py": b"mine",
            "__init__.py": b"",
        }
        assert os.name == "nt" or folder.parent.stat().st_mode & 0o077 == 0
    assert not folder.exists()


@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_gives_the_right_text_or_none(tmp_path_factory, zipped, damage):
    data = bytearray(zipped({"agents/puzzles.py": "mine " * 20}))
    for place, byte in damage:
        data[place % len(data)] = byte
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(data)
    upload = read_upload(path, EXPECTED)
    assert upload.files == {"puzzles.py": b"mine " * 20} or upload.refusal


STEPS = ["agents", "puzzles.py", "puzzles-2.py", "x.py", "a1", "a2", "..", ".", "", "é", "old", "b.zip", "\n"]


@given(st.lists(st.lists(st.sampled_from(STEPS), min_size=1, max_size=3).map("/".join), unique=True))
def test_any_paths_give_a_flat_folder_or_a_refusal(tmp_path_factory, paths):
    with ZipFile(data := BytesIO(), "w") as archive:
        for path in filter(None, paths):
            archive.writestr(path, f"import x  # {path!r}")
    path = tmp_path_factory.getbasetemp() / "any.zip"
    path.write_bytes(data.getvalue())
    upload = read_upload(path, EXPECTED)
    assert set(upload.files) <= {"puzzles.py", "x.py"} and bool(upload.files) != bool(upload.refusal)
