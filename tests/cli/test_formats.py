"""TIFF, EXR, PSD, PNM and headerless heights, as several programs save them."""
import struct
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio
import pytest
import tifffile
from PIL import Image

from support import (
    Array,
    assert_all,
    assert_stores,
    bake,
    halve,
    heights_seen,
    hills,
    magick,
    normalise,
    normals,
    read,
    read_with_magick,
    refusal,
    report,
    run,
    write,
    write_png,
)

DEEP = hills(45, 70)
GREY = hills(45, 70, depth=np.uint8)
FLOATS = hills(45, 70, depth=np.float16).astype(np.float32) * 64 - 8


@pytest.mark.parametrize("heights", [GREY, DEEP], ids=["8-bit", "16-bit"])
@pytest.mark.parametrize(
    "recipe",
    [
        "-compress None a.tif",
        "-compress LZW a.tif",
        "-compress Zip -define tiff:endian=msb a.tif",
        "-compress RLE a.tif",
        "-compress Zstd a.tif",
        "-define tiff:tile-geometry=32x16 a.tif",
        "-type TrueColor -interlace Plane a.tif",
        "TIFF64:a.tif",
        "-type TrueColorAlpha -interlace Plane -define tiff:tile-geometry=16x16 a.tif",
        "-define tiff:rows-per-strip=7 a.tif",
        "a.pgm",
        "-compress None a.pgm",
        "a.ppm",
        "-compress None a.ppm",
        "a.psd",
        "-compress RLE a.psd",
        "-type TrueColor -compress RLE a.psd",
        "-compress RLE a.psb",
        "-type TrueColorAlpha a.psd",
    ],
)
def test_imagemagick_layouts_give_the_same_pixels(recipe: str, heights: Array) -> None:
    magick(write_png("plain.png", heights), *recipe.split())
    assert (bake("a." + recipe[-3:], "-f", "rgb16") == bake(heights, "-f", "rgb16")).all()


@pytest.mark.parametrize("name", ["a.tif", "a.pgm", "a.ppm"])
def test_pillow_and_openimageio_give_the_same_pixels(name: str) -> None:
    assert (bake(write(name, np.dstack([GREY] * (3 if name == "a.ppm" else 1)))) == bake(GREY)).all()
    Image.fromarray(GREY).convert({"a.tif": "P", "a.pgm": "L", "a.ppm": "RGB"}[name]).save(name)
    assert (bake(name) == bake(GREY)).all()


