import json
import os
import tarfile
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.handing_in import agents_folder, is_module
from autograder.course.submissions.expected import expected_of
from autograder.course.submissions.uploads import Expected, read_upload, require_this_assignment
from autograder.grading.assignment import load_assignment
from autograder.worker.faults import GraderFault
from pacman.errors import InputError

EXPECTED = Expected("Lab", ["puzzles"], {"puzzles.py": "def bridge(): ...\ndef cliff(): ..."})
THREE = EXPECTED._replace(starter=EXPECTED.starter | {"q_learning.py": "", "features.py": ""})
UUID = "3f2b8c1e-9a4d-4e6f-8b1a-0c2d3e4f5a6b"
HOLE = 'raise NotImplementedError("not written yet: puzzles")'


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path, lay_out, zipped):
    def run(files, expected=EXPECTED):
        if request.param == "folder":
            return read_upload(lay_out(tmp_path, files), expected)
        return read_upload(lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip", expected)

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
    upload = read({f"Übung 3/agents/{name}": "mine"}, THREE)
    assert upload.files == {"q_learning.py": b"mine"}
    assert name in upload.notes[0] and not upload.doubtful


def test_zips_within_zips_are_opened_and_clutter_is_ignored(read, zipped):
    inner = zipped({"agents\\puzzles.py": "mine", "__MACOSX/agents/._puzzles.py": "junk"})
    checkpoints = {
        ".ipynb_checkpoints/puzzles.py": "old",
        "env/pyvenv.cfg": "",
        "env/lib/puzzles.py": "theirs",
    }
    upload = read({"a/b.zip": zipped({"c.ZIP": inner})} | checkpoints)
    assert (upload.files, upload.doubtful) == ({"puzzles.py": b"mine"}, False)
    assert upload.notes == ["Skipped the Python environment in env."]


def test_a_copy_of_the_kit_is_ignored_even_in_a_folder_called_pacman(read):
    kit = ["autograder/questions/q_learning.py", "pacman/game/features.py", "pacman/core.py", "autograder.py"]
    upload = read({f"pacman/{name}": "theirs" for name in kit} | {"pacman/puzzles.py": "import autograder"})
    assert list(upload.files) == ["puzzles.py"] and not upload.doubtful


def test_the_pages_of_the_handout_are_not_listed_as_unused(read):
    names = ["autograder.py", "README.md", "docs/rules.md", "mine.csv", "agents/puzzles.py"]
    assert read({f"lab/{name}": "" for name in names}).notes[0] == "Not used: lab/mine.csv."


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
    upload = read(
        {f"{earlier}/puzzles.py": "1", f"{earlier}/q_learning.py": "1", f"{later}/puzzles.py": "2"}, THREE
    )
    assert upload.files == {"puzzles.py": b"2"}
    assert upload.doubtful and f"Graded {later}, and not {earlier}." in upload.notes[0]


def test_work_is_preferred_to_an_untouched_starter(read):
    upload = read({"agents/puzzles.py": HOLE, "agents/q_learning.py": HOLE, "puzzles.py": "mine"}, THREE)
    assert upload.files == {"puzzles.py": b"mine"} and upload.doubtful


def test_of_two_versions_the_later_is_graded_and_the_choice_is_flagged(read):
    upload = read({"puzzles.py": "0", "puzzles-10.py": "10", "puzzles-2.py": "2"})
    assert upload.files == {"puzzles.py": b"10"} and upload.doubtful


def test_identical_copies_are_no_cause_for_doubt(read):
    assert not read({"agents/puzzles.py": "1", "puzzles.py": "1", "puzzles-1.py": "1"}).doubtful


def test_files_in_different_folders_are_put_together_and_flagged(read):
    upload = read({"q1/puzzles.py": "1", "q2/q_learning.py": "2"}, THREE)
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
    for data, cause in [
        (zipped({f"{n}.py": bytes(999_999) for n in range(110)}), "100 MB"),
        (zipped({"puzzles.py": bytes(1_000_001)}), "1 MB"),
        (zipped({"a/" * 500 + "puzzles.py": ""}), "nested"),
        (nested, "more than 4 archives"),
    ]:
        (tmp_path / "a.zip").write_bytes(data)
        upload = read_upload(tmp_path / "a.zip", EXPECTED)
        assert upload.refusal and cause in " ".join([upload.refusal, *upload.notes])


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


def manifest(**fields):
    return {"submission.json": json.dumps({"format": 1, "assignment": "Lab"} | fields)}


MODULES = ["puzzles.py", "puzzles_v1.py", "puzzles_2.py", "Puzzles_copy.py", "features_1.py", "tools.py"]


@given(
    st.dictionaries(st.sampled_from(MODULES), st.sampled_from([b"", b"mine", HOLE.encode()]), min_size=1),
    st.sampled_from(
        ["", "submission/", "submission (1).zip", "Ann's lab.ZIP", "submission.zip.txt", "submission"]
    ),
)
def test_what_submit_wrote_is_graded_as_it_stands(tmp_path_factory, lay_out, zipped, agents, arrival):
    files = manifest() | {f"agents/{name}": text for name, text in agents.items()}
    unzipped = not arrival or arrival.endswith("/")
    files = {arrival + name: text for name, text in files.items()} if unzipped else {arrival: zipped(files)}
    upload = read_upload(lay_out(tmp_path_factory.mktemp("upload"), files), EXPECTED)
    assert upload.files == agents
    assert upload.doubtful == ("puzzles.py" not in agents)


def test_a_whole_kit_with_its_zip_and_earlier_ones_leaves_no_doubt(read, zipped):
    agents = {"agents/puzzles.py": "mine", "agents/tools.py": ""}
    old = zipped(manifest() | {"agents/puzzles.py": "old"})
    upload = read(agents | {"submission.zip": zipped(manifest() | agents), "earlier-submissions/a.zip": old})
    assert (upload.files, upload.doubtful) == ({"puzzles.py": b"mine", "tools.py": b""}, False)


@pytest.mark.parametrize("backup", ["puzzles_v1.py", "puzzles_1.py", "puzzles - Copy.py", "puzzles_old.py"])
def test_a_backup_does_not_win_over_the_file_itself(read, backup):
    upload = read(
        {"puzzles.py": "def bridge(): 2\ndef cliff(): 2", backup: "def bridge(): 1\ndef cliff(): 1"}
    )
    assert b"2" in upload.files["puzzles.py"] and upload.doubtful


def test_a_helper_with_a_suffix_keeps_its_name(read):
    upload = read(
        {"puzzles.py": "from agents.features_1 import x", "features.py": "", "features_1.py": "1"}, THREE
    )
    assert (upload.files["features.py"], upload.files["features_1.py"]) == (b"", b"1")


@pytest.mark.parametrize("name", ["ann_puzzles.py", "my lab 3.py"])
@pytest.mark.parametrize("beside", [{}, {"puzzles.py": HOLE}])
def test_an_oddly_named_file_is_known_by_its_code(read, name, beside):
    code = b"def bridge(): 1\ndef cliff(): 2"
    upload = read({name: code, "test_puzzles.py": "def test(): 1"} | beside)
    assert upload.files == {"puzzles.py": code} and upload.doubtful


@pytest.mark.parametrize(
    ("name", "mode"), [("a.tar.gz", "gz"), ("a.TGZ", "gz"), ("a.tar", ""), ("a.tar.xz", "xz")]
)
def test_a_tar_is_graded_for_review(read, name, mode):
    with tarfile.open(fileobj=(data := BytesIO()), mode=f"w:{mode}") as archive:
        entry = tarfile.TarInfo("./lab/agents/puzzles.py")
        entry.size = 4
        archive.addfile(entry, BytesIO(b"mine"))
    upload = read({name: data.getvalue()})
    assert upload.files == {"puzzles.py": b"mine"} and upload.doubtful


def test_what_no_agent_imports_is_skipped_with_a_note(read):
    conda = {"env/conda-meta/history": "", "env/lib/python3.11/puzzles.py": "theirs", "env/bin/x": ""}
    upload = read(
        {"puzzles.py": "mine", "saved_table.py": "#" * 1_100_000, "data.bin": bytes(2_000_000)} | conda
    )
    assert (upload.files, upload.doubtful) == ({"puzzles.py": b"mine"}, False)
    assert all(name in str(upload.notes) for name in ("saved_table.py", "environment in env", "data.bin"))
    assert read({"puzzles.py": "from . import saved_table", "saved_table.py": "#" * 1_100_000}).doubtful


def test_only_a_supplied_file_is_filled_in(read):
    expected = expected_of(load_assignment().only(["model-based", "td-learning"]))
    upload = read({"model_based.py": "mine"}, expected)
    assert "td_learning.py" not in upload.files and "Filled in" in str(upload.notes)
    assert all(map(is_module, upload.files))
    assert b"not written" not in upload.files["value_iteration.py"]
    second_lab = load_assignment().only(["model-based"])._replace(builds_on=("value-iteration",))
    assert "value_iteration.py" not in read({"model_based.py": "mine"}, expected_of(second_lab)).files
    assert read({"value_iteration.py": "mine"}, expected).files["value_iteration.py"] == b"mine"


def test_a_report_and_the_release_come_along(read):
    upload = read(manifest(release="2") | {"agents/puzzles.py": "", "report.pdf": "%PDF"})
    assert (upload.documents, upload.release, upload.doubtful) == ({"report.pdf": b"%PDF"}, "2", False)


@pytest.mark.parametrize("fields", [{"assignment": "Lab 2"}, {"questions": ["features"]}])
def test_another_lab_goes_to_review_and_stops_a_class_that_is_mostly_such(read, fields):
    other = read(manifest(**fields) | {"agents/puzzles.py": ""})
    ours = read(manifest(questions=["puzzles", "features"]) | {"agents/puzzles.py": ""})
    assert other.doubtful and other.files and not ours.doubtful
    require_this_assignment([other])
    require_this_assignment([other, other, ours, ours])
    with pytest.raises(InputError, match="2 of the 3"):
        require_this_assignment([other, other, ours])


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
