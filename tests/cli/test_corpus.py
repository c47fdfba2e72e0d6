"""Real files from other people's programs, against DirectXTex and independent readers."""
import csv
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from blocks import decode_ramps
from support import (
    heights_seen,
    read_with_magick,
    refusal,
    CORPUS,
    Array,
    assert_stores,
    bake,
    corpus_files,
    magick,
    needs_corpus,
    normals,
    read,
    to_unit,
)

pytestmark = needs_corpus


def test_directxtex_gives_the_same_texels() -> None:
    exact = total = 0
    for row in csv.DictReader((CORPUS / "directxtex/index.tsv").read_text().splitlines(), delimiter="\t"):
        letters = row["nmap"]
        edges = ",".join("clamp" if set(letters) & {"m", axis} else "wrap" for axis in "uv")
        texels = bake(
            CORPUS / "directxtex" / row["input"],
            "-s",
            row["amplitude"],
            "--edge",
            edges,
            "-f",
            "rgba8",
            "--channel",
            "luma" if letters[0] == "l" else letters[0],
            *(["--alpha", "occlusion"] if "o" in letters else []),
            *(["--invert-sign"] if "i" in letters else []),
        )
        gaps = np.abs(texels - np.array(Image.open(CORPUS / "directxtex" / row["expected"])))
        assert gaps.max() <= 1, row
        exact, total = exact + (gaps == 0).sum(), total + gaps.size
    print(f"{exact} of {total} values are exact")
    assert exact >= 0.995 * total > 0


def first_channel(path: Path) -> Array:
    """OpenImageIO's reading, or another's where that strays from the format's specification."""
    if path.suffix == ".bmp":
        magick(path, "PNG24:samples.png")
        return read("samples.png")[..., 0]
    if path.name.startswith("monochrome16"):
        return np.array(Image.open(path))[..., 0]
    return read(path)[..., 0]


@pytest.mark.parametrize(
    "path",
    corpus_files(
        "pngsuite/*.png",
        "heights/*.png",
        "heights/*.jpg",
        "heights/*.tga",
        "heights/*.bmp",
        "formats/bmp/*",
        "formats/tga/*",
        "formats/hdr/*",
    ),
    ids=lambda path: path.name,
)
def test_a_file_bakes_as_its_samples_do(path: Path) -> None:
    samples = first_channel(path)
    texels = bake(path, "-s", 3, "--edge", "wrap", "--alpha", "height", "-f", "rgba16", "--effort", "fast")
    # Ways to widen five bits to eight differ in rounding.
    codes = 1 if path.name.startswith(("rgb16", "ctc16", "utc16")) else 0
    if codes:
        assert np.abs(texels[..., 3] / 65535 - to_unit(samples)).max() <= (codes + 0.01) / 255
        samples = texels[..., 3].astype(np.uint16)
    assert_stores(texels, normals(samples, 3), 65535, 0.05)


REFUSED = {"etc1s_Iron_Bars_001_normal.ktx2": "Basis Universal"}


def first_samples(path: Path) -> tuple[Array, float]:
    """The first channel by another reader, and how far readers may differ on it."""
    if path.suffix == ".r16":
        return np.fromfile(path, "<u2").reshape(256, 256) / 65535, 0
    if path.suffix == ".ktx2":
        file = path.read_bytes()
        kind, _, width, height = struct.unpack_from("<4I", file, 12)
        offset, size = struct.unpack_from("<QQ", file, 80)
        level = file[offset : offset + size]
        return (
            decode_ramps(width, height, level)
            if kind == 141
            else np.frombuffer(level, np.uint8).reshape(height, width, -1) / 255
        )[..., 0], 1e-5
    if path.name == "dx10_bc5_snorm.dds":
        return decode_ramps(129, 66, path.read_bytes()[148 : 148 + 33 * 17 * 16], signed=True)[..., 0], 0
    if path.name == "dds_dxgi_r16.dds":
        return np.frombuffer(path.read_bytes()[148:], "<u2").reshape(8, 16) / 65535, 0
    if path.suffix == ".dds":  # Eight-bit decoders round both the ends of a block and the steps between.
        file = path.read_bytes()
        if "bc3n" in path.name:  # The other readers know BC3 only by its legacy name.
            path = Path("legacy.dds")
            path.write_bytes(file[:84] + b"DXT5" + file[88:128] + file[148:])
            return np.array(Image.open(path))[..., 0] / 255, 1.7 / 255
        return to_unit(read(path)[..., 0]), 1.7 / 255 if path.read_bytes()[80] & 4 else 0
    # OpenImageIO refuses this one's chroma; ImageMagick rebuilds the colours, as halves.
    if path.name == "Rec709_YC.exr":
        magick(path, "-set", "colorspace", "sRGB", "-depth", 16, "PNG48:samples.png")
        colours = read("samples.png") / 65535
        return np.where(colours.max(-1) < 1, colours @ [0.2126, 0.7152, 0.0722], np.nan), 2e-3
    if path.name.startswith("palette") or path.suffix == ".ppm":
        return read_with_magick(path), 1 / 65535
    if path.name.startswith("seq-1c-12b"):  # OpenImageIO honours min-is-white only up to eight bits.
        return 1 - to_unit(read(path)[..., 0]), 1 / 65535
    if path.suffix == ".PFM":
        return np.frombuffer(path.read_bytes()[-256 * 256 * 12 :], "<f4").reshape(256, 256, 3)[::-1, :, 0], 0
    return to_unit(read(path)[..., 0]), 0


@pytest.mark.parametrize(
    "path",
    corpus_files(
        "heights/*.exr",
        "heights/*.tiff",
        "heights/*.dds",
        "heights/*.r16",
        *(f"formats/{kind}/*" for kind in ["dds", "exr", "ktx2", "pnm", "tiff"]),
    ),
    ids=lambda path: path.name,
)
def test_other_formats_give_their_samples(path: Path) -> None:
    if path.name in REFUSED:
        assert REFUSED[path.name] in refusal(path, "-o", "a.png")
        return
    samples, slack = first_samples(path)
    seen = heights_seen(path)
    is_there = np.isfinite(samples) & (samples != (-999999 if path.name == "dem-hills.tiff" else np.nan))
    assert np.allclose(seen[is_there], samples[is_there], atol=slack + 1e-7, rtol=1e-7)
    if is_there.all() and np.abs(seen).max() <= 1:
        assert_stores(bake(path, "-s", 3, "--edge", "wrap"), normals(seen, 3))
