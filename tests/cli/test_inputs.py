"""Files as other programs save them, and files that are broken."""
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image, ImageCms

from support import (
    assert_stores,
    bake,
    files,
    hills,
    magick,
    normals,
    png_chunk,
    read,
    refusal,
    run,
    write,
    write_png,
)

GREY = hills(23, 37, depth=np.uint8)


def test_colour_tags_are_ignored() -> None:
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    expected = bake(GREY)
    for chunk in [
        png_chunk(b"sRGB", b"\0"),
        png_chunk(b"gAMA", struct.pack(">I", 45455)),
        png_chunk(b"iCCP", b"p\0\0" + zlib.compress(profile)),
        png_chunk(b"sBIT", b"\5"),
        png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + b" " * 9_000_000),
    ]:
        assert (bake(write_png("tagged.png", GREY, chunk)) == expected).all()


@pytest.mark.parametrize(
    "recipe",
    [
        "-interlace PNG a.png",
        "PNG8:a.png",
        "PNG24:a.png",
        "PNG32:a.png",
        "PNG48:a.png",
        "PNG64:a.png",
        "-interlace PNG PNG8:a.png",
        "-transparent gray(100) a.png",
        "a.tga",
        "-compress RLE a.tga",
        "-type TrueColor a.tga",
        "-type TrueColorAlpha -compress RLE a.tga",
        "a.bmp",
        "-compress None a.bmp",
        "BMP2:a.bmp",
        "BMP3:a.bmp",
        "-type TrueColor a.bmp",
        "-type TrueColorAlpha a.bmp",
        "-type TrueColor BMP2:a.bmp",
        "-compress RLE BMP3:a.bmp",
    ],
)
def test_imagemagick_layouts_give_the_same_normals(recipe: str) -> None:
    magick(write_png("plain.png", GREY), "-orient", "TopLeft", *recipe.split())
    assert (bake("a." + recipe[-3:]) == bake(GREY)).all()


@pytest.mark.parametrize("extension", ["png", "tga", "bmp"])
@pytest.mark.parametrize("mode", ["L", "P", "RGB", "RGBA"])
def test_pillow_layouts_give_the_same_normals(mode: str, extension: str) -> None:
    Image.fromarray(GREY).convert(mode).save("a." + extension)
    Path("a." + extension).rename("NO EXTENSION")
    assert (bake("NO EXTENSION") == bake(GREY)).all()


@pytest.mark.parametrize("descriptor", [0x00, 0x10, 0x20, 0x30])
def test_tga_origins(descriptor: int) -> None:
    stored = GREY[:: 1 if descriptor & 0x20 else -1, :: -1 if descriptor & 0x10 else 1]
    Path("a.tga").write_bytes(
        struct.pack("<BBB9xHHBB", 2, 0, 3, 37, 23, 8, descriptor) + b"id" + stored.tobytes()
    )
    assert (bake("a.tga") == bake(GREY)).all()


def test_a_tga_map_may_start_past_zero() -> None:
    grey = np.maximum(GREY, 10)
    palette = np.repeat(np.arange(10, 256, dtype=np.uint8), 3).tobytes()
    Path("a.tga").write_bytes(
        struct.pack("<BBBHHB4xHHBB", 0, 1, 1, 10, 246, 24, 37, 23, 8, 0x20) + palette + grey.tobytes()
    )
    assert (bake("a.tga") == bake(grey)).all()


def test_a_bmp_with_the_masks_inside_a_56_byte_header() -> None:
    pixels = GREY[::-1].astype("<u4") << 24
    Path("a.bmp").write_bytes(
        struct.pack("<2s8xIIiiHHI20xIIII", b"BM", 70, 56, 37, 23, 1, 32, 3, 0xFF000000, 0xFF0000, 0xFF00, 0)
        + pixels.tobytes()
    )
    assert (bake("a.bmp") == bake(GREY)).all()


