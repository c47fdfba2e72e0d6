"""Tile sets."""
import json
from pathlib import Path

import numpy as np
import pytest

from support import Array, assert_stores, bake, hills, read, refusal, run, write, write_png

TERRAIN = (
    hills(200, 300)[:97, :145] // 2 + np.add.outer(np.arange(97), np.arange(145)).astype(np.uint16) * 130
)


def cut(whole: Array, overlap: int = 0, side: int = 48) -> dict[tuple[int, int], tuple[slice, slice]]:
    places = {
        (x, y): np.s_[y * side : (y + 1) * side + overlap, x * side : (x + 1) * side + overlap]
        for y, x in np.ndindex(*(-(-(n - overlap) // side) for n in whole.shape))
    }
    for (x, y), part in places.items():
        write_png(f"t_x{x}_y{y}.png", whole[part])
    return places


@pytest.mark.parametrize(
    "options", ["", "--edge wrap", "--edge clamp,open", "--blur 3 --detail 2,0", "--nodata 0 --pad 4"]
)
@pytest.mark.parametrize("overlap", [0, 1])
def test_each_tile_is_its_crop_of_the_whole(overlap: int, options: str) -> None:
    whole = TERRAIN.copy() if overlap else TERRAIN[:90, :130].copy()
    whole[40:50, 45:52] = 0 if "nodata" in options else whole[40:50, 45:52]
    common = ["-s", "20", "-f", "rgb16", *options.split()]
    expected = bake(whole, *common)
    places = cut(whole, overlap)
    run("--tiles", "t_x{x}_y{y}.png", "--overlap", overlap, "-o", "out/", *common)
    for (x, y), part in places.items():
        assert (read(f"out/t_x{x}_y{y}_normal.png") == expected[part]).all()


def test_a_set_that_tiles_wraps() -> None:
    expected = bake(hills(96, 144), "-s", 20)
    places = cut(hills(96, 144))
    run("--tiles", "t_x{x}_y{y}.png", "-s", 20)
    assert all((read(f"t_x{x}_y{y}_normal.png") == expected[part]).all() for (x, y), part in places.items())


def test_one_scale_serves_the_set_and_speaks_of_one_tile() -> None:
    cut(TERRAIN[:, :120], 1)
    lines = run(
        "--tiles", "t_x{x}_y{y}.png", "--overlap", 1, "--size", "96m", "--depth", "10m", "--json"
    ).stdout.splitlines()
    assert [json.loads(line)["strength"] for line in lines] == [[5, 5]] * 6


def test_udims_and_y_up_count_upward() -> None:
    whole = TERRAIN[:96, :96]
    expected = bake(whole, "-s", 20)
    for (x, y), part in cut(whole).items():
        write(f"skin.{1011 + x - 10 * y}.tif", whole[part])
        Path(f"up/{x - 1}").mkdir(parents=True, exist_ok=True)
        whole[part].tofile(f"up/{x - 1}/h{1 - y:02}.r16")
    run("--tiles", "skin.<UDIM>.tif", "-s", 20)
    run("--tiles", "up/{x}/h{y}.r16", "--tiles-y", "up", "-s", 20)
    assert (read("skin_normal.1002.png") == expected[48:, 48:]).all() and (
        read("up/-1/h01_normal.png") == expected[:48, :48]
    ).all()


def test_udims_may_differ_in_resolution_and_leave_holes() -> None:
    for name, side, u, v in [(1001, 32, 0, 0), (1002, 16, 1, 0), (1011, 64, 0, 1)]:
        rows, columns = (np.mgrid[:side, :side] + 0.5) / side
        write(f"s.{name}.exr", (2 * (u + columns) + rows - v).astype(np.float32))
    run("--tiles", "s.<udim>.exr", "--depth", "100%")
    for name in [1001, 1002, 1011]:
        assert_stores(read(f"s_normal.{name}.png"), np.array([-2, -1, 1]) / np.sqrt(6))


def test_a_changed_tile_rebakes_its_neighbours() -> None:
    def written() -> list[str]:
        lines = map(
            json.loads, run("--tiles", "t_x{x}_y{y}.png", "--edge", "open", "--json").stdout.splitlines()
        )
        return sorted(line["input"] for line in lines if line["status"] == "written")

    cut(TERRAIN[:48, :144])
    assert len(written()) == 3 and written() == []
    write_png("t_x0_y0.png", hills(48, 48))
    assert written() == ["t_x0_y0.png", "t_x1_y0.png"]


def test_faults_of_a_set_are_named() -> None:
    assert "{x}" in refusal("--tiles", "t.png", status=2) and "no file matches" in refusal(
        "--tiles", "t{x}_{y}.png"
    )
    write_png("t0_0.png", hills(8, 8))
    write_png("t1_0.png", hills(9, 8))
    assert "does not line up" in refusal("--tiles", "t{x}_{y}.png")
