"""Folders, lists, shards, depfiles, watching, and being interrupted."""
import json
import os
import pty
import random
import shutil
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import Callable

import pytest

from support import COMMAND, IS_WINDOWS, files, height_map, hills, needs_posix, read, refusal, run, write_png

ODD_NAMES = [
    "with space",
    "été 石",
    'it\'s "so"',
    "$HOME `x` $(x)",
    "#1",
    "-dash",
    "a:b",
    "@at",
    "[x] {y}",
    "back\\slash",
]


def statuses(*arguments: object, status: int = 0) -> Counter:
    return Counter(
        json.loads(line)["status"] for line in run(*arguments, "--json", status=status).stdout.splitlines()
    )


def contents(folder: str) -> dict[str, bytes]:
    return {name: Path(folder, name).read_bytes() for name in files(folder)}


def library() -> None:
    for name in [
        "Bricks/Bricks_1K_Color.png",
        "Bricks/Bricks_1K_Displacement.png",
        "Bricks/Bricks.png",
        "Bricks/Bricks_1K_NormalGL.png",
        "poly/coast/coast_disp_1k.PNG",
        "poly/coast/coast_nor_gl_1k.png",
        "poly/coast/._coast_disp_1k.png",
        "poly/plain/plain_diff_1k.png",
        "poly/plain/plain_rough_1k.png",
        "own/rough_wood.png",
        "own/hill.png",
        "own/hillAO.png",
    ]:
        height_map("lib/" + name)
    Path("lib/own/notes.txt").write_text("not an image")
    Path("lib/poly/loop").symlink_to("..")


def test_a_library_bakes_with_one_command() -> None:
    library()
    assert "4 written, 0 up to date, 7 passed over, 0 failed" in run("-r", "lib", "-o", "out").stderr
    assert files("out") == [
        "Bricks/Bricks_1K_normal.png",
        "own/hill_normal.png",
        "own/rough_wood_normal.png",
        "poly/coast/coast_1k_normal.png",
    ]
    assert "-r" in refusal("lib")


def test_our_own_outputs_are_never_baked() -> None:
    height_map("lib/a.png")
    for _ in range(2):
        run("lib", "-o", "lib/{name}_n.png", "--include", "*.png")
    assert files("lib") == ["a.png", "a_n.png"]


def test_include_and_exclude_override() -> None:
    library()
    run("-r", "lib/", "-o", "a/", "--include", "*_COLOR.*", "--include", "own/*", "--exclude", "*AO*")
    assert files("a") == [
        "Bricks/Bricks_1K_Color_normal.png",
        "own/hill_normal.png",
        "own/rough_wood_normal.png",
    ]
    run(
        "-r",
        "lib",
        "-o",
        "b/{name}.dds",
        "--exclude",
        "own",
        "--exclude",
        "*_disp_*",
        "--roughness",
        1,
        "--roughness-out",
        "b/r/",
        "--mips",
        1,
    )
    assert files("b") == ["Bricks/Bricks_1K.dds", "r/Bricks/Bricks_1K_roughness.png"]


def test_wildcards() -> None:
    library()
    run("lib/**/*_disp*.png", "lib/o?n/hill.*", "-o", "out/")
    assert files("out") == ["Bricks_1K_normal.png", "coast_1k_normal.png", "hill_normal.png"]
    assert "lib/*.gif" in refusal("lib/*.gif")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lists_as_people_save_them(encoding: str, line_end: str) -> None:
    for name in ["a b.png", "in/é😀.png", "c.png"]:
        height_map(name)
    Path("list.txt").write_bytes(
        line_end.join(['"a b.png"', "", "# a comment", "  in\\é😀.png \t", "c.png", "./c.png"]).encode(
            encoding
        )
    )
    run("@list.txt", "-o", "out/")
    assert files("out") == ["a b_normal.png", "c_normal.png", "é😀_normal.png"]


def test_a_hundred_files() -> None:
    for index in range(100):
        write_png(f"{index}x.png", hills(20 + index, 700 - 6 * index, index))
    assert (
        statuses(".", "-o", "one/", "-j", 1)
        == statuses(".", "-o", "eight/", "-j", 8, "--memory", 1)
        == {"written": 100}
    )
    assert contents("one") == contents("eight")
    assert statuses(".", "-o", "one/") == {"current": 100}
    assert statuses(".", "-o", "one/", "--y", "up", "--dry-run") == {"stale": 100} and contents(
        "one"
    ) == contents("eight")
    assert statuses(".", "-o", "one/", "--y", "up") == {"written": 100}


def test_the_summary_lists_the_failures() -> None:
    height_map("in/good.png")
    Path("in/bad.png").write_text("no")
    lines = refusal("in", "--quiet").splitlines()
    assert (
        "1 written" in lines[-2]
        and lines[-1].endswith("failed: in/bad.png")
        and Path("in/good_normal.png").exists()
    )


