"""Walking a class's download: who the students are, and which files are theirs."""

import os
import struct
import tracemalloc
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.files.downloads import students, tree
from game.files.downloads.sites import Student, site_name_of
from game.files.downloads.students import read_download
from tests.made_files import download, moodle, zipped

WORK = "work"
ADA, BEN = moodle("Ada Example", 101), moodle("Ben Sample", 102)


def is_work(file):
    """Return whether a file holds what these tests stand in for a solution."""
    try:
        return file.read().startswith(WORK.encode())
    except BadInput:
        return False


def files_by_student(found):
    """Return the own paths of each student's files, by their name and any id."""
    return {
        f"{it.student.name} {it.student.id}".strip(): sorted(it.files) for it in found.submissions
    }


@pytest.fixture(params=["class", "class.zip"])
def read(request, tmp_path):
    """Return a function that reads some files as a download: first a folder, and then a zip."""
    return lambda files: read_download([download(tmp_path / request.param, files)], is_work)


@pytest.mark.parametrize(
    ("name", "student", "original"),
    [
        ("Ada Example_101_assignsubmission_file_", ("Ada Example", "101"), ""),
        ("Ada Example_101_assignsubmission_file", ("Ada Example", "101"), ""),
        ("A_B 2_007_assignsubmission_onlinetext_", ("A_B 2", "007"), ""),
        ("李 明_5_assignsubmission_file_a_1_2_b.py", ("李 明", "5"), "a_1_2_b.py"),
        ("exampleada_3001_8001_islands.py", ("exampleada", "3001"), "islands.py"),
        ("exampleada_LATE_3001_8001_my_1_2_a-2.py", ("exampleada", "3001"), "my_1_2_a.py"),
        ("o-neilben_7_8_solution.py-1.txt", ("o-neilben", "7"), "solution.py.txt"),
        ("_7_8_a-3f2a9c1e-1b2c-4d5e-8f90-a1b2c3d4e5f6.py", ("7", "7"), "a.py"),
        ("exampleada_3001_text.html", ("exampleada", "3001"), "text.html"),
    ],
)
def test_a_sites_name_gives_the_student_and_their_own_name_for_it(name, student, original):
    assert site_name_of(name)[:2] == (Student(*student), original)


@pytest.mark.parametrize("above", ["", "Week 3/", "a/b/c/d/e/f/"])
def test_moodles_students_are_found_at_any_depth(read, above):
    found = read(
        {
            f"{above}{ADA}/a.py": WORK,
            f"{above}{ADA.replace('file', 'onlinetext')}/onlinetext.html": "",
            f"{above}{BEN}/answer.docx": "",
            f"{above}{moodle('Cy', 103)}/": "",
            f"{above}{moodle('Ada Example', 104)}b.py": WORK,
            f"{above}{moodle('. Priya', 105)}/a.py": WORK,
            f"{above}._{ADA}": "",
            f"{above}syllabus.pdf": "",
            f"{above}zoe.py": WORK,
            "__MACOSX/._a.py": WORK,
        }
    )
    assert files_by_student(found) == {
        "Ada Example 101": ["a.py", "onlinetext.html"],
        "Ada Example 104": ["b.py"],
        "Ben Sample 102": ["answer.docx"],
        "Cy 103": [],
        ". Priya 105": ["a.py"],
        "zoe.py": ["zoe.py"],
    }
    assert [file.name for file in found.strays] == ["syllabus.pdf"]


def test_the_sites_zip_is_found_inside_a_folder_or_another_zip(read):
    found = read({"downloads/all.zip": zipped({f"{ADA}/a.py": WORK}), "README.md": ""})
    assert files_by_student(found) == {"Ada Example 101": ["a.py"]}


def test_so_is_a_plain_zip_of_the_class(read):
    found = read({"all.zip": zipped({"ada.py": WORK, "ben/b.py": WORK}), "README.md": ""})
    assert list(files_by_student(found)) == ["ada.py", "ben"]


def test_canvas_files_get_their_names_back_and_the_latest_wins(read):
    found = read(
        {
            "ada_1_10_main.py": "work, first",
            "ada_LATE_1_12_main-1.py": "work, second",
            "ada_1_11_search.py": "",
            "ben_2_13_all.zip": zipped({"week/main.py": WORK, "__MACOSX/._main.py": ""}),
        }
    )
    assert files_by_student(found) == {
        "ada 1": ["earlier 1/main.py", "main.py", "search.py"],
        "ben 2": ["all.zip/week/main.py"],
    }
    assert found.submissions[0].files["main.py"].read() == b"work, second"


