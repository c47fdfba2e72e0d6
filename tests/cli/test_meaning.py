"""What the options mean: direction, strength, edges, channels and alpha."""
from pathlib import Path

import numpy as np
import pytest

from support import (
    FLAT,
    Array,
    assert_all,
    assert_stores,
    bake,
    hills,
    normals,
    read,
    refusal,
    report,
    run,
    write_png,
)

KERNELS = ["prewitt", "sobel", "scharr", "central"]


def ramp(width: int, height: int, step: float) -> Array:
    return np.tile(np.round(np.arange(width) * step).astype(np.uint16), (height, 1))


def test_a_16_bit_ramp_has_no_stripes_and_no_border() -> None:
    assert_all(bake(ramp(256, 4, 16), "--strength", 0.1 * 65535 / 16), (115, 128, 254))


@pytest.mark.parametrize("y", ["down", "up"])
def test_a_constant_height_is_flat_on_every_level(y: str) -> None:
    bake(np.full((21, 37), 12345, np.uint16), "--y", y, to="out.dds")
    for level in range(6):
        assert_all(read("out.dds", level), FLAT)


@pytest.mark.parametrize(
    "y, green_is_low", [("down", True), ("DirectX", True), ("UP", False), ("opengl", False)]
)
def test_a_dome_faces_outward(y: str, green_is_low: bool) -> None:
    rows, columns = np.mgrid[-16:17, -16:17]
    texels = bake((60000 - 100 * (rows**2 + columns**2)).astype(np.uint16), "--y", y, "-s", 8)
    assert (texels[1:-1, 17:-1, 0] > 128).all() and (texels[1:-1, 1:16, 0] < 128).all()
    assert ((texels[17:-1] if green_is_low else texels[1:16])[..., 1] > 128).all()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("width", [512, 4096])
def test_real_units_look_the_same_at_any_resolution(width: int, kernel: str) -> None:
    texels = bake(ramp(width, 4, 65535 / (width - 1)), "--size", "2m", "--depth", "10cm", "--kernel", kernel)
    assert_all(texels, (121, 128, 255))


@pytest.mark.parametrize(
    "options, strengths",
    [
        ([], [6, 6]),
        (["--depth", "2%"], [12, 12]),
        (["--depth", "0.02"], [12, 12]),
        (["-s", "0"], [0, 0]),
        (["--depth", "100MM", "--size", "0.002km"], [30, 30]),
        (["--depth", "1in", "--size", "1 ft"], [50, 50]),
        (["--depth", "1m", "--size", "4mx2m"], [150, 5]),
        (["--depth", "25%", "--size", "4x2m"], [150, 5]),
    ],
)
def test_ways_to_give_the_rise(options: list[str], strengths: list[float]) -> None:
    assert report(write_png("a.png", hills(10, 600)), *options)["strength"] == pytest.approx(strengths)


def test_the_default_rise_is_at_least_four_texels() -> None:
    assert report(write_png("a.png", hills(8, 8)))["strength"] == [4, 4]


def test_oblong_texels_steepen_one_axis() -> None:
    rows, columns = np.mgrid[:8, :8]
    texels = bake((rows + columns).astype(np.uint8), "--size", "8mx4m", "--depth", "255m")
    assert_stores(texels, np.array([-1, -2, 1]) / np.sqrt(6))


def test_size_alone_needs_samples_in_metres() -> None:
    assert "--depth" in refusal(write_png("a.png", hills(8, 8)), "--size", "2m")


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_raised_texel_is_antisymmetric(kernel: str) -> None:
    heights = np.zeros((9, 9), np.uint8)
    heights[4, 4] = 200
    slopes = bake(heights, "--kernel", kernel)[..., :2] - 127.5
    assert (
        slopes[4, 5, 0] > 20 and np.abs(slopes + slopes[::-1, ::-1]).max() == 1
    )  # Flat is half a code high.


def test_rolling_a_tiling_map_rolls_its_bake() -> None:
    heights = hills(200, 600)
    rolled = bake(np.roll(heights, (100, 300), (0, 1)))
    assert (np.roll(bake(heights), (100, 300), (0, 1)) == rolled).all()


def test_a_ramp_keeps_its_slope_to_the_border() -> None:
    assert_stores(bake(ramp(8, 8, 65535 / 8)), np.array([-1, 0, 2]) / np.sqrt(5))


