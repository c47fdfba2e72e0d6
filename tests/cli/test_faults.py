"""A machine that fails: each allocation and each write in turn, and an input that changes under each read."""
import itertools
import os
import shutil
import subprocess
from pathlib import Path
from typing import Iterator

import pytest

from small_files import IMAGE_KINDS, images
from support import EMULATOR, files, height_map, helper, run

pytestmark = pytest.mark.skipif(bool(EMULATOR), reason="thousands of runs are too slow in an emulator")

COMMANDS = [
    "in --ao ao.tif --curvature c.exr --roughness 0.3 --roughness-out r.ktx2 --zstd -o out.ktx2 -f astc4x4",
    "in/rock.png -o new/out.png --mips 2 --effort best --depfile out.d --resize 20x30 --base n.png --json",
    "in/*.png -o {dir}/{name}.tga --mask m.png --pad 2 --deterrace --blur 1 --detail 2",
    "--tiles t{x}_{y}.png -o tiles/ --type bmp",
    "convert n.png -o out.dds -f bc5 --y up --measure",
    "height n.png -o out.png",
    "check n.dds --against n.png --expect-tiling",
    "build",
    "texconv -nmap l -y -o out -flist list.txt",
    "preview in/rock.png -o out.png --picture 16x16 --grid 2 --color m.png --wireframe --mode displace",
    "preview n.dds --normal -o out.html --grid 1",
    "mesh in/rock.png -o out.obj --grid 2",
    "mesh m.glb -o out.glb",
]


def contents() -> dict[str, bytes]:
    return {name: Path(name).read_bytes() for name in files()}


def restore(saved: dict[str, bytes]) -> None:
    for name, content in contents().items():
        if name not in saved:
            Path(name).unlink()
        elif content != saved[name]:
            Path(name).write_bytes(saved[name])


def each_fault(kind: str, arguments: list[str]) -> Iterator[subprocess.CompletedProcess]:
    for number in itertools.count(1):
        environment = {**os.environ, "NORMBAKE_FAULT": f"{kind}:{number}", "OMP_NUM_THREADS": "1"}
        result = subprocess.run(
            [*helper("faulty_normbake"), *arguments],
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        if "struck" not in result.stderr:
            assert result.returncode == 0, result.stderr
            return
        assert result.returncode in [0, 1] and "Sanitizer" not in result.stderr, (number, result.stderr)
        yield result


def assert_fails_cleanly(kind: str, arguments: list[str], causes: list[str]) -> None:
    """Each file is as it was or as it should be, and all are as they should be unless it says why not."""
    before = contents()
    run(*arguments)
    after = contents()
    restore(before)
    failures = 0
    for result in each_fault(kind, arguments):
        now = contents()
        assert (
            all(content in [before.get(name), after.get(name)] for name, content in now.items())
            and before.keys() <= now.keys()
        )
        assert (
            any(cause in result.stderr for cause in causes) if result.returncode else now == after
        ), result.stderr
        failures += result.returncode
        restore(before)
    assert failures > 0 or (kind == "write" and before == after)


@pytest.mark.parametrize(
    "kind, causes", [("allocate", ["out of memory", "Cannot allocate"]), ("write", ["No space left"])]
)
@pytest.mark.parametrize("command", COMMANDS)
def test_each_call_fails_in_turn(command: str, kind: str, causes: list[str]) -> None:
    for name in ["in/rock.png", "m.png", "t0_0.png", "t1_0.png"]:
        height_map(name)
    for output in ["n.png", "n.dds"]:
        run("m.png", "-o", output)
    run("mesh", "m.png", "-o", "m.glb", "--grid", 2)
    Path("normbake.ini").write_text("[@list.txt]\noutput = built/\n", "utf-16")
    Path("list.txt").write_text("**/rock.png\n")
    Path("out.png").write_text("old")
    assert_fails_cleanly(kind, command.split(), causes)


@pytest.mark.parametrize("kind", IMAGE_KINDS)
def test_each_allocation_of_each_reader(kind: str) -> None:
    assert_fails_cleanly("allocate", [str(images(kind)[-1]), "-o", "out.dds"], ["out of memory"])


@pytest.mark.parametrize("change", ["shrink", "swap"])
@pytest.mark.parametrize("kind", IMAGE_KINDS)
def test_an_input_that_changes_while_it_is_read(kind: str, change: str) -> None:
    path = images(kind)[0]

    def lay_out() -> None:
        shutil.copy(path, "input")
        shutil.copy(path, "other")

    lay_out()
    runs = 0
    # At this effort the file is opened only once. Otherwise a change might come before the read that counts.
    arguments = ["input", "-o", "out.dds", "--effort", "best", *(["--raw", "12x12"] if kind == "raw" else [])]
    for result in each_fault(change, arguments):
        assert "input: it changed while it was being read" in result.stderr and not Path("out.dds").exists()
        runs += 1
        lay_out()
    assert runs > 1
