"""Real files from other people's programs, against DirectXTex and independent readers."""
import csv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import (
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
    # JPEG decoders may differ in rounding, and so may ways to widen five bits to eight.
    codes = 3 if path.suffix == ".jpg" else 1 if path.name.startswith(("rgb16", "ctc16", "utc16")) else 0
    if codes:
        assert np.abs(texels[..., 3] / 65535 - to_unit(samples)).max() <= (codes + 0.01) / 255
        samples = texels[..., 3].astype(np.uint16)
    assert_stores(texels, normals(samples, 3), 65535, 0.05)
