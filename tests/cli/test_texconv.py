"""texconv's command lines."""
import csv
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import (
    CORPUS,
    EMULATOR,
    PROGRAM,
    assert_stores,
    files,
    height_map,
    hills,
    needs_corpus,
    normals,
    read,
    refusal,
    run,
    write_png,
)

GREY = hills(24, 40, depth=np.uint8)


@pytest.mark.parametrize(
    "flags",
    [
        "-nmap r -nmapamp 5",
        "/NMAP:r /nmapamp=5 /nologo",
        "--normal-map r --normal-map-amplitude=5 -m 0 -if BOX -wrap --",
    ],
)
def test_spellings_and_defaults(flags: str) -> None:
    Path("in").mkdir()
    run("texconv", *flags.split(), Path(write_png("in/rock.png", GREY)).resolve())
    assert files() == ["in/rock.png", "rock.dds"] and read("rock.dds", 5).shape == (1, 1, 4)
    assert_stores(read("rock.dds"), normals(GREY, 5))


def test_luminance_of_one_channel_keeps_its_factor() -> None:
    run(
        "texconv",
        "-nmap",
        "lm",
        "-nmapamp",
        20,
        write_png("one.png", GREY),
        write_png("three.png", np.dstack([GREY] * 3)),
    )
    assert_stores(read("one.dds"), normals(GREY, 20 * 0.2125, "clamp"))
    assert_stores(read("three.dds"), normals(GREY, 20, "clamp"))


def test_flips_and_depth() -> None:
    heights = hills(24, 40)
    run("texconv", *"-nmap r -hflip -vflip -inverty -ft PNG -sx _n".split(), write_png("a.png", heights))
    assert_stores(read("a_n.png"), normals(heights[::-1, ::-1], 1) * [1, -1, 1], 65535, 0.05)


@pytest.mark.parametrize(
    "flags, width, height", [("-w 20", 20, 24), ("-w 80 -h 12", 80, 12), ("-pow2", 32, 16)]
)
def test_the_amplitude_is_in_texels_of_the_output(flags: str, width: int, height: int) -> None:
    rows, columns = np.mgrid[:24, :40]
    run(
        "texconv",
        "-nmap",
        "rm",
        "-nmapamp",
        255,
        *flags.split(),
        write_png("a.png", (columns + rows).astype(np.uint8))
    )
    assert read("a.dds").shape[:2] == (height, width)
    slope = np.array([-40 / width, -24 / height, 1])
    assert_stores(read("a.dds")[3:-3, 3:-3], slope / np.linalg.norm(slope))


@pytest.mark.parametrize(
    "flags, fourcc, dxgi",
    [
        ("-f BC5_UNORM -nmap ro", b"ATI2", 0),
        ("-f dxt5nm -nmap r", b"DXT5", 0),
        ("-f BC5_SNORM -dx10 -nmap r", b"DX10", 84),
        ("-f BGRA -dx10 -nmap r", b"DX10", 87),
    ],
)
def test_formats_and_headers(flags: str, fourcc: bytes, dxgi: int) -> None:
    run("texconv", *flags.split(), "-m", 2, height_map())
    file = Path("rock.dds").read_bytes()
    assert (
        file[84:88] == fourcc
        and file[28] == 2
        and (not dxgi or struct.unpack_from("<I", file, 128) == (dxgi,))
    )


def test_names_trees_and_lists() -> None:
    for name in ["Maps/A.png", "Maps/Deep/B.png", "Maps/C.png"]:
        height_map(name)
    run("texconv", "-nmap", "r", "-r:keep", "-o", "Keep", "-px", "T_", "-l", "Maps\\*.png")
    run("texconv", "-nmap", "r", "-r", "-o", "flat", "Maps/*.png")
    Path("list.txt").write_text("# all but one\nMaps/*.png\n-Maps/C.*\n")
    run("texconv", "-nmap", "r", "-flist", "list.txt", "-o", "listed")
    assert [name for name in files() if name.endswith("dds")] == [
        "flat/A.dds",
        "flat/B.dds",
        "flat/C.dds",
        "keep/deep/t_b.dds",
        "keep/t_a.dds",
        "keep/t_c.dds",
        "listed/A.dds",
    ]


def test_an_output_is_replaced_only_with_y_and_touched_if_current() -> None:
    run("texconv", "-nmap", "r", height_map())
    before = Path("rock.dds").stat()
    run("texconv", "-nmap", "r", "rock.png")
    assert (
        Path("rock.dds").stat().st_ino == before.st_ino
        and Path("rock.dds").stat().st_mtime_ns > before.st_mtime_ns
    )
    assert "-y" in refusal("texconv", "-nmap", "ri", "rock.png")
    run("texconv", "-nmap", "ri", "-y", "rock.png")


@pytest.mark.parametrize(
    "flags, named",
    [
        ("-nmap r -srgb", "-srgb"),
        ("-nmap r -f BC7_UNORM", "BC7_UNORM"),
        ("-nmap r -ft jpg", "jpg"),
        ("-nmap r /pmalpha", "/pmalpha"),
        ("-nmap m", "-nmap"),
        ("-f BC5_UNORM", "-nmap"),
    ],
)
def test_what_is_unsupported_is_named(flags: str, named: str) -> None:
    assert named in refusal("texconv", *flags.split(), height_map()) and files() == ["rock.png"]


def test_a_link_named_texconv() -> None:
    link = Path("texconv").with_suffix(Path(PROGRAM).suffix).resolve()
    link.symlink_to(PROGRAM)
    subprocess.run([*EMULATOR, link, "-nmap", "r", height_map()], check=True)
    assert Path("rock.dds").exists() and b"-nmap" in subprocess.check_output([*EMULATOR, link])


@needs_corpus
def test_the_letters_mean_what_they_do_to_directxtex() -> None:
    for row in csv.DictReader((CORPUS / "directxtex/index.tsv").read_text().splitlines(), delimiter="\t"):
        run(
            "texconv",
            "-nmap",
            row["nmap"],
            "-nmapamp",
            row["amplitude"],
            "-f",
            "RGBA",
            "-y",
            CORPUS / "directxtex" / row["input"],
        )
        expected = np.array(Image.open(CORPUS / "directxtex" / row["expected"])).astype(int)
        assert np.abs(read(row["input"].replace("png", "dds")) - expected).max() <= 1, row
