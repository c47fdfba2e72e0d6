"""Presets, resizing and roughness mips."""
from pathlib import Path

import numpy as np
import pytest

from support import (
    assert_all,
    assert_stores,
    bake,
    files,
    halve,
    hills,
    normalise,
    normals,
    read,
    refusal,
    report,
    run,
    write_png,
)


@pytest.mark.parametrize(
    "options, output, texels, y",
    [
        ("d3dx", "dds", "rgba8", "down"),
        ("unreal", "png", "rgb8", "down"),
        ("unity", "png", "rgb8", "up"),
        ("godot", "dds", "bc5", "up"),
        ("glTF", "png", "rgb8", "up"),
        ("webgpu", "ktx2", "bc5", "up"),
        ("godot --y down --type png", "png", "rgb8", "down"),
        ("godot --alpha height", "dds", "bc3", "up"),
        ("unity -f bc5", "dds", "bc5", "up"),
        ("webgpu -f rg8", "ktx2", "rg8", "up"),
    ],
)
def test_presets_yield_to_explicit_options(options: str, output: str, texels: str, y: str) -> None:
    said = report(write_png("a.png", hills(16, 16)), "--preset", *options.split())
    assert (said["output"], said["format"], said["y"], said["warnings"]) == (
        "a_normal." + output,
        texels,
        y,
        [],
    )


def test_d3dx_wraps() -> None:
    write_png("a.png", np.tile(np.arange(8, dtype=np.uint8), (8, 1)))
    assert report("a.png", "-p", "d3dx")["edge"] == ["wrap", "wrap"]
    assert report("a.png", "--edge", "auto", "-p", "d3dx")["edge"] == ["open", "wrap"]


@pytest.mark.parametrize(
    "preset, shape, way_out",
    [("godot", (12, 12), "pow2"), ("webgpu", (10, 12), "mult4"), ("d3dx", (1, 16385), "50%")],
)
def test_a_size_that_the_target_refuses(preset: str, shape: tuple[int, int], way_out: str) -> None:
    message = refusal(write_png("a.png", np.zeros(shape, np.uint8)), "--preset", preset)
    assert preset in message and "--resize" in message and files() == ["a.png"]
    run("a.png", "--preset", preset, "--resize", way_out)


@pytest.mark.parametrize(
    "rule, size",
    [
        ("50%", [125, 47]),
        ("pow2", [256, 128]),
        ("MULT4", [252, 92]),
        ("17x300", [17, 300]),
        ("1x1", [1, 1]),
        ("300%", [750, 279]),
    ],
)
def test_resizing_keeps_a_slope(rule: str, size: list[int]) -> None:
    rows, columns = np.mgrid[:93, :250]
    texels = bake((200 * columns + 100 * rows).astype(np.uint16), "-s", 655.35, "--resize", rule)
    assert [texels.shape[1], texels.shape[0]] == size
    assert_stores(texels, np.array([-2, -1, 1]) / np.sqrt(6))


def test_shrinking_averages_and_enlarging_interpolates() -> None:
    heights = hills(132, 600)
    exact = normals(heights, 20)
    assert_stores(bake(heights, "-s", 20, "--resize", "50%"), normalise(halve(exact)))
    thirds = exact.repeat(2, 0).repeat(2, 1).reshape(88, 3, 400, 3, 3).mean((1, 3))
    assert_stores(bake(heights, "-s", 20, "--resize", "400x88"), normalise(thirds))
    doubled = exact.repeat(2, 0).repeat(2, 1)
    for axis in [0, 1]:
        doubled = (np.roll(doubled, 1, axis) + 2 * doubled + np.roll(doubled, -1, axis)) / 4
    assert_stores(bake(heights, "-s", 20, "--resize", "200%"), normalise(doubled))


def test_roughness_mips_follow_the_formula() -> None:
    heights, roughness = hills(64, 96), hills(64, 96, 2)
    run(
        write_png("rock_height.png", heights),
        "-s",
        10,
        "-f",
        "rgb16",
        "--roughness",
        "{dir}/{name}_gloss.png",
        "--roughness-out",
        "out/",
        status=1,
    )
    write_png("rock_gloss.png", roughness)
    run(
        "rock_height.png",
        "-s",
        10,
        "-f",
        "rgb16",
        "--roughness",
        "{dir}/{name}_gloss.png",
        "--roughness-out",
        "out/",
    )
    assert (read("out/rock_roughness.png")[..., 0] == roughness).all()
    mean, power = normals(heights, 10), (roughness / 65535) ** 4
    for level in range(1, 6):
        mean, power = halve(mean), halve(power)
        r = np.linalg.norm(mean, axis=-1)
        expected = np.minimum(1, (power + 2 * (1 - r * r) / (r * (3 - r * r))) ** 0.25)
        assert np.abs(read(f"out/rock_roughness_mip{level}.png")[..., 0] / 65535 - expected).max() < 1e-4


def test_an_even_tilt_leaves_roughness_alone() -> None:
    write_png("a.png", np.tile(np.arange(37, dtype=np.uint8) * 7, (21, 1)))
    run("a.png", "-f", "bc5", "-s", 30, "--roughness", 0.2, "--roughness-out", "r.dds")
    assert Path("r.dds").read_bytes()[84:88] == b"ATI1"
    for level in range(6):
        assert_all(read("r.dds", level), [51])


def test_a_roughness_file_is_an_input() -> None:
    options = [
        write_png("a.png", hills(8, 8)),
        "--roughness",
        write_png("r.png", hills(8, 8, 2)),
        "--roughness-out",
    ]
    assert "is an input" in refusal(*options, "r.png")
    assert [report(*options, "r.dds")["status"] for _ in range(2)] == ["written", "current"]
    write_png("r.png", hills(8, 8, 3))
    assert report(*options, "r.dds")["status"] == "written"
    write_png("r.png", hills(4, 4))
    assert "r.png: it is 4x4" in refusal(*options, "r.dds")
