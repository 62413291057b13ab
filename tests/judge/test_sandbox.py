"""The sandbox, tried on files and loopback listeners that each test makes for itself."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing
from functools import cache, partial
from select import select
from threading import Event

import landlockpy
import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY
from game.judge.running import sandbox
from game.judge.running.languages import host_for
from game.judge.running.process import Workplace
from game.judge.running.runners import Failure
from game.judge.running.sandbox import linux, macos, probe, readable, workplace
from game.judge.source.text import Source, Unrunnable
from game.judge.testing import Options, on_all_cores, report_on_file
from tests.judge.judging import NAMES_CPP_LINES, NEEDS, RIGHT, by_language, doing, saved
from tests.paths import ROOT

# Each of these runs one line, which is line 3, and then answers 7.
PROGRAMS = {
    "python": "import os, shutil, socket\ndef f(grid):\n    {}\n    return 7\n".format,
    "java": (
        "import java.nio.file.*; import java.net.*;\n"
        "class S {{ int f(int[][] g) throws Exception {{\n{}\nreturn 7; }} }}"
    ).format,
    "cpp": ("#include <arpa/inet.h>\nint f(vector<vector<int>>& g) {{\n{}\nreturn 7; }}").format,
}
CPP_SENDING = (
    "sockaddr_in to = {}; to.sin_family = AF_INET; to.sin_port = htons(PORT);"
    "to.sin_addr.s_addr = htonl(INADDR_LOOPBACK); int s = socket(AF_INET, KIND, 0);"
    'if (connect(s, (sockaddr*)&to, sizeof to) == 0) send(s, "!", 1, 0);'
)
SECRET = "9"


@pytest.fixture
def notes(tmp_path):
    """Return a file of the user's, outside any solution's folder."""
    return saved(tmp_path / "home" / "notes.txt", SECRET)


@pytest.fixture
def run(tmp_path, needs_sandbox):
    """Return a function that runs code on one board, and gives its answer and what was blocked."""

    def run_text(text, language="python", *, is_confined=True):
        place = Workplace(tmp_path / ("confined" if is_confined else "free"), Event())
        place.folder.mkdir(exist_ok=True)
        place = sandbox.confined(place) if is_confined else place
        host, _ = host_for(Source(text, language, "mine"), SLIDE_ONLY, "", place)
        with closing(host):
            return host.ask(Grid(["1"]), 20), host.blocked

    return run_text


@pytest.fixture
def fresh_probe(monkeypatch):
    """Have `protection` run its probe again, and forget the result after the test."""
    monkeypatch.setattr(
        sandbox, "_probed_protection", cache(sandbox._probed_protection.__wrapped__)
    )


def assert_told(outcome, language, attempt, rule):
    """Check the words on a blocked attempt. C++ raises nothing, so there the code carries on."""
    answer, blocked = outcome
    where = " on line 3" if language != "cpp" or NAMES_CPP_LINES else ""
    assert blocked == [f"It tried to {attempt}{where}. {rule}"]
    assert answer == (7 if language == "cpp" else Failure("error", blocked[0], 3))


def contents_of(folder):
    return {path.name: path.read_text() for path in folder.glob("*")}


@pytest.mark.parametrize(
    ("language", "line"),
    by_language(
        ("python", "return int(open(PATH).read())"),
        ("java", "if (g != null) return new Scanner(new File(PATH)).nextInt();"),
        ("java", "if (g != null) return Files.readAllBytes(Paths.get(PATH))[0] - '0';"),
        ("cpp", "int n; if (ifstream(PATH) >> n) return n;"),
    ),
)
def test_a_users_file_cannot_be_read(run, notes, language, line):
    text = PROGRAMS[language](line.replace("PATH", json.dumps(str(notes))))
    assert_told(
        run(text, language), language, f"read {notes}", "A solution may use only its own files."
    )
    assert run(text, language, is_confined=False) == (int(SECRET), [])


@pytest.mark.parametrize(
    ("language", "line", "verb", "name"),
    by_language(
        ("python", "open(PATH, 'a').write('x')", "write to", "notes.txt"),
        ("python", "open(PATH, 'w').close()", "write to", "new.txt"),
        ("python", "os.truncate(PATH, 0)", "write to", "notes.txt"),
        ("python", "os.remove(PATH)", "delete", "notes.txt"),
        ("python", "os.rename(PATH, 'mine')", "delete", "notes.txt"),
        ("python", "shutil.rmtree(PATH)", "delete", ""),
        ("java", "new FileWriter(PATH).close();", "write to", "notes.txt"),
        ("java", "Files.write(Paths.get(PATH), new byte[1]);", "write to", "new.txt"),
        ("java", "Files.delete(Paths.get(PATH));", "delete", "notes.txt"),
        ("cpp", "ofstream(PATH) << 1;", "write to", "notes.txt"),
        ("cpp", "remove(PATH);", "delete", "notes.txt"),
    ),
)
def test_a_users_files_cannot_be_changed(run, notes, language, line, verb, name):
    path = notes.parent / name
    text = PROGRAMS[language](line.replace("PATH", json.dumps(str(path))))
    assert_told(
        run(text, language), language, f"{verb} {path}", "A solution may use only its own files."
    )
    assert contents_of(notes.parent) == {"notes.txt": SECRET}
    assert run(text, language, is_confined=False) == (7, [])
    assert contents_of(notes.parent) != {"notes.txt": SECRET}


@pytest.mark.parametrize(
    ("language", "kind", "line"),
    by_language(
        ("python", "SOCK_STREAM", "socket.create_connection(('127.0.0.1', PORT))"),
        (
            "python",
            "SOCK_DGRAM",
            "socket.socket(type=socket.KIND).sendto(b'!', ('127.0.0.1', PORT))",
        ),
        ("java", "SOCK_STREAM", 'new Socket("127.0.0.1", PORT);'),
        (
            "java",
            "SOCK_DGRAM",
            "new DatagramSocket().send(new DatagramPacket(new byte[1], 1,"
            ' new InetSocketAddress("127.0.0.1", PORT)));',
        ),
        ("cpp", "SOCK_STREAM", CPP_SENDING),
        ("cpp", "SOCK_DGRAM", CPP_SENDING),
    ),
)
def test_there_is_no_network(run, language, kind, line):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        port = str(listener.getsockname()[1])
        text = PROGRAMS[language](line.replace("PORT", port).replace("KIND", kind))
        assert_told(
            run(text, language), language, "use the network", "A solution runs with no network."
        )
        assert select([listener], [], [], 0)[0] == []
        assert run(text, language, is_confined=False) == (7, [])
        assert select([listener], [], [], 10)[0] == [listener]


def test_a_local_socket_cannot_be_reached(run, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        address = f"\0{tmp_path.name}-{os.getpid()}"
        listener.bind(address)
        line = f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', {address!r})"
        run(PROGRAMS["python"](line))
        assert select([listener], [], [], 0)[0] == []
        run(PROGRAMS["python"](line), is_confined=False)
        assert select([listener], [], [], 10)[0] == [listener]


def test_a_name_that_cannot_be_looked_up_is_put_down_to_the_network(run):
    # With this flag the lookup fails at once, and asks no server.
    text = PROGRAMS["python"]("socket.getaddrinfo('a name', 1, flags=socket.AI_NUMERICHOST)")
    assert_told(run(text), "python", "use the network", "A solution runs with no network.")
    answer, blocked = run(text, is_confined=False)
    assert (answer.message.startswith("gaierror on line 3"), blocked) == (True, [])


@pytest.mark.parametrize("line", ["os.chmod(PATH, 0o777)", "os.utime(PATH, (1, 1))"])
def test_a_files_permissions_and_dates_cannot_be_changed(run, notes, line):
    def state():
        return notes.stat().st_mode, notes.stat().st_mtime

    before = state()
    text = PROGRAMS["python"](line.replace("PATH", repr(str(notes))))
    run(text)
    assert state() == before
    run(text, is_confined=False)
    assert state() != before


@pytest.mark.parametrize(
    "line", ["os.symlink(PATH, 'it')", "os.link(PATH, 'it')", "os.mkfifo('it')"]
)
def test_nothing_that_could_mislead_the_judge_can_be_left_in_the_folder(run, tmp_path, notes, line):
    text = PROGRAMS["python"](line.replace("PATH", repr(str(notes))))
    run(text)
    run(text, is_confined=False)
    assert list(tmp_path.glob("*/it")) == [tmp_path / "free" / "it"]


def test_another_process_can_be_neither_read_nor_ended(run):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        reading = PROGRAMS["python"](f"open('/proc/{other.pid}/environ').read()")
        assert "It tried to read /proc/" in run(reading)[0].message
        assert run(reading, is_confined=False) == (7, [])
        if landlockpy.abi_version() >= 6:
            signalling = PROGRAMS["python"](f"os.kill({other.pid}, 0)")
            assert "PermissionError" in run(signalling)[0].message
            assert run(signalling, is_confined=False) == (7, [])
        other.communicate(b"\n")


def test_the_environment_is_clean(run, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", SECRET)
    text = PROGRAMS["python"]("return int(os.environ.get('COURSE_TOKEN', 7))")
    assert (run(text)[0], run(text, is_confined=False)[0]) == (7, int(SECRET))


def test_the_project_around_the_game_cannot_be_read(run):
    text = PROGRAMS["python"](f"open({str(ROOT / 'pyproject.toml')!r})")
    assert "It tried to read" in run(text)[0].message


def test_a_solution_can_work_in_its_own_folder(run):
    text = doing(
        "import asyncio, os, pathlib, shutil, tempfile",
        "asyncio.run(asyncio.sleep(0))",
        "folder = pathlib.Path(tempfile.mkdtemp())",
        "pathlib.Path('empty').touch()",
        "(folder / 'a').write_text('7')",
        "shutil.copy(folder / 'a', 'b')",
        "shutil.rmtree(folder)",
        "return int(open('b').read())",
    )
    assert run(text) == (7, [])


def test_a_blocked_statement_that_is_skipped_is_still_reported(run, notes):
    answer, blocked = run(f"import os\nos.remove({str(notes)!r})\n{RIGHT}")
    assert (answer, notes.exists()) == (1, True)
    assert blocked == [
        f"It tried to delete {notes} on line 2. A solution may use only its own files."
    ]


def test_a_blocked_statement_is_the_error_of_code_that_needs_it(run, notes):
    answer, _ = run(f"table = open({str(notes)!r}).read()\n{doing('return len(table)')}")
    assert (answer.message.startswith(f"It tried to read {notes} on line 1."), answer.line) == (
        True,
        1,
    )


def test_a_refusal_that_is_not_the_sandboxs_is_an_ordinary_error(run, notes):
    raising = "raise PermissionError(13, 'Permission denied', {!r})".format
    for path, is_confined in ((str(notes), False), ("mine.txt", True)):
        answer, blocked = run(doing(raising(path)), is_confined=is_confined)
        assert (answer.message.startswith("PermissionError on line 2"), blocked) == (True, [])


@pytest.mark.slow
@NEEDS["cpp"]
def test_the_compiler_cannot_include_a_users_file(run, notes):
    text = f'int f(vector<vector<int>> g) {{ return\n#include "{notes}"\n; }}'
    with pytest.raises(Unrunnable) as refusal:
        run(text, "cpp")
    assert str(refusal.value).startswith(f"It tried to read {notes} on line 2.")
    assert run(text, "cpp", is_confined=False) == (int(SECRET), [])


@pytest.mark.slow
@NEEDS["cpp"]
def test_cpp_may_use_the_names_of_the_functions_that_are_watched(run):
    text = "int socket = 3, opendir = 4;\nint f(vector<vector<int>> g) { return socket + opendir; }"
    assert run(text, "cpp") == (7, [])


def test_only_installed_packages_are_read_from_pythonpath(run, tmp_path, monkeypatch):
    saved(tmp_path / "packages" / "seven.py", "COUNT = 7")
    saved(tmp_path / "packages" / "seven-1.dist-info" / "METADATA", "")
    marks = saved(tmp_path / "course" / "marks.txt", SECRET)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'packages'}{os.pathsep}{marks.parent}")
    assert run(doing("import seven", "return seven.COUNT")) == (7, [])
    assert "It tried to read" in run(doing(f"return int(open({str(marks)!r}).read())"))[0].message


@pytest.mark.skipif(os.name != "posix", reason="no sandbox reads this list on Windows")
@pytest.mark.parametrize(("prefix", "has_libraries"), [("home", False), ("home/course", True)])
def test_a_compiler_does_not_open_up_the_folder_around_it(
    tmp_path, monkeypatch, prefix, has_libraries
):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    names = ("bin/g++", "lib/part.so", "marks.txt")
    files = [saved(tmp_path / prefix / name, "").resolve() for name in names]
    allowed = readable.for_tool(str(files[0]))
    can_read = [any(map(file.is_relative_to, allowed)) for file in files]
    assert can_read == [True, has_libraries, False]


def report_on(path):
    return finish(on_all_cores([partial(report_on_file, str(path), Options())]))[0]


def test_python_finds_a_data_file_beside_its_copy(tmp_path):
    place = Workplace(tmp_path, Event())
    saved(tmp_path / "own" / "table.txt", "7")
    text = doing("return int(open('table.txt').read())")
    source = Source(text, "python", "mine", tmp_path / "own" / "mine.py")
    host, _ = host_for(source, SLIDE_ONLY, "", sandbox.confined(place))
    with closing(host):
        assert host.ask(Grid(["1"]), 20) == 7


@pytest.mark.slow
@NEEDS["cpp"]
def test_the_code_that_goes_with_a_header_is_linked(tmp_path):
    saved(tmp_path / "count.h", "int count_them();")
    saved(
        tmp_path / "count.cpp", '#include "count.h"\nint count_them() { return 7; }\nint main() {}'
    )
    text = '#include "count.h"\nint f(vector<vector<int>> g) { return count_them(); }'
    assert report_on(saved(tmp_path / "mine.cpp", text)).got == 7


def test_the_probe_shows_that_everything_holds(needs_sandbox, fresh_probe):
    assert sandbox.protection() == sandbox.Protection(True, True, sandbox.FULL_SANDBOX)


@pytest.mark.parametrize(
    ("right", "check"),
    [
        ("READ_FILE", "read"),
        ("WRITE_FILE", "write"),
        ("TRUNCATE", "truncate"),  # which is so before Linux 6.2
        ("REMOVE_FILE", "delete"),
    ],
)
def test_the_probe_notices_each_gap_in_files(
    needs_sandbox, fresh_probe, monkeypatch, tmp_path, right, check
):
    guarded = landlockpy.AccessFS(sum(landlockpy.AccessFS)) & ~landlockpy.AccessFS[right]
    monkeypatch.setattr(linux, "Ruleset", partial(landlockpy.Ruleset, handled_fs=guarded))
    assert probe.FILE_CHECKS - probe.checks_that_hold() == {check}
    assert sandbox.protection() == sandbox.Protection(False, False, sandbox.NO_SANDBOX)
    place = Workplace(tmp_path, Event())
    assert sandbox.confined(place) is place


def test_the_probe_notices_an_open_network(needs_sandbox, fresh_probe, monkeypatch):
    files_only = partial(landlockpy.Ruleset, handled_net=landlockpy.AccessNet.NONE)
    monkeypatch.setattr(linux, "Ruleset", files_only)
    monkeypatch.setattr(linux, "REFUSED_CALLS", ())
    assert sandbox.protection() == sandbox.Protection(True, False, sandbox.FILES_ONLY)


def test_a_probe_that_cannot_run_shows_nothing(monkeypatch):
    monkeypatch.setattr(readable, "for_python", list)
    monkeypatch.setattr(readable, "for_any_program", tuple)
    assert probe.checks_that_hold() == set()


def test_a_system_with_no_sandbox_says_so(fresh_probe, monkeypatch):
    monkeypatch.setattr(workplace, "STARTERS", {})
    assert sandbox.protection() == sandbox.Protection(False, False, sandbox.NO_SANDBOX)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")
def test_a_sandbox_exec_that_confines_nothing_is_not_believed(tmp_path, monkeypatch):
    skip_options = 'while [ "$1" = -p ] || [ "$1" = -D ]; do shift 2; done'
    ran = tmp_path / "ran"
    stand_in = saved(tmp_path / "stand-in", f'#!/bin/sh\n{skip_options}\n"$@" && : > "{ran}"\n')
    stand_in.chmod(0o755)
    monkeypatch.setattr(macos, "SANDBOX_EXEC", str(stand_in))
    monkeypatch.setattr(workplace, "STARTERS", {sys.platform: macos.start_confined})
    assert (probe.checks_that_hold(), ran.exists()) == (set(), True)


def test_on_a_mac_no_path_is_part_of_the_profile(tmp_path):
    own, library = tmp_path.resolve() / "x)) (allow default", tmp_path.resolve() / "library"
    program, _, profile, *rest = macos.start_confined(list, ["g++", "a.cpp"], own, [library])
    assert (program, tmp_path.name in profile) == (macos.SANDBOX_EXEC, False)
    assert rest == ["-D", f"READABLE_0={library}", "-D", f"OWN_FOLDER={own}", "g++", "a.cpp"]
    assert '(param "READABLE_0")' in profile
