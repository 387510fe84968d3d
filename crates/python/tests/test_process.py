"""Signals, threads, forks, the cache and the command."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

import npuzzle
from _npuzzle import core

# Only a hang takes this many seconds.
PATIENCE = 120
ENDLESS = npuzzle.scramble(7, seed=1)
# Hard enough for tables to be built and saved.
HARD = npuzzle.scramble(4, 3, seed=1)
COMMAND = Path(sys.executable).with_name("npuzzle")

unix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def python(program: str, **environment: str) -> str:
    words, env = [sys.executable, "-c", program], os.environ | environment
    return subprocess.check_output(words, text=True, timeout=PATIENCE, env=env).strip()


@unix
@pytest.mark.parametrize(
    "call",
    [
        "solve(board, optimal=True)",
        "solve(board, solver='astar')",
        "solve(board, heuristic=len)",
        "hint(board, optimal=True)",
        "distances([board], optimal=True)",
        "best_moves([board], optimal=True)",
        "scramble(4, 1000, distance=78)",
    ],
)
def test_ctrl_c_interrupts_and_stops_the_work(call: str) -> None:
    program = f"""
import os, signal, npuzzle
board = {ENDLESS}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    npuzzle.{call}
except KeyboardInterrupt:
    while os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) > 1:
        os.sched_yield()
    print(npuzzle.solve("1 2/0 3").moves)
"""
    assert python(program) == "r"


def test_progress_comes_on_the_calling_thread_and_can_stop_the_work() -> None:
    def watch(progress: npuzzle.Progress) -> None:
        if progress.length is not None:
            raise LookupError(threading.current_thread(), progress)

    with pytest.raises(LookupError) as raised:
        npuzzle.solve(ENDLESS, optimal=True, progress=watch)
    thread, progress = raised.value.args
    assert thread is threading.current_thread()
    assert f"at least {progress.lower_bound} moves, best so far" in str(progress)


def test_progress_ends_with_every_board_done(capsys: pytest.CaptureFixture[str]) -> None:
    npuzzle.distances(HARD, progress=True)
    assert "3 of 3 boards" in capsys.readouterr().err.rsplit("\r")[-1]


def test_other_threads_work_while_one_is_searching() -> None:
    started, finished = threading.Event(), threading.Event()

    def watch(_: npuzzle.Progress) -> None:
        started.set()
        if finished.is_set():
            raise InterruptedError

    boards = npuzzle.scramble(4, 30, distance=range(11, 41), seed=2)
    with ThreadPoolExecutor(5) as pool:
        endless = pool.submit(npuzzle.distances, [ENDLESS], optimal=True, progress=watch)
        try:
            assert started.wait(PATIENCE)
            lengths = [answer.length for answer in pool.map(npuzzle.solve, boards)]
        finally:
            finished.set()
        assert isinstance(endless.exception(), InterruptedError)
    assert lengths == list(range(11, 41))


def test_threads_may_share_a_keeper() -> None:
    keeper, boards = npuzzle.PlanKeeper(), ["123406758", "123456708"] * 2
    with ThreadPoolExecutor(4) as pool:
        hints = pool.map(lambda board: {keeper.hint(board) for _ in range(20_000)}, boards)
    assert list(hints) == [{"d"}, {"r"}] * 2


@unix
def test_a_child_works_though_a_table_was_being_built_at_the_fork(tmp_path: Path) -> None:
    program = f"""
import multiprocessing, pathlib, threading, time, npuzzle
many = npuzzle.scramble(4, 300, seed=1)
threading.Thread(target=npuzzle.distances, args=[many], daemon=True).start()
while not any(pathlib.Path({str(tmp_path)!r}).glob("*.lock")):
    time.sleep(0.001)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print([answer.length for answer in pool.map(npuzzle.solve, many[:3])])
"""
    assert python(program, NPUZZLE_CACHE_DIR=str(tmp_path)) == str(npuzzle.distances(HARD))


def test_tables_go_where_the_command_looks(tmp_path: Path, monkeypatch: Any) -> None:
    monkeypatch.setenv("NPUZZLE_CACHE_DIR", str(tmp_path))
    lengths = npuzzle.distances(HARD)
    assert any(tmp_path.glob("*.table"))
    subprocess.run([COMMAND, "tables", "clear"], check=True)
    assert not any(tmp_path.glob("*.table"))

    (tmp_path / "file").touch()
    monkeypatch.setenv("NPUZZLE_CACHE_DIR", str(tmp_path / "file"))
    with pytest.warns(UserWarning, match="cannot save tables"):
        assert npuzzle.distances(HARD) == lengths


def test_a_panic_is_an_exception() -> None:
    with pytest.raises(RuntimeError, match="a bug in npuzzle: on purpose"):
        core.Work(None)._panic()
    assert npuzzle.solve("1 2/0 3", "blank-last").moves == "r"


def test_a_list_needs_no_numpy() -> None:
    program = """
import sys; sys.modules["numpy"] = None
import npuzzle
boards = npuzzle.scramble(3, 2, distance=31)
print(npuzzle.distances(boards), len(npuzzle.best_moves(boards)))
"""
    assert python(program) == "[31, 31] 2"


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "npuzzle"]])
def test_the_command_gives_what_the_module_gives(command: list[Any]) -> None:
    def run(*words: str, text: str = "") -> tuple[int, str]:
        done = subprocess.run([*command, *words], input=text, capture_output=True, text=True)
        return done.returncode, done.stdout

    _, board = run("scramble", "--size=3x3", "--seed=7")
    answer = npuzzle.solve(npuzzle.scramble(seed=7))
    assert run("--format=svg", text=board) == (0, answer.svg())
    assert run("--version") == (0, f"npuzzle {npuzzle.__version__}\n")
    assert (run("check", "2 1/3 0")[0], run("--no-such-flag")[0]) == (1, 2)


@unix
def test_the_command_exits_quietly_on_ctrl_c() -> None:
    pipes: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([COMMAND, "--format=moves"], text=True, **pipes) as process:
        print("1 2 3/4 5 6/7 0 8", file=process.stdin, flush=True)
        assert process.stdout.readline() == "r\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "")
