"""convert, check, height, and baking over a base."""
import struct
from pathlib import Path

import numpy as np
import pytest

from blocks import degrees_between
from support import (
    CORPUS,
    FLAT,
    Array,
    assert_all,
    assert_stores,
    bake,
    corpus_files,
    files,
    halve,
    hills,
    magick,
    needs_corpus,
    normalise,
    normals,
    png_chunk,
    read,
    refusal,
    report,
    run,
    write,
    write_png,
)
from test_ktx2 import FORMATS

HEIGHTS = hills(128, 160)
DOWN = normals(HEIGHTS, 8)
UP = DOWN * [1, -1, 1]


def codes(vectors: Array, kind: type = np.uint16) -> Array:
    return np.floor((vectors / 2 + 0.5) * np.iinfo(kind).max + 0.5).astype(kind)


def tilted(degrees: float) -> Array:
    return np.full((8, 8, 3), [-np.sin(np.radians(degrees)), 0, np.cos(np.radians(degrees))])


def packed(packing: str) -> str:
    x, y, z = np.moveaxis(codes(DOWN), 2, 0)
    full = np.full_like(x, 65535)
    if "float" in packing:
        return str(write("n.exr", (DOWN if packing == "float" else DOWN / 2 + 0.5).astype(np.float32)))
    return str(
        write_png(
            "n.png",
            np.dstack(
                {
                    "rgb": [x, y, z],
                    "rg0": [x, y, 0 * z],
                    "rg1": [x, y, full],
                    "dxt5nm": [full, y, 0 * z, x],
                    "rrrg": [x, x, x, y],
                }[packing]
            ),
        )
    )


@pytest.mark.parametrize("packing", ["rgb", "rg0", "rg1", "dxt5nm", "rrrg", "float", "biased float"])
def test_convert_takes_any_packing_and_makes_true_mips(packing: str) -> None:
    assert report("convert", packed(packing), "-o", "a.dds", "--y", "up")["y"] == "up"
    assert_stores(read("a.dds"), UP, slack=0.02)
    assert_stores(read("a.dds", 2), normalise(halve(halve(UP))), slack=0.02)
    assert report("convert", packed(packing), "-o", "a.dds", "--y", "up")["status"] == "current"


def test_the_packing_is_not_judged_by_the_first_rows_alone() -> None:
    vectors = np.concatenate(
        [np.full((300, 1040, 3), [0, 0, 1.0]), normals(hills(300, 1040), 9) * [1, 1, 0.9]]
    )
    run("convert", write_png("n.png", codes(vectors)), "-o", "a.png")
    assert_stores(read("a.png"), normalise(vectors))


@pytest.mark.parametrize(
    "name, given, kept",
    [
        ("a.png", [], "up"),
        ("a_NormalDX.png", [], "down"),
        ("a_nor_dx_1k.png", [], "down"),
        ("a_Normal_DirectX.png", [], "down"),
        ("a_NormalDX.png", ["--from-y", "up"], "up"),
        ("stamped_dx.png", [], "up"),
    ],
)
def test_the_direction_is_the_option_the_stamp_the_name_or_the_texels(
    name: str, given: list[str], kept: str
) -> None:
    write_png(name, codes(UP))
    if "stamped" in name:
        run(write_png("h.png", HEIGHTS), "-s", 8, "--y", "up", "-f", "rgb16", "-o", name)
    assert report("convert", name, "-o", "out/", *given)["y"] == kept
    assert_stores(read("out/" + files("out")[0]), UP)
    assert "stamped" in name or files("out") in [["a_normal.png"], ["a_1k_normal.png"]]


def test_a_direction_that_is_needed_and_unknown_stops() -> None:
    write_png("n.png", np.full((8, 8, 3), FLAT, np.uint8))
    assert "--from-y" in refusal("convert", "n.png", "-o", "a.png", "--preset", "unity") and files() == [
        "n.png"
    ]
    assert report("convert", "n.png", "-o", "a.png")["y"] == "undecided"
    run("convert", "n.png", "-o", "a.png", "--from-y", "down", "--y", "up")
    assert_all(read("a.png"), FLAT)


def test_convert_keeps_alpha_resizes_and_roughens() -> None:
    write_png("n.png", np.dstack([codes(DOWN), HEIGHTS]))
    run("convert", "n.png", "-o", "a.png", "-f", "rgba16")
    run("convert", "n.png", "-o", "b.png", "--resize", "50%", "--roughness", 0.2, "--alpha", "roughness")
    assert (read("a.png")[..., 3] == HEIGHTS).all() and np.median(read("b.png")[..., 3]) > 55
    assert_stores(read("b.png"), normalise(halve(DOWN)))
    assert "grey" in refusal("convert", write_png("h.png", HEIGHTS), "-o", "c.png")


@pytest.mark.parametrize("strength", [0.05, 8, 300])
@pytest.mark.parametrize(
    "options",
    [f"-f {name} -o a.ktx2" for name in FORMATS if name not in ["r8", "r16", "r32f", "bc4"]]
    + [
        "--dither -o a.png",
        "-o a.exr --alpha height",
        "-o a.tif --alpha ao",
        "-o a.dds --nodata 0 --pad 2 --resize 77x50",
    ],
)
def test_check_passes_what_we_bake(options: str, strength: float) -> None:
    output = report(write_png("h.png", HEIGHTS), "-s", strength, "--y", "up", *options.split())["output"]
    said = report("check", output, "--expect-y", "up", "--expect-tiling")
    assert said["status"] == "sound" and said["y"] != "down" and (strength != 8 or said["y"] == "up")


