import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from engine import limits
from engine.errors import InputError, Stopped
from engine.progress import SILENT, Progress
from engine.text import file_parsing
from engine.text.archives import list_files
from engine.text.reading_options import Reading
from tests.file_builders import every_format, zipped
from tests.ui.runtime import faulty_parsers
from ui.runtime.isolation import child_process, parsers, worker_handle


@pytest.fixture
def found(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return list_files([tmp_path])

    return write


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.setattr(child_process, "parse_texts", faulty_parsers.parse)


def read(files, progress=SILENT):
    documents, reports = parsers.read_files(files, Reading(), progress=progress)
    return [d.text for d in documents], {r.name: r.problem for r in reports if r.problem}


def test_the_child_reads_what_the_engine_reads(found):
    table = "id,text\n" + "".join(f"{n},the river bank {n}\n" for n in range(4500))
    extra = {"long.csv": table.encode(), "a.zip": zipped({"bad.pdf": "x", "good.txt": "ice"})}
    files = found(every_format() | extra)
    expected = file_parsing.read_files(files, Reading())
    assert parsers.read_files(files, Reading(), progress=SILENT) == expected


@pytest.mark.parametrize(
    "order, limit, cause",
    [
        (b"crash", {}, "crashed the library"),
        (b"abort", {}, "more memory than is free"),
        (b"memory", {}, "Memory ran out"),
        (b"grow", {"PARSING_BYTES": 200_000_000}, "over 0.2 GB of memory"),
        (b"grow", {"free_memory": lambda: 200_000_000}, "more memory than is free"),
        (b"spin", {"PARSING_SECONDS": 2}, "over 2 seconds"),
    ],
)
def test_a_failing_parser_costs_one_file(found, faulty, monkeypatch, order, limit, cause):
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    texts, problems = read(found({"a.txt": b"ice", "b.txt": order, "c.txt": b"steam"}))
    assert texts == ["ice", "steam"]
    assert list(problems) == ["b.txt"] and cause in problems["b.txt"]


def test_the_rest_of_an_archive_is_read_once(found, faulty):
    inner = zipped({"a.txt": "two", "b.txt": "crash", "c.txt": "three"})
    outer = zipped({"a.txt": "one", "b.zip": inner, "c.txt": "crash", "d.txt": "four"})
    texts, problems = read(found({"x.zip": outer, "y.zip": zipped({"a.txt": "five"})}))
    assert texts == ["one", "two", "three", "four", "five"]
    assert list(problems) == ["x.zip/b.zip/b.txt", "x.zip/c.txt"]


def test_a_crash_while_unpacking_is_blamed_on_the_archive(found, faulty):
    texts, problems = read(found({"x.zip": zipped({"a": "one", "crash": ""}), "y.txt": b"two"}))
    assert texts == ["one", "two"] and list(problems) == ["x.zip"]


def test_the_only_file_is_named_with_its_cause(found, faulty):
    with pytest.raises(InputError, match=r"^a\.txt: It crashed"):
        read(found({"a.txt": b"crash"}))


def test_stop_ends_a_parser_that_never_reports_again(found, faulty):
    progress = Progress(lambda stage, _: stage == "Spinning" and progress.stop.set())
    with worker_handle.pooled_worker() as next_in_line:
        pid = next_in_line._process.pid
    with pytest.raises(Stopped):
        read(found({"a.txt": b"spin"}), progress)
    assert not psutil.pid_exists(pid)


def test_a_child_is_used_again_and_replaced_if_it_has_died(found):
    files = found({"a.txt": b"ice"})
    read(files)
    used = worker_handle._idle[-1]
    assert read(files) == (["ice"], {}) and worker_handle._idle[-1] is used
    used._process.kill()
    used._process.wait()
    assert read(files) == (["ice"], {})


def test_vectors_come_back_whole(found):
    [(name, path)] = found({"mine.txt": b"boat 0.5 1.0\nship 0.25 2.0\n"})
    vectors = parsers.read_vectors(path, name, progress=SILENT)
    assert vectors.words == ("boat", "ship") and vectors["ship"].tolist() == [0.25, 2.0]


SERVER = """
import sys
from pathlib import Path
from engine.progress import Progress
from engine.text.file_parsing import Position
from engine.text.reading_options import Reading
from tests.ui.runtime.faulty_parsers import parse
from ui.runtime.isolation.worker_handle import Worker

progress = Progress(lambda stage, _: print(stage, flush=True))
files = [("a.txt", Path(sys.argv[1]))]
list(Worker().run(parse, files, Reading(), Position(), size=0, progress=progress))
"""


def test_a_stuck_child_does_not_outlive_a_killed_server(found):
    [(_, path)] = found({"a.txt": b"spin"})
    command, root = [sys.executable, "-c", SERVER, path], Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        assert "Spinning\n" in server.stdout
        children = psutil.Process(server.pid).children(recursive=True)
        server.kill()

    def running():
        return [c for c in children if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]

    for _ in range(100):
        if psutil.wait_procs(children, 0.1)[1] == [] or not running():
            break
    assert len(children) >= 2 and running() == []
