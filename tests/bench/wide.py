"""The cost of a texel on every path, from generated maps that nothing was tuned for."""
import json
import re
import subprocess
import time
from functools import lru_cache
from pathlib import Path
from typing import Callable

import numpy as np

from support import Array, hills, magick, write

SIDES = [256, 1024, 4096, 16384]
LONGEST_SECONDS = 1.2  # A row that takes longer than this at one size skips the next.
PAETH = {"png:filter": 128, "png:compressionLevel": 4}
Maker = Callable[[Path, Array], object]


def converted(*options: str) -> Maker:
    """By ImageMagick, whose limits stop short of 16K."""

    def make(path: Path, h: Array) -> None:
        if len(h) <= 4096:
            magick(write(path.with_name("plain.tif"), h, compression="none"), *options, path)

    return make


def png(change: Callable[[Array], Array]) -> Maker:
    return lambda path, h: write(path, change(h), **PAETH)


def saved(kind: str, channels: int = 1, **attributes: object) -> Maker:
    def make(path: Path, h: Array) -> None:
        samples = (
            h
            if kind == "u2"
            else (h >> 8).astype(kind)
            if kind == "u1"
            else (h / np.float32(65535)).astype(kind)
        )
        if samples.nbytes * channels < 2**31:
            write(path, np.dstack([samples] * channels), **attributes)

    return make


INPUTS: dict[str, Maker] = {
    "16-bit.png": png(lambda h: h),
    "8-bit.png": saved("u1", **PAETH),
    "rgb-grey.png": saved("u1", 3, **PAETH),
    "interlaced.png": converted("-interlace", "PNG"),
    "palette.png": converted("-depth", "8", "-define", "png:color-type=3"),
    "terrain.png": png(lambda h: h // 2 + np.linspace(0, 32000, len(h)).astype(h.dtype)),
    "odd-size.png": png(lambda h: h[1:, 1:]),
    "very-wide.png": png(lambda h: h.reshape(-1, min(131072, 64 * len(h)))),
    "very-tall.png": png(lambda h: h.reshape(-1, min(131072, 64 * len(h))).T),
    "flat.png": png(lambda h: h * 0 + 1000),
    "noise.png": png(lambda h: np.random.default_rng(1).integers(0, 65536, h.shape, np.uint16)),
    "grey.jpg": saved("u1"),
    "plain.tif": saved("u2", compression="none"),
    "lzw.tif": saved("u2", compression="lzw"),
    "zip-float.tif": saved("f4", compression="zip"),
    "zip-float.exr": saved("f4", compression="zip"),
    "piz-half.exr": saved("f2", compression="piz"),
    "runs.psd": converted("-compress", "RLE"),
    "grey.pgm": lambda path, h: path.write_bytes(b"P5 %d %d 65535\n" % h.shape + h.byteswap().tobytes()),
    "square.r16": lambda path, h: h.tofile(path),
    "runs.tga": saved("u1"),
    "rgb.bmp": saved("u1", 3),
    "rgb.hdr": saved("f4", 3),
}
BAKED = {"normal.png": "", "bc5.dds": "-f bc5", "zstd.ktx2": "--zstd"}

BC5 = "16-bit.png -o out.dds -f bc5"
ROWS = {
    "Inputs, to BC5 with mips": [
        (name, f"{name} -o out.dds -f bc5") for name in [*INPUTS, "bc5.dds", "zstd.ktx2"]
    ],
    "Outputs, from 16-bit.png": [
        (options, f"16-bit.png -o out.{options}")
        for options in [
            *[
                "png",
                "png -f rgb16",
                "png --effort best",
                "tif",
                "exr",
                "tga",
                "bmp",
                "dds",
                "dds -f rgba16f",
            ],
            *[
                "dds -f bc5 --effort fast",
                "dds -f bc5 --effort best",
                "dds -f bc3",
                "ktx2 -f bc5 --zstd",
                "ktx2 -f astc4x4",
            ],
        ]
    ],
    "Options, to BC5 with mips": [
        (options, f"{BC5} {options}")
        for options in [
            *[
                "--flip-x --flip-y",
                "--resize 75%",
                "--cell 64x64",
                "--nodata 30000 --pad 8",
                "--deterrace",
                "--blur 2",
            ],
            *["--blur 100", "--detail 2,1,0,2", "--base normal.png", "--ao ao.dds", "--curvature c.dds"],
            *["--roughness 0.3 --roughness-out r.dds", "--measure"],
        ]
    ],
    "Commands": [
        (line, line)
        for line in [
            *[
                "convert normal.png -o out.dds -f bc5",
                "check normal.png",
                "check bc5.dds",
                "height normal.png -o out.png",
            ],
            *[
                "preview 16-bit.png -o out.png",
                "preview 16-bit.png -o out.html",
                "mesh 16-bit.png -o out.glb",
            ],
        ]
    ],
}


@lru_cache(1)
def heights(side: int) -> Array:
    if side <= 4096:
        return hills(side, side, seed=9)
    quarter = hills(4096, 4096, seed=9)
    return np.block([[np.rot90(quarter, i + j) for i in range(side // 4096)] for j in range(side // 4096)])


def prepare(program: Path, folder: Path, side: int, words: list[str]) -> bool:
    """Makes the inputs that a command names, if they can be made at this size."""
    for name in words:
        if name in INPUTS and not (folder / name).exists():
            INPUTS[name](folder / name, heights(side))
        if name in BAKED and prepare(program, folder, side, ["16-bit.png"]):
            subprocess.run(
                [program, "16-bit.png", "-q", "-o", name, *BAKED[name].split()], cwd=folder, check=True
            )
    return all((folder / name).exists() for name in words if name in INPUTS)


def seconds(command: list[object], folder: Path, rounds: int) -> tuple[float, float]:
    """Of the whole program, and of its call to the library."""
    times = []
    for _ in range(rounds):
        for output in [*folder.glob("out.*"), *folder.glob("?.dds"), *folder.glob("ao.dds")]:
            output.unlink()
        start = time.perf_counter()
        said = subprocess.run(
            [*map(str, command), "--json"], cwd=folder, capture_output=True, check=True
        ).stdout
        times.append((time.perf_counter() - start, json.loads(said)["ms"] / 1e3))
    return min(whole for whole, _ in times), min(call for _, call in times)


def print_rows(program: Path, root: Path, threads: int, pattern: str, largest: int) -> None:
    sides = [side for side in SIDES if side <= largest]
    print("| ns a texel: program (library) |", " | ".join(map(str, sides)), "|\n|---|" + "--:|" * len(sides))
    for title, rows in ROWS.items():
        print(f"| **{title}** |")
        for name, line in [row for row in rows if re.search(pattern, row[0])]:
            cells, last = [], 0.0
            for side in sides:
                folder = root / f"wide{side}"
                folder.mkdir(exist_ok=True)
                if last > LONGEST_SECONDS or not prepare(program, folder, side, line.split()):
                    cells.append("")
                    continue
                last, call = seconds([program, *line.split(), "-j", threads], folder, 1 if side > 4096 else 3)
                cells.append(f"{last / side**2 * 1e9:.1f} ({call / side**2 * 1e9:.1f})")
            print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
