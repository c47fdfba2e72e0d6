"""Every example in the manual runs, page by page, and every link leads somewhere."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import PROGRAM, SOURCE, height_map, hills, needs_plain_build, run, write

pytestmark = needs_plain_build
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def a_users_files(in_empty_folder: None, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(SOURCE / "images", "images")
    Path("build").symlink_to(Path(PROGRAM).parent)
    monkeypatch.setenv("PATH", f"{Path(PROGRAM).parent}:{os.environ['PATH']}")
    run(height_map("rock_height.png"), "-o", "rock_NormalGL.png", "--y", "up")
    for number in range(2):
        hills(33, 33, number).tofile(f"terrain_x{number}_y0.r16")
        write(f"skin.100{number + 1}.exr", hills(32, 32, number, np.float32))


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page: Path) -> None:
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("make "):  # Running these would run this test.
            assert re.search(f"^{line.split()[1]}:", (SOURCE / "Makefile").read_text(), re.M)
        else:
            subprocess.run(line, shell=True, check=True)
    for block in blocks(page, "console"):
        command, shown = block.removeprefix("$ ").split("\n", 1)
        assert (
            subprocess.check_output(command, shell=True, text=True).rsplit(",", 1)[0]
            == shown.rsplit(",", 1)[0]
        )
    for block in blocks(page, "ini"):
        Path("normbake.ini").write_text(block)
        run("build")
    for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        assert not anchor or re.search(f"^#+ {anchor.replace('-', '.')}$", linked.read_text(), re.M | re.I)


@pytest.mark.parametrize("command", "bake convert height check preview mesh texconv".split())
def test_the_examples_in_the_help(command: str) -> None:
    for name in ["rock.png", "materials/a_height.png"]:
        height_map(name)
    for name in [
        "rock.dds",
        "rock_normal.png",
        "rock_normal.dds",
        "materials/b_normal.png",
        "textures/c_normal.png",
    ]:
        run("rock.png", "-o", name, "--y", "up")
    hills(33, 33).tofile("valley.r16")
    run("mesh", "rock.png", "-o", "statue.obj")
    examples = re.findall(r"^  (normbake .*?)(?:  .*)?$", run(command, "--help").stdout, re.M)
    assert examples
    for line in examples:
        subprocess.run(line, shell=True, check=True)
