"""Names, stamps, and never losing a file."""
import json
import os
import resource
import stat
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import (
    COMMAND,
    EMULATOR,
    IS_WINDOWS,
    PROGRAM,
    files,
    height_map,
    magick,
    needs_posix,
    refusal,
    report,
    run,
    write_png,
)

# Root ignores permissions unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []


@pytest.mark.parametrize(
    "name, expected",
    [
        ("rock.png", "rock_normal.png"),
        ("coast_disp_1k.png", "coast_1k_normal.png"),
        ("Moss001_1K_Displacement.PNG", "Moss001_1K_normal.png"),
        ("RockHeight.png", "Rock_normal.png"),
        ("height_rock.png", "rock_normal.png"),
        ("rock-height-map.png", "rock_normal.png"),
        ("height.png", "normal.png"),
        ("bumper.png", "bumper_normal.png"),
        ("Moss001.png", "Moss001_normal.png"),
        ("a.b/rock", "a.b/rock_normal.png"),
        ("skin.1001.png", "skin_normal.1001.png"),
        ("skin_disp.1012.png", "skin_normal.1012.png"),
        ("wave_height_0007.png", "wave_normal_0007.png"),
        ("frame0007.png", "frame_normal0007.png"),
        ("0007.png", "normal_0007.png"),
        ("rock_02_height.png", "rock_02_normal.png"),
    ],
)
def test_default_names(name: str, expected: str) -> None:
    run(height_map(name))
    assert files() == sorted([name, expected])


@pytest.mark.parametrize(
    "options, expected",
    [
        (["-o", "x.DDS"], "x.DDS"),
        (["-o", "new/deep/"], "new/deep/rock_normal.1001.png"),
        (["-o", "in"], "in/rock_normal.1001.png"),
        (["--type", "TGA"], "in/rock_normal.1001.tga"),
        (["-o", "{dir}/{name}_n.dds"], "in/rock_n.1001.dds"),
        (["-o", "{dir}/n/"], "in/n/rock_normal.1001.png"),
        (["-o", "out/T_{name}", "--type", "dds"], "out/T_rock.1001.dds"),
        (["-o", "x.bin", "--type", "dds"], "x.bin"),
    ],
)
def test_output_patterns(options: list[str], expected: str) -> None:
    run(height_map("in/rock_height.1001.png"), *options)
    assert files() == sorted(["in/rock_height.1001.png", expected])
    assert Path(expected).read_bytes().startswith(b"DDS ") == ("dds" in " ".join(options).lower())


@pytest.mark.parametrize("kind", ["png", "dds", "ktx2", "tga", "bmp"])
def test_a_current_output_is_not_written_again(kind: str) -> None:
    def status(*options: str) -> str:
        return report("rock.png", "--type", kind, *options)["status"]

    height_map()
    assert status() == "written"
    before = Path(f"rock_normal.{kind}").stat()
    assert [status(), status("--y", "directx", "-s", "4", "-j", "1")] == ["current"] * 2
    assert Path(f"rock_normal.{kind}").stat().st_mtime_ns == before.st_mtime_ns
    assert [status("--rebuild"), status("--y", "up"), status()] == ["written"] * 3
    height_map(seed=2)
    assert status() == "written"


@pytest.mark.parametrize(
    "option",
    [
        "-s 5",
        "--y up",
        "--kernel sobel",
        "--edge open,auto",
        "--edge auto,open",
        "--channel g",
        "--invert",
        "--alpha height",
        "-f rgba16",
        "--mips 2",
        "--effort fast",
        "--depth 4m --size 64mx32m",
        "--dither",
        "--resize 64x63",
        "--blur 1",
        "--detail 2",
        "--deterrace",
        "--nodata 0",
        "--pad 1",
        "--cell 8x8",
        "--mask alpha",
    ],
)
def test_each_option_is_in_the_stamp(option: str) -> None:
    run(height_map(), "-o", "a.dds")
    assert report("rock.png", "-o", "a.dds", *option.split())["status"] == "written"


def test_the_stamp_has_its_documented_layout_and_no_path() -> None:
    run(height_map("a/one.png"), "-o", "one.dds", "--y", "up")
    run(height_map("b/two.png"), "-o", "two.dds", "--y", "up")
    file = Path("one.dds").read_bytes()
    assert struct.unpack_from("<4sBc2xQ", file, 32) == (b"NBAK", 1, b"u", len(file))
    assert file == Path("two.dds").read_bytes()


def test_a_missing_mip_file_is_made_again() -> None:
    run(height_map(), "--mips", "all")
    Path("rock_normal_mip3.png").unlink()
    assert report("rock.png", "--mips", "all")["status"] == "written" and len(files()) == 8