def test_check_flags_plainly_averaged_mips() -> None:
    magick(
        write_png("n.png", codes(normals(hills(128, 128), 12), np.uint8)),
        "-define",
        "dds:compression=none",
        "n.dds",
    )
    said = report("check", "n.dds", status=1)
    assert (
        said["levels"] == 8
        and said["mean_length"][0] == pytest.approx(1, abs=0.002)
        and said["mean_length"][4] < 0.97
    )
    assert "level 4 has a mean length" in refusal("check", "n.dds") and "level 0" not in refusal(
        "check", "n.dds"
    )
    run("convert", "n.dds", "-o", "mended.dds")
    run("check", "mended.dds")


def test_check_names_each_fault() -> None:
    def faults(texels: Array, *options: str, chunks: bytes = b"") -> str:
        return " ".join(report("check", write_png("n.png", texels, chunks), *options, status=1)["faults"])

    assert "into the surface" in faults(codes(DOWN * np.where(HEIGHTS > 60000, -1, 1)[..., None]))
    assert "127" in faults(
        np.where(HEIGHTS[..., None] > 30000, codes(DOWN, np.uint8), np.array([128, 127, 255], np.uint8))
    )
    assert "tagged" in faults(codes(DOWN), chunks=png_chunk(b"sRGB", b"\0"))
    assert "tagged" in faults(codes(DOWN), chunks=png_chunk(b"gAMA", struct.pack(">I", 45455)))
    assert "curve" in faults(((DOWN / 2 + 0.5) ** (1 / 2.2) * 255).astype(np.uint8))
    assert "other way" in faults(codes(DOWN), "--expect-y", "up")
    rows, columns = np.mgrid[-20:20, -20:20]
    assert "seam" in faults(codes(normals((rows**2 + columns**2) / 60, 1, "open")), "--expect-tiling")


def test_check_against_another_map() -> None:
    said = report("check", write_png("a.png", codes(DOWN)), "--against", write_png("b.png", codes(UP)))
    angles = degrees_between(DOWN, UP)
    assert [said["mean_difference"], said["largest_difference"]] == pytest.approx(
        [angles.mean(), angles.max()], abs=0.01
    )


@needs_corpus
@pytest.mark.parametrize(
    "path", corpus_files("pairs/*/*Normal*", "pairs/*/*_nor_*", "pairs/dxsdk/*"), ids=lambda path: path.name
)
def test_check_tells_published_maps_from_their_texels(path: Path) -> None:
    Path("anonymous").write_bytes(path.read_bytes())
    assert (
        run("check", "anonymous", status=None).stdout.count(
            "green up" if "gl" in path.name.lower() else "green down"
        )
        == 1
    )


def test_baking_over_a_base() -> None:
    flat, slope = np.zeros((8, 8), np.uint8), np.tile(np.arange(8, dtype=np.uint8), (8, 1))
    thirty = ["-s", 255 * np.tan(np.radians(30)), "-f", "rgb16", "--base"]
    assert_stores(bake(flat, *thirty, write_png("b.png", codes(tilted(30)))), tilted(30), 65535, 0.6)
    assert_stores(bake(slope, *thirty, "b.png"), tilted(60), 65535, 1)
    assert (
        bake(slope, *thirty, write_png("b.png", np.full((8, 8, 3), FLAT, np.uint8)))
        == bake(slope, *thirty[:-1])
    ).all()
    assert_stores(bake(0 * HEIGHTS, "--base", write_png("b.png", codes(UP))), DOWN)


def recovered(vectors: Array, *options: object) -> tuple[Array, list[str]]:
    said = report("height", write_png("n.png", codes(vectors)), "-o", "h.exr", *options)
    return read("h.exr")[..., 0] * said["strength"][0], said["edge"]


@pytest.mark.parametrize("shape", [(64, 64), (61, 127), (35, 50)])
def test_one_period_of_a_wave_comes_back_and_tiles(shape: tuple[int, int]) -> None:
    wave = 5 * np.outer(*(np.sin(2 * np.pi * np.arange(side) / side) for side in shape))
    heights, edges = recovered(normals(wave, 1))
    assert np.ptp(heights - wave) < 0.005 and edges == ["wrap", "wrap"]


def test_a_ramp_comes_back() -> None:
    heights, edges = recovered(np.tile(tilted(45), (5, 7, 1)), "--from-y", "up")
    assert np.ptp(heights - np.arange(56)) < 0.05 and edges == ["open", "wrap"]


def round_trip_degrees(path: object, strength: float, *options: object) -> float:
    """Bakes, recovers the heights, and bakes them again, all in the default formats."""
    run(path, "-o", "first.png", "-s", strength, *options)
    said = report("height", "first.png", "-o", "heights.png", *options)
    run("heights.png", "-o", "second.png", "-s", said["strength"][0], *options)
    degrees = degrees_between(*(read(name) / 127.5 - 1 for name in ["first.png", "second.png"])).mean()
    print(f"{degrees:.3f} degrees")
    return float(degrees)


@pytest.mark.parametrize("kernel", ["prewitt", "sobel", "scharr", "central"])
def test_a_smooth_map_that_does_not_tile_comes_back(kernel: str) -> None:
    rows, columns = np.mgrid[:150, :201] / 100
    terrain = np.sin(2 * columns + rows**2) + np.cos(3 * rows) * columns
    assert round_trip_degrees(write("t.exr", terrain.astype(np.float32)), 20, "--kernel", kernel) < 0.5


@needs_corpus
def test_real_maps_come_back() -> None:
    names = [
        "Wood062_1K_Displacement",
        "Moss001_1K_Displacement",
        "RoofingTiles009_1K_Displacement",
        "coast_sand_rocks_02_disp_1k",
    ]
    assert (
        max(round_trip_degrees(CORPUS / f"heights/{name}.png", 16, "--edge", "wrap") for name in names) < 0.3
    )