def test_shards_share_the_work_out() -> None:
    for index in range(7):
        height_map(f"in/{index}x.png")
    assert [statuses("in", "--shard", f"{index}/3") for index in [1, 2, 3]] == [
        {"written": n} for n in [3, 2, 2]
    ]
    assert "1 to N" in refusal("in", "--shard", "0/3", status=2)


@pytest.mark.parametrize("name", [name for name in ODD_NAMES if not (IS_WINDOWS and set(name) & set('":\\'))])
def test_odd_names_stay_text(name: str) -> None:
    said = json.loads(
        run(
            "--json", "--depfile", "x.d", "--mask", height_map("m #$.png"), "--", height_map(name + ".png")
        ).stdout
    )
    assert (said["input"], said["output"]) == (name + ".png", name + "_normal.png")
    Path("Makefile").write_text("include x.d\n%_normal.png:\n\t@echo stale\n")

    def is_stale() -> bool:
        return b"stale" in subprocess.check_output(["make", "--", said["output"]])

    assert not is_stale()
    for path in [name + ".png", "m #$.png"]:
        os.utime(said["output"], (time.time() - 20,) * 2)
        os.utime(path, (time.time() - 10,) * 2)
        assert is_stale()
        os.utime(path, (time.time() - 30,) * 2)


@needs_posix
def test_names_that_are_not_text_do_no_harm() -> None:
    name = os.fsdecode(b"a\x1b[31m\n\xff.png")
    shutil.move(height_map(), name)
    assert run(name, text=False).stdout.startswith(b"a\\x1B[31m\\x0A")
    assert json.loads(run(name, "--json").stdout)["input"] == "a\x1b[31m\n\ufffd.png"
    assert (
        b"depfile" in run(name, "--depfile", "x.d", status=1, text=False).stderr and not Path("x.d").exists()
    )


def test_a_depfile_touches_what_is_current() -> None:
    run(height_map())
    os.utime("rock_normal.png", (0, 0))
    assert (
        statuses("rock.png", "--depfile", "x.d") == {"current": 1}
        and Path("rock_normal.png").stat().st_mtime > 0
    )


def slow_batch() -> list[str]:
    write_png("0.png", hills(400, 400))
    Path("in").mkdir()
    for index in range(24):
        shutil.copy("0.png", f"in/{index}x.png")
    return ["in", "--effort", "best", "--mips", "2"]


@pytest.mark.parametrize(
    "number", [signal.SIGKILL, signal.SIGINT, pytest.param(signal.SIGTERM, marks=needs_posix)]
)
def test_being_stopped_damages_nothing(number: signal.Signals) -> None:
    options = slow_batch()
    start = time.perf_counter()
    run(*options, "-o", "whole/")
    seconds, whole, moments = time.perf_counter() - start, contents("whole"), random.Random(1)
    for _ in range(8):
        process = subprocess.Popen([*COMMAND, *options, "-o", "out/", "-q"])
        time.sleep(moments.uniform(0, seconds / 4))
        process.send_signal(number)
        assert process.wait() in [0, -number, *[3] * IS_WINDOWS]  # What its C library gives for a signal.
        assert all(
            whole.get(name) == data
            for name, data in contents("out").items()
            if number != signal.SIGKILL or name[0] != "."
        )
    run(*options, "-o", "out/")
    assert {name: data for name, data in contents("out").items() if name[0] != "."} == whole


def test_a_progress_bar_only_on_a_terminal() -> None:
    os.mkfifo("slow.png")
    shown, terminal = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "slow.png", "-o", "a.png"], stdout=subprocess.DEVNULL, stderr=terminal
    )
    with open("slow.png", "wb") as pipe:
        time.sleep(0.3)
        pipe.write(Path(height_map()).read_bytes())
    assert process.wait() == 0 and b"%  0 done" in os.read(shown, 9999)
    assert "\r" not in run(*slow_batch(), text=False).stderr.decode()


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.time() + 60
    while not condition():
        assert time.time() < deadline
        time.sleep(0.05)


def test_watching_rebakes_what_is_saved() -> None:
    height_map("in/a.png")
    process = subprocess.Popen(
        [*COMMAND, "in", "-o", "out/", "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    try:
        wait_for(Path("out/a_normal.png").exists)
        whole = Path(write_png("new.png", hills(30, 30))).read_bytes()
        with open("in/a.png", "wb", buffering=0) as slow:
            slow.write(whole[:500])
            height_map("in/b.png")
            wait_for(Path("out/b_normal.png").exists)
            slow.write(whole[500:])
        wait_for(lambda: len(read("out/a_normal.png")) == 30)
    finally:
        process.send_signal(signal.SIGINT)
    assert "cut short" not in process.communicate()[0] and files("out") == ["a_normal.png", "b_normal.png"]
