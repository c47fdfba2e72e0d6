"""The block formats, read back by other programs."""
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from blocks import dds_levels, decode_ramps, degrees_between, gl_context, rebuild_z, sample_with_gl
from support import (
    CORPUS,
    Array,
    assert_all,
    bake,
    halve,
    heights_seen,
    hills,
    magick,
    needs_corpus,
    normalise,
    normals,
    read,
    refusal,
    report,
    run,
    write_png,
)

HEIGHTS = hills(128, 160)
EXACT = normals(HEIGHTS, 8)


def our_reading(path: str, channel: str) -> Array:
    return heights_seen(path, "--channel", channel)


def even_step(values: Array, levels: int) -> Array:
    """For each texel and channel, the step between `levels` even levels over the range of its block."""
    height, width, channels = values.shape
    padded = np.pad(values, ((0, -height % 4), (0, -width % 4), (0, 0)), "edge")
    spans = np.ptp(padded.reshape(len(padded) // 4, 4, -1, 4, channels), axis=(1, 3))
    return spans.repeat(4, 0).repeat(4, 1)[:height, :width] / (levels - 1)


def assert_quantised(decoded: Array, exact: Array, levels: int, rounding: float = 0) -> None:
    """Even levels leave a mean error of a quarter of a step, before any `rounding` by the decoder."""
    assert np.abs(decoded - exact).mean() <= even_step(exact, levels).mean() / 4 + rounding


def bc5_normals(level: tuple[int, int, bytes], signed: bool = False) -> Array:
    values = decode_ramps(*level, signed)
    return rebuild_z(values if signed else 2 * values - 1)


@pytest.mark.parametrize("name", ["bc5", "bc5s"])
def test_bc5_is_near_the_exact_normals_and_measures_itself(name: str) -> None:
    errors = []
    for effort in ["fast", "normal", "best"]:
        said = report(
            write_png("in.png", HEIGHTS), "-o", "a.dds", "-s", 8, "-f", name, "--effort", effort, "--measure"
        )
        angles = degrees_between(EXACT, bc5_normals(dds_levels("a.dds")[0], name == "bc5s"))
        assert [said["mean_error"], said["largest_error"]] == pytest.approx(
            [angles.mean(), angles.max()], rel=0.002
        )
        errors.append(angles.mean())
        assert_quantised(bc5_normals(dds_levels("a.dds")[0], name == "bc5s")[..., :2], EXACT[..., :2], 8)
    assert errors[2] < errors[1] < errors[0]


@pytest.mark.parametrize("name", ["bc5", "bc5s"])
@pytest.mark.parametrize("shape", [(128, 160), (50, 37)])
def test_opengl_samples_every_bc5_level(shape: tuple[int, int], name: str) -> None:
    run(write_png("in.png", hills(*shape)), "-o", "a.dds", "-s", 8, "-f", name)
    run("in.png", "-o", "plain.dds", "-s", 8)
    levels = dds_levels("a.dds")
    with gl_context(shape[1], shape[0]):
        samples = sample_with_gl(levels, name == "bc5s")
    for k, sampled in enumerate(samples):
        # llvmpipe decodes to eight bits, with its weights rounded too.
        assert np.abs(sampled - decode_ramps(*levels[k], name == "bc5s")).max() <= 2 / (
            127 if name == "bc5s" else 255
        )
        xy = sampled if name == "bc5s" else 2 * sampled - 1
        assert_quantised(xy, read("plain.dds", k)[..., :2] / 127.5 - 1, 8, 1 / 127)


@pytest.mark.parametrize("name, channels", [("bc5", "rg"), ("bc3", "rgba"), ("bc3n", "ga")])
def test_pillow_and_openimageio_agree_with_our_reader(name: str, channels: str) -> None:
    run(write_png("in.png", HEIGHTS), "-o", "a.dds", "-s", 8, "-f", name)
    for texels in [np.array(Image.open("a.dds")), read("a.dds")]:
        for channel in channels:  # Eight-bit decoders round both the ends and the steps between.
            assert (
                np.abs(texels[..., "rgba".index(channel)] - 255 * our_reading("a.dds", channel)).max() < 1.7
            )


def test_bc3n_has_x_in_alpha_and_y_in_green() -> None:
    texels = bake(HEIGHTS, "-s", 8, "-f", "bc3n", to="a.dds")
    assert_all(texels[..., [0, 2]], (255, 0))
    assert_quantised(texels[..., 3:] / 127.5 - 1, EXACT[..., :1], 8, 1 / 255)
    assert_quantised(texels[..., 1:2] / 127.5 - 1, EXACT[..., 1:2], 4, 1 / 255)


def test_bc3_is_as_good_as_imagemagicks() -> None:
    texels = bake(HEIGHTS, "-s", 8, "-f", "bc3", "--alpha", "height", to="a.dds")
    assert_quantised(texels[..., 3:] / 255, HEIGHTS[..., None] / 65535, 8, 1 / 510)
    magick(write_png("n.png", np.round(EXACT * 127.5 + 127.5).astype(np.uint8)), "peer.dds")
    ours, peers = (
        degrees_between(EXACT, codes[..., :3] / 127.5 - 1).mean() for codes in [texels, read("peer.dds")]
    )
    assert ours <= peers


@pytest.mark.parametrize("name, flat", [("bc5", (128, 128)), ("bc3n", (255, 128, 0, 128))])
def test_flat_blocks_are_128(name: str, flat: tuple[int, ...]) -> None:
    run(write_png("in.png", np.zeros((8, 8), np.uint8)), "-o", "a.dds", "-f", name, "--y", "up")
    assert_all(np.array(Image.open("a.dds")), flat)


def test_a_ramp_has_x_first_and_a_neutral_y() -> None:
    write_png("in.png", np.tile(np.arange(8, dtype=np.uint8) * 30, (8, 1)))
    for name, neutral in [("bc5", 128 / 255), ("bc5s", 0)]:
        run("in.png", "-o", "a.dds", "-f", name, "-s", 17)
        for level in dds_levels("a.dds"):
            assert np.abs(decode_ramps(*level, name == "bc5s")[..., 1] - neutral).max() < 1e-12
            assert np.abs(bc5_normals(level, name == "bc5s")[..., 0] + 2 / np.sqrt(5)).max() < 1 / 1000


@pytest.mark.parametrize("width, height, size", [(256, 256, 87408), (512, 384, 262192)])
def test_the_bc5_header_and_chain(width: int, height: int, size: int) -> None:
    run(write_png("rock.png", hills(height, width)), "-f", "bc5")
    file = Path("rock_normal.dds").read_bytes()
    assert len(file) == 128 + size and struct.unpack_from("<4I", file, 8) == (
        0xA1007,
        height,
        width,
        width * height,
    )
    assert struct.unpack_from("<II4s20xI", file, 76) == (32, 4, b"ATI2", 0x401008)


def test_partial_blocks_are_valid_with_a_warning() -> None:
    heights = hills(250, 250)
    warning = run(write_png("in.png", heights), "-o", "a.dds", "-f", "bc5", "-s", 8).stderr
    assert "Direct3D 11" in warning and "WebGPU" in warning and "--resize" in warning
    levels, exact = dds_levels("a.dds"), normals(heights, 8)
    for level, vectors in zip(levels, [exact, normalise(halve(exact))]):
        rim = len(vectors) // 4 * 4
        assert_quantised(bc5_normals(level)[rim:, :, :2], vectors[rim:, :, :2], 8)
        assert_quantised(bc5_normals(level)[..., :2], vectors[..., :2], 8)
    assert run("in.png", "-o", "a.dds", "-f", "bc5", "--resize", "mult4").stderr == ""


@pytest.mark.parametrize("side", [4, 6])
def test_astcenc_agrees_with_our_reader(side: int) -> None:
    said = report(write_png("in.png", HEIGHTS), "-s", 8, "-f", f"astc{side}x{side}", "--measure")
    file = Path("in_normal.ktx2").read_bytes()
    offset, size = struct.unpack_from("<QQ", file, 80)
    sides = b"".join(n.to_bytes(3, "little") for n in (160, 128, 1))
    Path("a.astc").write_bytes(
        b"\x13\xAB\xA1\x5C" + bytes([side, side, 1]) + sides + file[offset : offset + size]
    )
    subprocess.run(["astcenc", "-dl", "a.astc", "a.png", "-silent"], check=True)
    texels = read("a.png")
    for index, channel in enumerate("rgba"):
        assert np.abs(texels[..., index] - 255 * our_reading("in_normal.ktx2", channel)).max() < 0.6
    write_png("n.png", np.round(EXACT * 127.5 + 127.5).astype(np.uint8))
    subprocess.run(
        ["astcenc", "-tl", "n.png", "peer.png", f"{side}x{side}", "-medium", "-normal", "-silent"], check=True
    )
    ours, peers = (
        degrees_between(EXACT, rebuild_z(xy / 127.5 - 1)).mean()
        for xy in [texels[..., [0, 3]], read("peer.png")[..., :2]]
    )
    assert ours <= 1.01 * peers and said["mean_error"] == pytest.approx(ours, abs=0.06)


@pytest.mark.parametrize("compression", ["dxt1", "dxt5", "none"])
def test_imagemagicks_dds_is_a_height_map(compression: str) -> None:
    magick(write_png("in.png", HEIGHTS), "-define", f"dds:compression={compression}", "a.dds")
    assert np.abs(np.array(Image.open("a.dds"))[..., 1] - 255 * our_reading("a.dds", "g")).max() < 1.7


def legacy_dds(
    flags: int, bits: int, masks: tuple[int, ...], texels: bytes, fourcc: bytes = b"", caps: int = 0
) -> str:
    Path("a.dds").write_bytes(
        struct.pack("<4s4I56xII4s5I4xI12x", b"DDS ", 124, 0x1007, 1, 2, 32, flags, fourcc, bits, *masks, caps)
        + texels
    )
    return "a.dds"


@pytest.mark.parametrize(
    "flags, bits, masks, texels, expected",
    [
        (0x20000, 16, (0xFFFF, 0, 0, 0), "0100 ffff", [1 / 65535, 1]),
        (0x2, 8, (0, 0, 0, 0xFF), "33 ff", [0.2, 1]),
        (0x20001, 16, (0xFF, 0, 0, 0xFF00), "33ff 6600", [0.2, 0.4]),
        (0x40, 16, (0xF800, 0x7E0, 0x1F, 0), "0008 00f8", [1 / 31, 1]),
        (0x40, 32, (0xFF0000, 0xFF00, 0xFF, 0), "00003300 0000ff00", [0.2, 1]),
        (0x41, 32, (0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000), "01000000 ff030000", [1 / 1023, 1]),
        (0x80000, 16, (0xFF, 0xFF00, 0, 0), "8000 7f00", [-1, 1]),
    ],
)
def test_legacy_layouts(
    flags: int, bits: int, masks: tuple[int, ...], texels: str, expected: list[float]
) -> None:
    assert our_reading(legacy_dds(flags, bits, masks, bytes.fromhex(texels)), "r")[0] == pytest.approx(
        expected, abs=8e-6
    )


def test_an_unsupported_variant_is_named() -> None:
    assert "BC7" in refusal(legacy_dds(4, 0, (0,) * 4, struct.pack("<5I16x", 98, 3, 0, 1, 0), b"DX10"))
    assert "YUY2" in refusal(legacy_dds(4, 0, (0,) * 4, bytes(16), b"YUY2"))
    assert "cube map" in refusal(legacy_dds(4, 0, (0,) * 4, bytes(48), b"DXT1", 0xFE00))


def test_dither_keeps_the_mean_and_leaves_flat_alone() -> None:
    heights = np.tile(np.minimum(np.arange(256), 128).astype(np.uint16) * 100, (256, 1))
    exact = (normals(heights, 30, "open")[0, 5] / 2 + 0.5) * 255
    texels = bake(heights, "-s", 30, "--dither")
    assert (
        np.abs(texels[:, :120] - exact).max() < 1
        and np.abs(texels[:, :120].mean((0, 1)) - exact)[::2].max() < 0.01
    )
    assert_all(texels[:, 130:], (128, 128, 255))
    assert (texels[..., 1] == 128).all() and (
        bake(heights, "-s", 30, "--dither", "-j", 1, "--rebuild") == texels
    ).all()


@needs_corpus
def test_bc5_beats_its_peers_on_real_maps() -> None:
    """The limits are the mean errors of DirectXTex 0bb96f0, and of rgbcx's encode_bc5_hq."""
    maps = [
        CORPUS / "heights" / name
        for name in [
            "Wood062_1K_Displacement.png",
            "Moss001_1K_Displacement.png",
            "RoofingTiles009_1K_Displacement.png",
            "coast_sand_rocks_02_disp_1k.png",
        ]
    ]
    for effort, peer, share in [
        ("normal", [2.984, 1.904, 0.346, 0.593], 0.9),
        ("best", [2.967, 1.834, 0.322, 0.592], 0.83),
    ]:
        ratios = []
        for path, limit in zip(maps, peer):
            run(path, "-o", "a.dds", "-s", 16, "--edge", "wrap", "-f", "bc5", "--effort", effort)
            exact = normals(read(path)[..., 0], 16)
            ratios.append(degrees_between(exact, bc5_normals(dds_levels("a.dds")[0])).mean() / limit)
        assert max(ratios) < 1 and np.prod(ratios) ** 0.25 <= share
