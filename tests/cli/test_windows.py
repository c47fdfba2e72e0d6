"""What is particular to Windows."""
import subprocess
import zipfile
from pathlib import Path

import pytest

from support import EMULATOR, IS_WINDOWS, PROGRAM, files, height_map, read, refusal, run

pytestmark = pytest.mark.skipif(not IS_WINDOWS, reason="this is not the Windows build")


def full_name(name: str) -> str:
    return "Z:" + str(Path(name).resolve()).replace("/", "\\")


def test_dropped_files_are_baked_beside_themselves() -> None:
    run(full_name(height_map("Ünï 石/höhe 🪨.png")), full_name(height_map("b c/rock.png")))
    assert files() == ["b c/rock.png", "b c/rock_normal.png", "Ünï 石/höhe 🪨.png", "Ünï 石/höhe 🪨_normal.png"]


def test_wildcards_backslashes_and_long_paths() -> None:
    deep = "/".join(["a long name" * 5] * 6)
    height_map(f"in/{deep}/石.png")
    run("in\\**\\*.PNG", "-o", full_name("new") + "\\folder\\")
    run("-r", "in\\", "-o", "tree\\")
    assert files("new") == ["folder/石_normal.png"] and files("tree") == [f"{deep}/石_normal.png"]


def test_names_that_differ_only_in_case_are_one_file() -> None:
    assert "both" in refusal(height_map("Rock_height.png"), height_map("rock_disp.png"), status=2)
    assert "input" in refusal("rock_disp.png", "-o", "ROCK_DISP.PNG")


def test_a_read_only_output_is_kept_and_one_being_read_is_whole() -> None:
    run(height_map(), "-o", "a.png")
    old = Path("a.png").read_bytes()
    with open("a.png", "rb") as reader:
        run("rock.png", "-o", "a.png", "--invert")
        assert reader.read() == old != Path("a.png").read_bytes()
    Path("a.png").chmod(0o444)
    assert "Permission denied" in refusal("rock.png", "-o", "a.png") and files() == ["a.png", "rock.png"]


def test_the_zip_runs_as_it_is() -> None:
    subprocess.run(["cpack", "--config", Path(PROGRAM).with_name("CPackConfig.cmake"), "-B", "."], check=True)
    zipfile.ZipFile(next(Path().glob("*.zip"))).extractall("unzipped")
    program = next(Path("unzipped").rglob("normbake.exe"))
    for kind in ["tif", "exr"]:
        subprocess.run([*EMULATOR, program, height_map(), "-o", f"a.{kind}"], check=True)
        subprocess.run([*EMULATOR, program, "convert", f"a.{kind}", "-o", f"{kind}.png"], check=True)
        assert read(f"{kind}.png").shape[:2] == (64, 64)
    assert any(Path("unzipped").rglob("licences/libpng*"))