@pytest.mark.parametrize(
    "bits, runs",
    [(8, "0207 0003 010203 00 0000  0002 0200 0309 0001"), (4, "0277 0003 1230 0000  0002 0200 0399 0001")],
)
def test_bmp_run_lengths(bits: int, runs: str) -> None:
    palette = bytes(16 * (i // 4) for i in range(64))
    Path("a.bmp").write_bytes(
        struct.pack("<2s8xIIiiHHI20x", b"BM", 118, 40, 5, 2, 1, bits, 1 + (bits == 4))
        + palette
        + bytes.fromhex(runs)
    )
    assert (bake("a.bmp", "--alpha", "height")[..., 3] // 16).tolist() == [[0, 0, 9, 9, 9], [7, 7, 1, 2, 3]]


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 2}])
@pytest.mark.parametrize("mode", ["L", "RGB", "CMYK"])
def test_jpeg(mode: str, options: dict[str, Any]) -> None:
    Image.fromarray(GREY).convert(mode).save("a.jpg", quality=95, **options)
    heights = bake("a.jpg", "--alpha", "height")[..., 3]
    assert np.abs(heights - np.array(Image.open("a.jpg").convert("RGB"))[..., 0]).max() <= (mode == "CMYK")


def test_hdr_is_taken_as_it_is() -> None:
    write("a.hdr", np.dstack([hills(23, 37, depth=np.float32) * 40] * 3))
    heights = read("a.hdr")[..., 0]
    assert_stores(bake("a.hdr", "-s", 0.2), normals(heights, 0.2))
    assert f"from 0 to {heights.max():g}" in run("a.hdr").stdout

    head, size, pixels = Path("a.hdr").read_bytes().partition(b"-Y 23 +X 37\n")
    for line, upright in [(b"+Y 23 +X 37", heights[::-1]), (b"+X 23 -Y 37", heights.T)]:
        Path("b.hdr").write_bytes((head + line + b"\n").replace(b"\n", b"\r\n") + pixels)
        assert_stores(bake("b.hdr", "-s", 0.2), normals(upright, 0.2))


@pytest.mark.parametrize(
    "recipe",
    [
        "a.png",
        "PNG8:a.png",
        "a.jpg",
        "a.tga",
        "-compress RLE a.tga",
        "a.bmp",
        "-type TrueColor a.bmp",
        "a.tif",
        "a.pgm",
        "a.psd",
        "-compress RLE a.psd",
        "a.pfm",
        "a.hdr",
    ],
)
def test_a_cut_file_is_refused_and_the_old_output_kept(recipe: str) -> None:
    name = "a." + recipe[-3:]
    magick(write_png("plain.png", hills(64, 128, depth=np.uint8)), *recipe.split())
    run(name, "-o", "out.dds")
    whole, old = Path(name).read_bytes(), Path("out.dds").read_bytes()
    for length in [20, len(whole) // 2, len(whole) - 40]:
        Path(name).write_bytes(whole[:length])
        assert f"{name}: the file is cut short" in refusal(name, "-o", "out.dds")
    assert Path("out.dds").read_bytes() == old and files() == [name, "out.dds", "plain.png"]


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not an image"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(content: bytes, cause: str) -> None:
    Path("a.png").write_bytes(content)
    message = refusal("a.png")
    assert "a.png" in message and cause in message and files() == ["a.png"]


def test_a_missing_file_is_named() -> None:
    assert "gone.png: cannot read it: No such file" in refusal("gone.png")


@pytest.mark.parametrize(
    "width, height, options, cause",
    [
        (131073, 1, [], "131072"),
        (65536, 32769, [], "--max-texels"),
        (100, 100, ["--max-texels", "9999"], "9999"),
        (65536, 32769, ["--max-texels", "1e10"], "cut short"),
        (40000, 40000, [], "cut short"),
    ],
)
def test_a_claim_to_be_huge_is_refused(width: int, height: int, options: list[str], cause: str) -> None:
    Path("a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", struct.pack(">IIB4x", width, height, 16))
        + png_chunk(b"IDAT", zlib.compress(bytes(999)))
        + png_chunk(b"IEND", b"")
    )
    assert cause in refusal("a.png", *options)


def test_standard_input_to_standard_output() -> None:
    run(write_png("a.png", GREY), "-o", "a.dds")
    piped = run("-", "-o", "-", "--type", "dds", input=Path("a.png").read_bytes(), text=False)
    assert piped.stdout == Path("a.dds").read_bytes() and b"37x23" in piped.stderr