@pytest.mark.parametrize(
    "options", [{}, {"byteorder": ">"}, {"tile": (16, 32), "compression": "zlib"}, {"bigtiff": True}]
)
@pytest.mark.parametrize("kind", ["i1", "i2", "i4", "i8", "f2", "f4", "f8", "u4", "u8"])
def test_tiff_sample_types(kind: str, options: dict[str, Any]) -> None:
    is_unsigned = kind[0] == "u"
    samples = (
        GREY.astype(kind) * (np.iinfo(kind).max // 255)
        if is_unsigned
        else (GREY.astype(int) - 128).astype(kind)
    )
    tifffile.imwrite("a.tif", samples, **options)
    assert heights_seen("a.tif") == pytest.approx(GREY / 255 if is_unsigned else samples, abs=1e-7)


@pytest.mark.parametrize("bits", [1, 2, 4, 6, 10, 12, 14])
def test_tiff_odd_depths(bits: int) -> None:
    magick(write_png("in.png", DEEP), "-depth", bits, "-compress", "None", "a.tif")
    assert tifffile.TiffFile("a.tif").pages[0].bitspersample == bits
    assert np.abs(heights_seen("a.tif") - read_with_magick("a.tif")).max() <= 1 / 65535


def test_tiff_min_is_white_and_extra_bands() -> None:
    tifffile.imwrite("a.tif", 65535 - DEEP, photometric="miniswhite")
    tifffile.imwrite(
        "b.tif", np.dstack([DEEP] + [DEEP // 2] * 5), photometric="minisblack", planarconfig="contig"
    )
    assert (bake("a.tif") == bake(DEEP)).all() and (bake("b.tif") == bake(DEEP)).all()


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["a.tif", "a.jpg"])
def test_orientation(name: str, orientation: int) -> None:
    exif = Image.Exif()
    exif[274] = orientation
    options: dict[str, Any] = {"quality": 100} if name == "a.jpg" else {}
    Image.fromarray(GREY).save(name, exif=exif, **options)
    magick(name, "-auto-orient", "upright.png")
    assert np.abs(heights_seen(name) * 255 - read("upright.png")[..., 0]).max() < 1.01


def geotiff(
    heights: Array, scale: tuple[float, float], north: float, keys: dict[int, int], *tags: Any
) -> str:
    directory = [1, 1, 0, len(keys)] + [word for key, value in keys.items() for word in (key, 0, 1, value)]
    tifffile.imwrite(
        "a.tif",
        heights,
        extratags=[
            (33550, "d", 3, (*scale, 0)),
            (33922, "d", 6, (0, 0, 0, 0, north, 0)),
            (34735, "H", len(directory), directory),
            *tags,
        ],
    )
    return "a.tif"


@pytest.mark.parametrize("kind", ["f4", "i2", "u2"])
def test_a_geotiff_has_its_true_slopes_and_its_nodata(kind: str) -> None:
    rows, columns = np.mgrid[:20, :20]
    heights = (60 * columns + 10 * rows).astype(kind)
    heights[5:8, 5:8] = 32000
    texels = bake(geotiff(heights, (30, 10), 0, {1024: 1}, (42113, "s", 0, "32000")))
    assert_stores(texels[heights != 32000], np.array([-2, -1, 1]) / np.sqrt(6))
    assert_all(texels[5:8, 5:8], (128, 128, 255))


@pytest.mark.parametrize(
    "scale, north, keys, metres",
    [
        # At 60 degrees north, a degree spans 55,800 m east and 111,412 m north.
        ((1e-3, 1e-3), 60.004, {1024: 2}, (55.800, 111.412)),
        ((10, 10), 0, {1024: 1, 3076: 9002, 4099: 9001}, (3.048, 3.048)),
        ((10, 10), 8399738, {1024: 1, 3072: 3857}, (5, 5)),
    ],
)
def test_geotiff_units(
    scale: tuple[float, float], north: float, keys: dict[int, int], metres: tuple[float, float]
) -> None:
    assert report(geotiff(FLOATS[:8], scale, north, keys))["strength"] == pytest.approx(
        1 / np.array(metres), rel=1e-4
    )


@pytest.mark.parametrize("tiled", [False, True])
@pytest.mark.parametrize("kind", [np.float16, np.float32])
@pytest.mark.parametrize(
    "compression", ["none", "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab"]
)
def test_exr_compressions(compression: str, kind: Any, tiled: bool) -> None:
    image = oiio.ImageBuf(np.dstack([FLOATS, FLOATS + 1, FLOATS + 2]).astype(kind))
    image.specmod().attribute("compression", compression)
    image.set_write_tiles(32 * tiled, 32 * tiled)
    image.write("a.exr")
    assert oiio.ImageBuf("a.exr").spec().getattribute("compression") == compression
    assert (heights_seen("a.exr", "--channel", "G") == read("a.exr")[..., 1]).all()


def exr_with(*names: str, origin: int = 0) -> str:
    """The channel at index i holds FLOATS + i."""
    spec = oiio.ImageSpec(70, 45, len(names), "float")
    spec.channelnames, spec.x, spec.y = names, origin, -origin
    output = oiio.ImageOutput.create("a.exr")
    output.open("a.exr", spec)
    output.write_image(np.dstack([FLOATS + index for index in range(len(names))]))
    output.close()
    return "a.exr"


@pytest.mark.parametrize(
    "names, wanted, index",
    [
        ("Y", "", 0),
        ("Z", "", 0),
        ("height", "luma", 0),
        ("A depth", "", 1),
        ("R G B Z", "", 0),
        ("R G B Z", "z", 3),
        ("R G B height", "", 3),
        ("View.Combined.R View.Combined.G View.Combined.B View.Depth.Z", "View.Depth.Z", 3),
        ("one.R one.G two.R two.G", "two", 2),
        ("one.R one.G", "g", 1),
    ],
)
def test_exr_channels(names: str, wanted: str, index: int) -> None:
    assert (
        heights_seen(exr_with(*names.split()), *(["--channel", wanted] if wanted else [])) == FLOATS + index
    ).all()


def test_an_exr_that_does_not_say_lists_its_channels() -> None:
    assert "--channel from mist, wet" in refusal(exr_with("mist", "wet"))
    assert "no channel dry" in refusal("a.exr", "--channel", "dry")
    assert "no channel dry" in refusal(write_png("a.png", np.dstack([GREY] * 3)), "--channel", "dry")


def test_an_exr_data_window_may_lie_anywhere() -> None:
    assert (heights_seen(exr_with("Y", origin=1000)) == FLOATS).all()
    assert "data window" in run("a.exr").stderr


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("largest", [100, 255, 1023, 65535])
def test_pgm_maxvals_comments_and_line_ends(largest: int, line_end: bytes) -> None:
    codes = DEEP.astype(int) * largest // 65535
    header = b"P5\n# made by hand\n70 45\n%d\n" % largest
    Path("a.pgm").write_bytes(
        header.replace(b"\n", line_end) + codes.astype(">u2" if largest > 255 else "u1").tobytes()
    )
    assert heights_seen("a.pgm") == pytest.approx(codes / largest, abs=1e-7)


@pytest.mark.parametrize("scale, kind", [(b"-1.0", "<f4"), (b"1", ">f4")])
def test_pfm(scale: bytes, kind: str) -> None:
    heights = np.tile(FLOATS, (30, 1))
    Path("a.pfm").write_bytes(b"Pf\n70 1350\n" + scale + b"\n" + heights[::-1].astype(kind).tobytes())
    assert (heights_seen("a.pfm") == heights).all()


def psd(depth: int, channels: list[bytes], resources: bytes = b"", layers: bytes = b"") -> str:
    Path("a.psd").write_bytes(
        struct.pack(">4sH6xHIIHHII", b"8BPS", 1, len(channels), 45, 70, depth, 1, 0, len(resources))
        + resources
        + struct.pack(">I", len(layers))
        + layers
        + bytes(2)
        + b"".join(channels)
    )
    return "a.psd"


def test_psd_floats_mattes_and_a_missing_merged_image() -> None:
    assert (heights_seen(psd(32, [FLOATS.astype(">f4").tobytes()])) == FLOATS).all()
    blended = np.round(0.6 * DEEP + 0.4 * 65535).astype(">u2").tobytes()
    seen = heights_seen(psd(16, [blended, b"\x99" * len(blended)], layers=struct.pack(">Ih", 2, -1)))
    assert np.abs(seen * 65535 - DEEP).max() < 1.5
    assert "Maximize Compatibility" in refusal(
        psd(8, [GREY.tobytes()], b"8BIM\x04\x21\0\0\0\0\0\6\0\0\0\1\0\0")
    )


@pytest.mark.parametrize(
    "name, kind, said",
    [
        ("a.r16", "<u2", "u16le"),
        ("a.R16", ">u2", "u16be"),
        ("a.raw", "<u2", "u16le"),
        ("a.raw", ">u2", "u16be"),
        ("a.r32", "<f4", "f32le"),
        ("a.raw", "<f4", "f32le"),
        ("a.raw", ">f4", "f32be"),
        ("a.raw", "u1", "u8"),
    ],
)
@pytest.mark.parametrize("side", [513, 64])
def test_a_headerless_square_is_inferred_and_said(side: int, name: str, kind: str, said: str) -> None:
    heights = hills(side, side, depth=np.dtype(kind[-2:]))
    heights.astype(kind).tofile(name)
    assert f"--raw {side}x{side}:{said}" in run(name, "-o", "a.png", "-s", 9, "--edge", "wrap").stdout
    assert_stores(read("a.png"), normals(heights, 9))


@pytest.mark.parametrize(
    "kind, option", [("<u2", "513x257:u16le"), (">u2", "513X257:U16BE"), (">u2", "513x257")]
)
def test_other_headerless_shapes_are_asked_for(kind: str, option: str) -> None:
    heights = hills(257, 513)
    heights.astype(kind).tofile("a.raw")
    assert "--raw" in refusal("a.raw") and (bake("a.raw", "--raw", option) == bake(heights)).all()


def test_a_headerless_file_a_byte_short_gets_both_sizes() -> None:
    Path("a.r16").write_bytes(bytes(2 * 513 * 513 - 1))
    for options in ["", "--raw 513x513:u16le"]:
        message = refusal("a.r16", *options.split())
        assert "526337" in message and "526338" in message


@pytest.mark.parametrize(
    "name, texels",
    [
        ("a.tif", "rgb8"),
        ("a.TIFF", "rgba16"),
        ("a.tif", "rgba16f"),
        ("a.tif", "rgba32f"),
        ("a.exr", "rgba16f"),
        ("a.exr", "rgba32f"),
    ],
)
@pytest.mark.parametrize("effort", ["normal", "best"])
def test_writing_tiff_and_exr(name: str, texels: str, effort: str) -> None:
    heights = hills(300, 1100)
    options = [
        write_png("in.png", heights),
        "-o",
        name,
        "-s",
        20,
        "-f",
        texels,
        "--effort",
        effort,
        "--mips",
        3,
    ]
    run(*options, "--roughness", 0.5, "--roughness-out", "r" + name)
    full = {"rgb8": 255, "rgba16": 65535, "rgba16f": 2047, "rgba32f": 100000}[texels]
    for path, exact in [
        (name, normals(heights, 20)),
        (name.replace(".", "_mip2."), normalise(halve(halve(normals(heights, 20))))),
    ]:
        assert_stores(read(path).astype(float) * (full if "f" in texels else 1), exact, full, 0.05)
    assert (
        np.ptp(read("r" + name)) == 0
        and report(*options, "--roughness", 0.5, "--roughness-out", "r" + name)["status"] == "current"
    )


def test_hints_name_the_likely_cause() -> None:
    terrain = np.add.outer(np.arange(900), np.arange(900)).astype(np.uint16) * 30
    assert "--size 4km --depth" in run(write_png("a.png", terrain)).stderr
    assert "--channel a" in run(write_png("b.png", np.dstack([np.full_like(GREY, 255), GREY]))).stderr
    assert "metres" in run(write("c.exr", FLOATS * 30)).stderr
    assert run("a.png", "--depth", "1%", "--rebuild").stderr == run("c.exr", "--size", "10km").stderr == ""
