"""A build for another system, or by another compiler, against the native one that NORMBAKE_NATIVE names."""
import hashlib
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from small_files import IMAGE_KINDS, images
from support import SOURCE, files, hills, read, run, write, write_png

NATIVE = os.environ.get("NORMBAKE_NATIVE", "")
pytestmark = pytest.mark.skipif(not NATIVE, reason="there is no other build to compare with")

FORMATS = "rgba8 bgra8 rgb8 rg8 rg16 rgb16 rgba16 rgba16f rgba32f bc5 bc5s bc3 bc3n".split()
OPTIONS = [
    *(f"-f {name}" for name in FORMATS),
    *(f"-f {name} --effort {effort}" for name in ["bc5", "bc3"] for effort in ["fast", "best"]),
    "--dither --type dds",
    "--type tga --alpha height",
    "--type bmp --channel luma",
    *(
        f"-f rgba32f {options}"
        for options in [
            "--kernel scharr --edge open --alpha occlusion --y up",
            "--deterrace --detail 2,0,3 --blur 11",
            "--nodata 30000 --pad 3 --cell 40x30 --alpha curvature",
            "--resize 77x200 --alpha ao",
            "--alpha roughness --roughness 0.3 --base base.png",
        ]
    ),
]


def both_write(*arguments: object) -> None:
    subprocess.run([NATIVE, *map(str, arguments), "-q", "-o", "theirs/"], check=True)
    run(*arguments, "-o", "ours/")
    assert files("ours") == files("theirs") != []


def hashes(folder: str) -> dict[str, str]:
    return {name: hashlib.sha256(Path(folder, name).read_bytes()).hexdigest() for name in files(folder)}


@pytest.mark.parametrize("options", OPTIONS)
def test_kernels_and_encoders(options: str) -> None:
    holed = hills(131, 97, 2, np.float32) * 3 - 1
    holed[20:40, 30:33], holed[70, 70] = np.nan, np.inf
    run(write_png("a.png", hills(131, 97) // 500 * 500), "-o", "base.png")
    both_write("a.png", write("b.tif", holed), "-s", 20, "--type", "ktx2", *options.split())
    assert hashes("ours") == hashes("theirs")


@pytest.mark.parametrize("kind", IMAGE_KINDS)
def test_decoders(kind: str) -> None:
    for path in images(kind):
        both_write(path, "-f", "rgba32f", "--alpha", "height")
    assert hashes("ours") == hashes("theirs")


@pytest.mark.parametrize("kind", ["png", "tif", "exr"])
def test_what_another_library_compresses_has_the_same_pixels(kind: str) -> None:
    both_write(SOURCE / "images/stones_height.png", "--type", kind)
    assert (read(f"ours/stones_normal.{kind}") == read(f"theirs/stones_normal.{kind}")).all()
