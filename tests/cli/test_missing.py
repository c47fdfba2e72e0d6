"""Missing heights, masks, padding, sprites and atlases."""
import numpy as np
import pytest

from support import (
    FLAT,
    Array,
    assert_all,
    assert_stores,
    bake,
    halve,
    hills,
    normalise,
    normals,
    read,
    report,
    run,
    write,
    write_png,
)

ROWS, COLUMNS = np.mgrid[:64, :96]
ISLAND = np.hypot(ROWS - 30, COLUMNS - 41) < 21
TILT = np.array([-2, -1, 1]) / np.sqrt(6)


def mask_file(mask: Array) -> str:
    return str(write_png("mask.png", mask.astype(np.uint8) * 255))


@pytest.mark.parametrize(
    "value, options",
    [
        (np.nan, []),
        (np.inf, []),
        (-np.inf, []),
        (-9999, ["--nodata", "-9999"]),
        (-3.4028235e38, ["--nodata", "-3.40282e38"]),
    ],
)
@pytest.mark.parametrize("row", [3, 650])
def test_one_missing_texel_leaves_a_constant_flat(row: int, value: float, options: list[str]) -> None:
    heights = np.full((700, 600), 7, np.float32)
    heights[row, 5] = value
    assert report(write("a.tif", heights), "-o", "a.dds", *options)["range"] == [7, 7]
    for level in range(10):
        assert_all(read("a.dds", level), FLAT)


@pytest.mark.parametrize("way", ["file", "alpha", "nodata", "transparent file"])
@pytest.mark.parametrize("kernel", ["prewitt", "scharr", "central"])
def test_an_island_keeps_its_slope_to_its_rim_and_in_its_mips(kernel: str, way: str) -> None:
    heights = np.where(ISLAND, 1 + 2 * COLUMNS + ROWS, 0).astype(np.uint8)
    write_png("in.png", np.dstack([heights, ISLAND.astype(np.uint8)]))
    write_png("cutout.png", np.dstack([np.full_like(heights, 255), ISLAND.astype(np.uint8) * 255]))
    options = {
        "file": ["--mask", mask_file(ISLAND)],
        "alpha": ["--mask", "ALPHA"],
        "nodata": ["--nodata", "0"],
        "transparent file": ["--mask", "cutout.png"],
    }[way]
    run("in.png", "-o", "a.dds", "-s", 255, "--kernel", kernel, *options)
    covered = ISLAND.astype(float)
    for level in range(6):
        assert_stores(read("a.dds", level)[covered > 0], TILT)
        assert (read("a.dds", level)[covered == 0][:, :3] == FLAT).all()
        covered = halve(covered)


def test_a_mask_leaves_the_inside_and_its_values_alone() -> None:
    heights = hills(64, 96)
    run(
        write_png("in.png", heights),
        "-o",
        "a.dds",
        "-s",
        9,
        "--mask",
        mask_file(ISLAND),
        "--alpha",
        "height",
        "--roughness",
        0.4,
        "--roughness-out",
        "r.dds",
    )
    inside = np.hypot(ROWS - 30, COLUMNS - 41) < 19
    assert_stores(read("a.dds")[inside], normals(heights, 9)[inside])
    assert abs(read("a.dds", 6)[0, 0, 3] - heights[ISLAND].mean() / 257) < 2
    assert_all(read("r.dds"), [102])


@pytest.mark.parametrize("distance", [3, "all"])
def test_padding_copies_the_nearest_texel(distance: object) -> None:
    mask = ISLAND | (np.random.default_rng(1).random(ISLAND.shape) < 0.002) | ((COLUMNS > 80) & (ROWS > 50))
    options = ["--mask", mask_file(mask), "-f", "rgba16", "--alpha", "height"]
    plain, padded = bake(hills(64, 96), *options), bake(hills(64, 96), *options, "--pad", distance)
    assert (padded[mask] == plain[mask]).all()
    for y, x in np.argwhere(~mask):
        squares = np.where(mask, (ROWS - y) ** 2 + (COLUMNS - x) ** 2, 1e9)
        expected = (
            plain[squares == squares.min()] if distance == "all" or squares.min() <= 9 else plain[y, x][None]
        )
        assert (expected == padded[y, x]).all(-1).any()


def test_padding_fills_mips_without_swaying_them() -> None:
    options = [write_png("in.png", hills(64, 96)), "--mask", mask_file(ISLAND), "-s", 30]
    run(*options, "-o", "plain.dds")
    run(*options, "-o", "padded.dds", "--pad", "all")
    covered = halve(halve(halve(ISLAND.astype(float)))) > 0
    assert (read("padded.dds", 3)[covered] == read("plain.dds", 3)[covered]).all()
    assert (read("padded.dds", 3)[~covered][:, :3] != FLAT).any(-1).all()


def test_filters_do_not_leak_the_background() -> None:
    heights = np.where(ISLAND, 200, 0).astype(np.uint8)
    assert_all(
        bake(heights, "--mask", mask_file(ISLAND), "--blur", 3, "--detail", "3,0,2", "--deterrace"), FLAT
    )


def test_the_sprite_preset() -> None:
    sprite = np.dstack([hills(64, 96, depth=np.uint8), ISLAND * hills(64, 96, 2, np.uint8)])
    texels = bake(sprite, "--preset", "sprite")
    assert (
        texels == bake(sprite, *"--mask alpha --alpha source --edge open --y up --strength 4".split())
    ).all()
    assert (texels[..., 3] == sprite[..., 1]).all()
    assert (
        bake(sprite, "-p", "sprite", "--mask", "none", "-s", 9)[..., :3]
        == bake(sprite, "--edge", "open", "--y", "up", "-s", 9)
    ).all()


def test_an_atlas_of_flat_cells_is_flat() -> None:
    assert_all(
        bake(hills(4, 6, depth=np.uint8).repeat(16, 0).repeat(16, 1), "--cell", "16x16", "--blur", 2), FLAT
    )


@pytest.mark.parametrize("edge", ["wrap", "clamp", "open"])
def test_each_cell_bakes_as_it_would_alone(edge: str) -> None:
    heights = hills(150, 530)
    expected = np.zeros((150, 530, 3))
    for y, x in np.ndindex(4, 25):
        cell = np.s_[y * 40 : y * 40 + 40, x * 22 : x * 22 + 22]
        expected[cell] = normals(heights[cell], 9, edge)
    assert_stores(bake(heights, "--cell", "22x40", "--edge", edge, "-s", 9), normalise(expected))


def test_auto_judges_the_seams_of_cells() -> None:
    assert report(write_png("a.png", np.tile(hills(32, 32), (2, 3))), "--cell", "32x32")["edge"] == [
        "wrap",
        "wrap",
    ]
    assert report(write_png("a.png", (ROWS + COLUMNS % 32).astype(np.uint8)), "--cell", "32x32")["edge"] == [
        "open",
        "open",
    ]