@pytest.mark.parametrize("seam, verdict", [(20, "wrap"), (21, "open")])
def test_auto_opens_past_twice_the_steepest_line(seam: int, verdict: str) -> None:
    line = np.minimum(np.maximum(np.arange(1500) - 1400, 0) * 10, seam).astype(np.uint8)
    heights = np.tile(line, (5, 1))
    assert report(write_png("a.png", heights))["edge"] == [verdict, "wrap"]
    assert report(write_png("a.png", heights.T))["edge"] == ["wrap", verdict]


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("misleading_rows, verdict", [(slice(1000, None), "open"), (slice(0, 300), "wrap")])
def test_a_late_verdict_applies_to_every_band(misleading_rows: slice, verdict: str, threads: int) -> None:
    heights = hills(2048, 512) // 4
    heights[misleading_rows] += np.arange(512, dtype=np.uint16) * (90 if verdict == "open" else 8)
    heights[300:, 100] += 0 if verdict == "open" else 9000
    assert report(write_png("in.png", heights), "-o", "a.png")["edge"][0] == verdict
    for output in ["b.png", "b.dds"]:
        texels = bake("in.png", "--edge", f"auto,{verdict}", "-s", 30, "-j", threads, to=output)
        assert_stores(texels, normals(heights, 30, verdict))


def test_invert_makes_black_high() -> None:
    heights = hills(20, 30)
    assert (
        bake(heights, "--invert", "--alpha", "height") == bake(65535 - heights, "--alpha", "height")
    ).all()


@pytest.mark.parametrize("index, channel", enumerate("rgba"))
def test_each_channel_can_be_the_height(index: int, channel: str) -> None:
    pixels = np.dstack([hills(9, 1100, seed) for seed in range(4)])
    assert_stores(bake(pixels, "--channel", channel, "-s", 5), normals(pixels[..., index], 5))


def test_luma_weighs_the_colours() -> None:
    pixels = np.dstack([hills(9, 1100, seed, np.uint8) for seed in range(3)])
    luma = pixels @ np.array([0.2125, 0.7154, 0.0721]) / 255
    assert_stores(bake(pixels, "--channel", "luma", "-s", 5), normals(luma, 5))


@pytest.mark.parametrize("channel", ["g", "a", "luma"])
def test_a_lone_channel_is_the_height_whatever_its_name(channel: str) -> None:
    assert (bake(hills(9, 9), "--channel", channel) == bake(hills(9, 9))).all()


def test_grey_is_grey_however_it_is_stored() -> None:
    grey = hills(16, 16, depth=np.uint8)
    grey[0, 0] = 100
    expected = bake(grey, "-f", "rgb16")
    pixels = np.dstack([grey] * 3)
    assert (bake(pixels, "--channel", "luma", "-f", "rgb16") == expected).all()
    assert (bake(grey.astype(np.uint16) * 257, "-f", "rgb16") == expected).all()
    pixels[0, 0, 1] = 101
    assert run(write_png("a.png", pixels), "-f", "rgb16").stderr == ""
    assert (read("a_normal.png") == expected).all()


def test_colour_gets_a_warning_unless_a_channel_is_chosen() -> None:
    write_png("a.png", np.dstack([hills(40, 40, seed) for seed in range(3)]))
    assert "--channel" in run("a.png").stderr
    assert run("a.png", "--channel", "r", "--rebuild").stderr == ""
    assert "no alpha" in refusal("a.png", "--channel", "a")


def test_source_alpha_is_kept_and_not_premultiplied() -> None:
    grey, alpha = hills(16, 16, 1, np.uint8), hills(16, 16, 2, np.uint8)
    texels = bake(np.dstack([grey, alpha]), "--alpha", "source")
    assert (texels[..., 3] == alpha).all() and (texels[..., :3] == bake(grey)).all()
    assert (bake(grey, "--alpha", "source")[..., 3] == 255).all()


def test_the_line_says_what_was_decided() -> None:
    line = run(write_png("rock.png", ramp(8, 8, 65535 / 8)), "--type", "dds", "-s", 8).stdout
    assert line.startswith(
        "rock.png 8x8 16-bit -> rock_normal.dds rgba8, 4 levels, green down (DirectX), "
        "open across and wrap down, strength 8, mean tilt 45 degrees, "
    )
    assert line.endswith(" ms\n") and Path("rock_normal.dds").exists()