@pytest.mark.parametrize(
    ("work", "others", "names"),
    [
        ("ada.py ben/a.py", "cy.docx README.md marks.xlsx notes.txt", "ada.py ben cy.docx"),
        ("w/ada/a.py w/ben/b.py", "README.txt w/cy/c.pdf", "ada ben cy"),
        ("w/x/ada.py w/x/ben.py", "", "ada.py ben.py"),
        ("w/ada.py", "w/ben.docx", "ada.py ben.docx"),
        ("w/solution.py w/ada/a.py w/ben/b.py", "", "ada ben solution.py"),
        ("model.py w/ada/a.py w/ben/b.py", "", "ada ben model.py"),
        ("A/ada/a.py A/ben/b.py B/cy/c.py", "", "ada ben cy"),
        ("A/ada/a.py A/ben/b.py B/ada/c.py", "", "A/ada B/ada ben"),
        ("solution.py w/ada.py w/ben.py", "", "ada.py ben.py solution.py"),
        ("ada.py late/ben.py late/cy.py Class/solution.py", "", "ada.py ben.py Class cy.py"),
        ("ada.py ada(1).py ada.ipynb ben.md", "", "ada.py ben.md"),
        ("ada/lab_03_2026_a.py ben/lab_03_2026_a.py", "cy/a.png", "ada ben cy"),
        ("cs_1_2026_ada.py cs_1_2026_ben.py", "", "cs_1_2026_ada.py cs_1_2026_ben.py"),
        ("ada/a_2026_12_31_b.py ben/a.py", "", "ada ben"),
        ("ada/one.py ada/two.py ben/a.py", "", "ada ben"),
        ("ada/one.py ada/two.py ben.py", "", "ada ben.py"),
        ("ada/p/a.py ben/q/b.py", "", "ada ben"),
        ("ada/solution.py ada/solution_old.py", "ada/report.pdf", "ada"),
        ("ada/src/a.py", "", "ada"),
        ("ada/a.py", "", "ada"),
        ("ada.py j.s.py j.t.py", "ada.pdf", "ada.py j.s.py j.t.py"),
        ("ada/a.py ben/b.py", "ada/grid_5_5_small.txt ada/IMG_1_2_3.jpg", "ada ben"),
    ],
)
def test_a_plain_layouts_students_are_told_from_its_other_folders(read, work, others, names):
    found = read(dict.fromkeys(work.split(), WORK) | dict.fromkeys(others.split(), ""))
    assert list(files_by_student(found)) == names.split()


def test_a_zip_and_a_folder_of_one_name_are_one_student(read):
    files = {"ada.zip": zipped({"b.py": WORK}), "ada/a.py": WORK, "ben.zip": b"PK\3\4"}
    found = read(files)
    assert files_by_student(found) == {"ada": ["a.py", "ada.zip/b.py"], "ben.zip": ["ben.zip"]}
    with pytest.raises(BadInput, match="damaged or needs a password"):
        found.submissions[1].files["ben.zip"].read()


def test_a_class_that_was_unzipped_beside_its_zip_is_read_once(read):
    files = {"ada.py": WORK, "ben.py": WORK}
    found = read({"all.zip": zipped(files)} | {f"all/{name}": WORK for name in files})
    assert list(files_by_student(found)) == ["ada.py", "ben.py"]


def test_a_macs_names_read_as_anyone_elses(tmp_path):
    name = unicodedata.normalize("NFD", moodle("Föur 한", 4)).encode()
    unmarked = zipped({"x" * len(name) + "/a.py": WORK}).replace(b"x" * len(name), name)
    (path := tmp_path / "class.zip").write_bytes(unmarked)
    assert list(files_by_student(read_download([path], is_work))) == ["Föur 한 4"]


@given(st.lists(st.sampled_from(["..", ".", "", ".. ", "C:", "a", BEN]), max_size=4), st.booleans())
def test_no_name_in_a_zip_leads_out_of_its_students_files(tmp_path_factory, parts, is_windows):
    name = ("\\" if is_windows else "/").join([*parts, "evil.py"])
    files = {f"{ADA}/a.zip": zipped({name: WORK}), f"{ADA}/{name}": WORK, f"{BEN}/b.py": WORK}
    path = download(tmp_path_factory.mktemp("a") / "class.zip", files)
    ada, ben = read_download([path], is_work).submissions
    assert list(ben.files) == ["b.py"]
    assert {part for it in ada.files for part in it.split("/")} <= {"a.zip", "a", BEN, "evil.py"}
    assert len(ada.files) + len(ada.problems) == 2


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_students_link_or_pipe_is_not_read(tmp_path):
    path = download(tmp_path / "class", {"ada/a.py": WORK, "ben/b.py": WORK})
    (path / "ada" / "file.py").symlink_to(path / "ben" / "b.py")
    (path / "ada" / "folder").symlink_to(path / "ben")
    os.mkfifo(path / "ada" / "pipe.py")
    files = read_download([path], is_work).submissions[0].files
    for name, cause in {"file.py": "a link", "folder": "a link", "pipe.py": "ordinary"}.items():
        with pytest.raises(BadInput, match=cause):
            files[name].read()


def test_one_students_excess_costs_neither_their_work_nor_the_class(read, monkeypatch):
    monkeypatch.setattr(students, "MOST_BYTES_EACH", 5000)
    data = {f"data{number}": "0" * 2000 for number in range(4)}
    ada, ben = read(
        {f"{ADA}/a.zip": zipped(data | {"z.py": WORK}), f"{BEN}/b.py": WORK}
    ).submissions
    assert is_work(ada.files["a.zip/z.py"])
    assert is_work(ben.files["b.py"])
    with pytest.raises(BadInput, match="for one student"):
        ada.files["a.zip/data3"].read()


def test_zips_inside_zips_are_opened_only_so_far(read):
    data = zipped({"a.py": WORK})
    for _ in range(students.MOST_ZIPS_EACH):
        data = zipped({"a.zip": data})
    [file] = read({f"{ADA}/a.zip": data}).submissions[0].files.values()
    with pytest.raises(BadInput, match="20 zips"):
        file.read()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2])
@pytest.mark.slow
def test_a_zip_that_lies_about_a_size_is_not_unpacked(tmp_path, method):
    size = 200 << 20
    data = zipped({f"{ADA}/a.py": bytes(size)}, method)
    (path := tmp_path / "a.zip").write_bytes(
        data.replace(struct.pack("<I", size), struct.pack("<I", 100_000))
    )
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="zip"):
            read_download([path], is_work).submissions[0].files["a.py"].read()
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [(tree, "MOST_FILES", "it holds more than"), (students, "MOST_STUDENTS", "of 3 students")],
)
def test_a_download_that_is_far_too_large_is_refused(read, monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(BadInput, match=f"class.*{words}"):
        read({f"{number}.py": WORK for number in range(4)})