@pytest.mark.parametrize(
    "options, name",
    [
        ([], "rock_normal.png"),
        (["-o", "."], "rock_normal.png"),
        (["-o", "{name}_n.png"], "rock_n.png"),
        (["-o", "x.png", "--mips", "2"], "x_mip1.png"),
    ],
)
def test_a_chosen_name_keeps_an_artists_file(options: list[str], name: str) -> None:
    Path(name).write_text("hours of work")
    assert "--overwrite" in refusal(height_map(), *options, "--rebuild")
    assert Path(name).read_text() == "hours of work" and len(files()) == 2
    run("rock.png", *options, "--overwrite")
    assert Image.open(name).mode == "RGB"


@pytest.mark.parametrize("kind", ["png", "tga", "bmp"])
def test_an_edited_output_is_the_artists(kind: str) -> None:
    run(height_map(), "--type", kind)
    magick(f"rock_normal.{kind}", "-flop", f"rock_normal.{kind}")
    assert "--overwrite" in refusal("rock.png", "--type", kind)


@needs_posix
def test_a_given_name_is_replaced_through_its_link_with_its_permissions() -> None:
    Path("real.png").write_text("old")
    Path("real.png").chmod(0o640)
    Path("link.png").symlink_to("real.png")
    run(height_map(), "-o", "link.png")
    assert Path("link.png").is_symlink() and Image.open("real.png").size == (64, 64)
    assert stat.S_IMODE(Path("real.png").stat().st_mode) == 0o640


def test_an_input_is_never_overwritten() -> None:
    before = Path(height_map()).read_bytes()
    Path("link.png").symlink_to("rock.png")
    for output in ["rock.png", "./rock.png", "link.png", "new/../rock.png"]:
        assert "is an input" in refusal("rock.png", "-o", output, "--overwrite")
    with open("rock.png") as redirected:
        shell = [*EMULATOR, "cmd", "/c", f"Z:{PROGRAM} - -o rock.png < rock.png".replace("/", "\\")]
        command = shell if IS_WINDOWS else [*COMMAND, "-", "-o", "rock.png"]
        assert b"is an input" in subprocess.run(command, stdin=redirected, capture_output=True).stderr
    assert "is an input" in refusal(height_map("ro.png"), height_map("ro_normal.png"), "--overwrite")
    assert Path("rock.png").read_bytes() == before == Path("ro_normal.png").read_bytes()


@pytest.mark.parametrize(
    "second, options",
    [
        ("rock_height.png", []),
        ("other.png", ["-o", "x.png"]),
        ("b/rock.png", ["-o", "out/"]),
        ("rock_mip1.png", ["-o", "out/{name}.png", "--mips", "2"]),
    ],
)
def test_two_inputs_may_not_share_an_output(second: str, options: list[str]) -> None:
    message = refusal(height_map(), height_map(second), *options, status=2)
    assert "rock.png" in message and second in message and len(files()) == 2


def test_a_wildcard_run_twice_passes_over_its_outputs() -> None:
    run(height_map("a.png"), height_map("b.png"))
    run(*files())
    assert files() == ["a.png", "a_normal.png", "b.png", "b_normal.png"]


def test_a_bad_file_does_not_stop_the_rest() -> None:
    Path("bad.png").write_text("no")
    lines = run("bad.png", height_map(), "--json", status=1).stdout.splitlines()
    assert sorted(json.loads(line)["status"] for line in lines) == ["failed", "written"]


@needs_posix
def test_an_unwritable_folder_or_file() -> None:
    run(height_map(), "-o", "locked/old.png")
    old = Path("locked/old.png").read_bytes()
    for path, mode in [("locked", 0o555), ("locked/old.png", 0o444)]:
        Path(path).chmod(mode)
        message = refusal("rock.png", "-o", "locked/old.png", "-s", 9, prefix=AS_A_USER)
        Path(path).chmod(0o755)
        assert "locked/old.png: cannot write it: Permission denied" in message
    assert files("locked") == ["old.png"] and Path("locked/old.png").read_bytes() == old


@pytest.mark.parametrize("output", ["a.png", "a.dds", "a.tga", "a.bmp"])
@needs_posix
def test_running_out_of_room_keeps_the_old_output(output: str) -> None:
    write_png("rock.png", np.random.default_rng(1).integers(0, 256, (600, 600), np.uint8))
    Path(output).write_text("old")
    message = refusal(
        "rock.png",
        "-o",
        output,
        "--mips",
        "all",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)),
    )
    assert message == f"normbake: {output}: cannot write it: File too large\n"
    assert files() == [output, "rock.png"] and Path(output).read_text() == "old"


def test_a_device_is_written_to_and_not_replaced() -> None:
    assert "/dev/full: cannot write it: No space left" in refusal(height_map(), "-o", "/dev/full")
    assert Path("/dev/full").is_char_device()
