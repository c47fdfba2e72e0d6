"""Blur, detail and de-terracing."""
import os
from pathlib import Path

import numpy as np
import pytest

from blocks import degrees_between
from support import (
    Array,
    Name,
    assert_all,
    bake,
    corpus_files,
    heights_seen,
    hills,
    needs_corpus,
    normals,
    read,
    run,
    to_unit,
    write,
    write_png,
)

HEIGHTS = hills(200, 300)
ROWS, COLUMNS = np.mgrid[:384, :384]
RADIUS = np.hypot(ROWS - 190, COLUMNS - 195)


def filtered(heights: Array, response: Array) -> Array:
    return np.fft.ifft2(np.fft.fft2(to_unit(heights)) * response).real


@pytest.mark.parametrize("sigma", [1, 2.5, 8, 9, 40, 150])
def test_blur_is_a_gaussian(sigma: float) -> None:
    frequency = np.hypot(np.fft.fftfreq(200, 1)[:, None], np.fft.fftfreq(300, 1))
    expected = filtered(HEIGHTS, np.exp(-2 * (np.pi * sigma * frequency) ** 2))
    assert np.abs(heights_seen(write_png("a.png", HEIGHTS), "--blur", sigma) - expected).max() < 3e-4


def test_detail_scales_each_octave() -> None:
    response, finer = np.ones((200, 300)), np.ones((200, 300))
    for octave, gain in enumerate([0, 2, 1, -0.5]):
        down, across = (np.cos(np.pi * np.fft.fftfreq(side, 1) * 2**octave) ** 4 for side in HEIGHTS.shape)
        response += (gain - 1) * finer * (1 - np.outer(down, across))
        finer *= np.outer(down, across)
    seen = heights_seen(write_png("a.png", HEIGHTS), "--detail", "0,2,1,-0.5")
    assert np.abs(seen - filtered(HEIGHTS, response)).max() < 1e-5
    assert (bake(HEIGHTS, "--detail", "1,1,1", "-f", "rgb16") == bake(HEIGHTS, "-f", "rgb16")).all()


def test_filters_keep_a_ramp_to_an_open_border() -> None:
    assert_all(
        bake((200 * COLUMNS[:, :300]).astype(np.uint16), "-s", 655.35, "--blur", 12, "--detail", "4,4,0"),
        (13, 128, 185),
    )


def test_filters_give_the_same_bytes_everywhere() -> None:
    write_png(
        "in.png", np.dstack([hills(300, 1900, depth=np.uint8) // 8, hills(300, 1900, 2, np.uint8) // 64])
    )
    results = set()
    for threads, isa in [(1, ""), (5, ""), (2, "baseline")]:
        run(
            "in.png",
            "-o",
            "a.dds",
            "-f",
            "rgba32f",
            "--deterrace",
            "--blur",
            1.5,
            "--detail",
            "2,3",
            "--mask",
            "alpha",
            "--pad",
            9,
            "--resize",
            "70%",
            "--rebuild",
            "-j",
            threads,
            env={**os.environ, "NORMBAKE_ISA": isa},
        )
        results.add(Path("a.dds").read_bytes())
    assert len(results) == 1


def gain_from_deterracing(original: Array, edge: str) -> float:
    """How many times nearer to the original's normals its rounding to 8 bits comes, at strength 64."""
    codes = np.round(to_unit(original) * 255).astype(np.uint8)
    repaired = heights_seen(write_png("in.png", codes), "--deterrace", "--edge", edge)
    assert np.abs(repaired * 255.0 - codes).max() <= 0.5001
    before, after = (
        degrees_between(normals(original, 64, edge), normals(heights, 64, edge)).mean()
        for heights in [codes, repaired]
    )
    print(f"{before:.3f} to {after:.3f} degrees: {before / after:.3f} times")
    return float(before / after)


@pytest.mark.parametrize(
    "original",
    [
        0.5 * np.cos(np.minimum(RADIUS / 190, 1) * np.pi / 2) ** 2,
        0.8 * np.exp(-(RADIUS**2) / 12800),
        0.3 * (1 - RADIUS**2 / 80000),
        ((0.9 * COLUMNS + 0.2 * ROWS) / 16 + 100 * (COLUMNS > 200)) / 255,
        ((COLUMNS + 0.3 * ROWS) / 4.3 + 60 * (ROWS > 200)) / 255,
    ],
    ids=["cosine", "bell", "paraboloid", "gentle ramp", "steep ramp"],
)
def test_smooth_shapes_come_ten_times_nearer(original: Array) -> None:
    assert gain_from_deterracing(original, "open") >= 10


@needs_corpus
@pytest.mark.parametrize(
    "path", corpus_files("heights/*.png", "pairs/*/*Displacement.png"), ids=lambda path: path.name
)
def test_no_real_map_is_made_worse(path: Path) -> None:
    original = read(path)[..., 0]
    if original.dtype != np.uint16:
        pytest.skip("there is no deeper original")
    assert gain_from_deterracing(original, "wrap") >= (1.25 if "Roofing" in path.name else 1 / 1.01)


def terraced(kind: str) -> Name:
    """A ramp, a cliff and a plateau, in steps of 1/255."""
    line = np.where(np.arange(512) < 384, np.arange(512) // 16, 123)
    codes = np.tile(line, (40, 1))
    return (
        write("a.tif", (codes / 255).astype(np.float32))
        if kind == "float"
        else write_png("a.png", (codes * (257 if kind == "u2" else 1)).astype(kind))
    )


@pytest.mark.parametrize("kind", ["u1", "u2", "float"])
def test_a_ramp_is_evened_and_its_cliff_and_plateau_kept(kind: str) -> None:
    given = heights_seen(terraced(kind))[20] * 255
    line = heights_seen(terraced(kind), "--deterrace", "--edge", "open")[20] * 255
    assert np.abs(np.diff(line[32:352]) * 16 - 1).max() < 0.1
    assert line[384] - line[383] > 99 and np.ptp(line[384:]) < 1e-3 and np.abs(line - given).max() <= 0.5001


def test_a_bake_that_would_gain_says_so() -> None:
    assert "--deterrace" in run(terraced("u1"), "-s", 64).stderr
    assert (
        run("a.png", "-s", 64, "--deterrace").stderr
        == run(write_png("b.png", HEIGHTS), "-s", 64).stderr
        == ""
    )
