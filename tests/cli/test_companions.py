"""Ambient occlusion and curvature."""
from pathlib import Path

import numpy as np
import pytest

from support import (
    Array,
    assert_all,
    bake,
    corpus_files,
    hills,
    needs_corpus,
    normals,
    read,
    run,
    to_unit,
    write_png,
)


def companion(heights: Array, kind: str, *options: object) -> Array:
    run(write_png("in.png", heights), "-o", "n.png", f"--{kind}", "c.png", "-f", "r16", *options)
    return read("c.png")[..., 0] / 65535


def ray_cast(heights: Array, strength: float, radius: float, points: Array) -> Array:
    """The share of cosine-weighted rays that clear the bilinear surface for `radius` texels across the ground."""
    ground, up = to_unit(heights) * strength, normals(heights, strength)[tuple(points.T)][:, None]
    index = np.arange(1500) + 0.5
    turn, z = index * np.pi * (3 - np.sqrt(5)), 1 - 2 * index / 1500
    rays = up + np.stack([np.sqrt(1 - z * z) * np.cos(turn), np.sqrt(1 - z * z) * np.sin(turn), z], -1)
    rays /= np.linalg.norm(rays[..., :2], axis=-1, keepdims=True)
    is_clear = np.ones(rays.shape[:2], bool)
    for distance in np.arange(1, radius + 0.1, 0.5):
        y, x = (points[:, i, None] + distance * rays[..., 1 - i] for i in [0, 1])
        top, left = np.floor(y).astype(int), np.floor(x).astype(int)
        surface = sum(
            (1 - abs(y - top - j))
            * (1 - abs(x - left - i))
            * ground[(top + j) % len(ground), (left + i) % ground.shape[1]]
            for j in [0, 1]
            for i in [0, 1]
        )
        is_clear &= ground[tuple(points.T)][:, None] + distance * rays[..., 2] > surface
    return is_clear.mean(1)


def occlusion_error(heights: Array, strength: float) -> float:
    points = np.random.default_rng(1).integers(0, heights.shape, (200, 2))
    seen = companion(heights, "ao", "-s", strength, "--ao-radius", 32, "--edge", "wrap", "--y", "up")[
        tuple(points.T)
    ]
    exact = ray_cast(heights, strength, 32, points)
    print(f"mean {exact.mean():.3f}, error {np.abs(seen - exact).mean():.4f}")
    return float(np.abs(seen - exact).mean())


def test_occlusion_matches_ray_casting() -> None:
    assert occlusion_error(hills(128, 128), 20) < 0.015


@needs_corpus
@pytest.mark.parametrize("strength", [16, 64])
@pytest.mark.parametrize(
    "path", corpus_files("heights/[WMR]*.png", "heights/coast*"), ids=lambda path: path.name
)
def test_occlusion_matches_ray_casting_on_real_crops(path: Path, strength: float) -> None:
    assert occlusion_error(read(path)[300:556, 300:556, 0], strength) < 0.015


@pytest.mark.parametrize("step", [0, 5])
def test_any_plane_is_open_and_mid_grey(step: int) -> None:
    plane = (np.add.outer(np.arange(20), np.arange(30)) * step).astype(np.uint8)
    assert (companion(plane, "ao", "-s", 40) == 1).all()
    run("in.png", "-s", 40, "-f", "bc5", "--curvature", "c.dds")
    assert Path("c.dds").read_bytes()[84:88] == b"ATI1"
    for level in range(5):
        assert_all(read("c.dds", level), [128])


def test_convex_is_brighter_and_a_hollow_is_darker() -> None:
    bump = (60000 * np.exp(-(np.mgrid[-16:17, -16:17] ** 2).sum(0) / 40)).astype(np.uint16)
    assert (
        companion(bump, "curvature")[16, 16] > 0.6 and companion(bump, "curvature", "--invert")[16, 16] < 0.4
    )
    assert companion(bump, "ao")[16, 16] == 1 and companion(bump, "ao", "--invert")[16, 16] < 0.9


@pytest.mark.parametrize("kind", ["ao", "curvature"])
def test_edges_masks_cells_and_tiles_are_honoured(kind: str) -> None:
    heights, options = hills(48, 64), ["-s", "20", "--ao-radius", "12"]
    whole = companion(heights, kind, *options)
    assert (
        np.roll(whole, (20, 30), (0, 1)) == companion(np.roll(heights, (20, 30), (0, 1)), kind, *options)
    ).all()
    assert (
        companion(np.hstack([heights, heights[::-1]]), kind, *options, "--cell", "64x48", "--edge", "wrap")[
            :, :64
        ]
        == whole
    ).all()
    assert (bake(heights, *options, "--alpha", kind, "-f", "rgba16")[..., 3] / 65535 == whole).all()
    for x in [0, 1]:
        write_png(f"t{x}x.png", heights[:, 32 * x : 32 * x + 32])
    run("--tiles", "t{x}x.png", *options, f"--{kind}", ".", "-f", "r16")
    assert (read(f"t1x_{kind}.png")[..., 0] / 65535 == whole[:, 32:]).all()
    walled = np.pad(np.full((9, 9), 10, np.uint8), 4, constant_values=255)
    assert np.ptp(companion(walled, kind, "--nodata", 255)) == 0
