"""Every format and file type, read back by other programs."""
import os
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import (
    assert_stores,
    bake,
    files,
    halve,
    hills,
    normalise,
    normals,
    read,
    refusal,
    run,
    write_png,
)

HEIGHTS = hills(208, 1040)
EXACT = normals(HEIGHTS, 30)


@pytest.mark.parametrize("effort", ["fast", "normal", "best"])
@pytest.mark.parametrize("name, full", [("rgb8", 255), ("rgba8", 255), ("rgb16", 65535), ("rgba16", 65535)])
def test_png(name: str, full: int, effort: str) -> None:
    texels = bake(HEIGHTS, "-s", 30, "--format", name, "--effort", effort)
    assert texels.shape[2] == 3 + ("a" in name) and (texels[..., 3:] == full).all()
    assert_stores(texels, EXACT, full, 0.05)
    Image.open("out.png").verify()
    assert not {"srgb", "gamma", "icc_profile"} & set(Image.open("out.png").info)


@pytest.mark.parametrize("name", ["rgb8", "rgba8"])
@pytest.mark.parametrize("output", ["out.tga", "out.BMP", "out.dds"])
def test_eight_bit_types(output: str, name: str) -> None:
    heights = HEIGHTS[:, :1037]
    alpha = ["--alpha", "height"] if name == "rgba8" else []
    run(write_png("in.png", heights), "-o", output, "-s", 30, "--edge", "wrap", "-f", name, *alpha)
    texels = read(output) if output == "out.dds" else np.array(Image.open(output))
    assert_stores(texels, normals(heights, 30))
    assert not alpha or np.abs(texels[..., 3] - heights / 257).max() <= 0.501


@pytest.mark.parametrize(
    "name, fourcc, masks, kind, channels",
    [
        ("rg8", b"DX10", (0, 0), "u1", 2),
        ("rg16", bytes(4), (0xFFFF, 0xFFFF0000), "<u2", 2),
        ("rgba16", b"\x24\0\0\0", (0, 0), "<u2", 4),
        ("rgba16f", b"\x71\0\0\0", (0, 0), "<f2", 4),
        ("rgba32f", b"\x74\0\0\0", (0, 0), "<f4", 4),
    ],
)
def test_deep_and_two_channel_dds(
    name: str, fourcc: bytes, masks: tuple[int, int], kind: str, channels: int
) -> None:
    run(write_png("in.png", HEIGHTS), "-o", "out.dds", "-s", 30, "-f", name, "--mips", "none")
    file = Path("out.dds").read_bytes()
    assert file[84:88] == fourcc and struct.unpack_from("<II", file, 92) == masks
    assert fourcc != b"DX10" or struct.unpack_from("<5I", file, 128) == (49, 3, 0, 1, 0)
    texels = np.frombuffer(file[148 if fourcc == b"DX10" else 128 :], kind).reshape(*HEIGHTS.shape, channels)
    if "f" in kind:
        step = np.spacing(np.abs(EXACT).astype(kind)).astype(float)
        assert (np.abs(texels[..., :3] - EXACT) <= step / 2 + 3e-7).all() and (texels[..., 3] == 1).all()
    else:
        assert_stores(texels, EXACT, np.iinfo(kind).max, 0.05)


def test_the_dds_header_and_chain() -> None:
    run(write_png("in.png", hills(2, 8)), "-o", "out.dds")
    file = Path("out.dds").read_bytes()
    assert struct.unpack_from("<4s7I", file) == (b"DDS ", 124, 0x2100F, 2, 8, 32, 1, 4)
    assert struct.unpack_from("<I", file, 108) == (0x401008,)
    assert [read("out.dds", level).shape[:2] for level in range(4)] == [(2, 8), (1, 4), (1, 2), (1, 1)]
    assert len(file) == 128 + 4 * (16 + 4 + 2 + 1)


def test_mips_are_renormalised_averages_in_every_type() -> None:
    run(write_png("in.png", HEIGHTS), "-o", "out.dds", "-s", 30)
    run("in.png", "-o", "out.png", "-s", 30, "--mips", 5)
    assert files() == ["in.png", "out.dds", "out.png"] + [f"out_mip{k}.png" for k in range(1, 5)]
    level = EXACT
    for k in range(1, 5):
        level = halve(level)
        assert_stores(read("out.dds", k), normalise(level))
        assert_stores(read(f"out_mip{k}.png"), normalise(level))


@pytest.mark.parametrize("output", ["out.png", "out.dds", "out.tga"])
def test_the_same_bytes_for_any_thread_count_and_instruction_set(output: str) -> None:
    write_png("in.png", hills(700, 555))
    results = set()
    for threads, isa in [(1, ""), (2, ""), (7, ""), (2, "baseline")]:
        run("in.png", "-o", output, "--rebuild", "-j", threads, env={**os.environ, "NORMBAKE_ISA": isa})
        results.add(Path(output).read_bytes())
    assert len(results) == 1


def test_our_own_bmp_and_tga_open_in_stb_image() -> None:
    expected = bake(HEIGHTS)[..., 1]
    for name in ["a.bmp", "a.tga"]:
        run("in.png", "-o", name)
        assert (bake(name, "--channel", "g", "--alpha", "height")[..., 3] == expected).all()
    assert struct.unpack_from("<I", Path("a.bmp").read_bytes(), 10) == (54,)  # It refuses any gap.


def test_a_side_too_long_for_tga_is_refused() -> None:
    assert "65535" in refusal(write_png("in.png", np.zeros((1, 65536), np.uint8)), "-o", "out.tga")
    assert files() == ["in.png"]
