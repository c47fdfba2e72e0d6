"""The benchmark's height maps. Each is made once, and kept in the build folder."""
from pathlib import Path
from typing import Callable

import numpy as np

from support import CORPUS, Array, hills, magick, read, write, write_png

REAL_MAPS = [
    "Wood062_1K_Displacement.png",
    "Moss001_1K_Displacement.png",
    "RoofingTiles009_1K_Displacement.png",
    "coast_sand_rocks_02_disp_1k.png",
]


def tiles() -> list[Array]:
    """Four 1K 16-bit maps that tile: real ones if NORMBAKE_CORPUS is set."""
    if CORPUS.is_dir():
        return [read(CORPUS / "heights" / name)[..., 0] for name in REAL_MAPS]
    return [hills(1024, 1024, seed) for seed in range(4)]


def variant(maps: list[Array], index: int) -> Array:
    return np.roll(np.rot90(maps[(index + index // 4) % 4], index // 4), (97 * index, 211 * index), (0, 1))


def mosaic_heights() -> Array:
    maps = tiles()
    return np.block([[variant(maps, 4 * row + column) for column in range(4)] for row in range(4)])


def save_png(path: Path, heights: Array, *options: str) -> Path:
    """As ImageMagick writes it: deflated hard, and mostly Paeth-filtered."""
    magick(write_png(path, heights), *options, path)
    return path


def mosaic(folder: Path) -> Path:
    path = folder / ("mosaic.png" if CORPUS.is_dir() else "generated.png")
    return path if path.exists() else save_png(path, mosaic_heights())


def tile_files(folder: Path) -> list[Path]:
    return [save_png(folder / f"tile{index}.png", heights) for index, heights in enumerate(tiles())]


def derived(source: Path, name: str, make: Callable[[Path, Array], object]) -> Path:
    path = source.with_name(source.stem) / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        make(path, read(source)[..., 0])
    return path


def in_eight_bits(source: Path) -> Path:
    return derived(source, "grey8.png", lambda path, heights: save_png(path, (heights >> 8).astype(np.uint8)))


def repeated(source: Path, times: int) -> Path:
    """Turned copies, `times` a side, by a writer that copes with the size."""

    def make(path: Path, heights: Array) -> None:
        copies = np.block([[np.rot90(heights, i + j) for i in range(times)] for j in range(times)])
        write(path, copies, **{"png:filter": 128, "png:compressionLevel": 4})

    return derived(source, f"times{times}.png", make)


def in_other_formats(source: Path) -> list[Path]:
    recipes = {
        "plain.tif": "-compress None",
        "lzw.tif": "-compress LZW",
        "tiled.tif": "-compress Zip -define tiff:tile-geometry=256x256",
        "runs.psd": "-compress RLE",
        "grey.pgm": "",
        "float.pfm": "",
        "grey.jpg": "-quality 92",
        "grey.tga": "",
        "rgb.bmp": "-type TrueColor",
        "rgb.hdr": "",
    }
    paths = [
        derived(source, name, lambda path, _: magick(source, *recipe.split(), path))
        for name, recipe in recipes.items()
    ]
    for name, kind, channels in [("zip", "f4", 1), ("piz", "f2", 1), ("dwaa", "f2", 3)]:
        paths.append(
            derived(
                source,
                name + ".exr",
                lambda path, heights: write(
                    path, np.dstack([(heights / 65535).astype(kind)] * channels), compression=name
                ),
            )
        )
    return paths + [derived(source, "square.r16", lambda path, heights: heights.tofile(path))]


def corner(source: Path, side: int) -> Path:
    return derived(source, f"corner{side}.png", lambda path, heights: save_png(path, heights[:side, :side]))


def terrain_model(source: Path, cells: int) -> Path:
    """A PLY with no normals."""

    def make(path: Path, heights: Array) -> None:
        y, x = np.mgrid[: cells + 1, : cells + 1]
        points = np.dstack([x, y, heights[y, x] / 4096]).astype("<f4")
        first = (y * (cells + 1) + x)[:-1, :-1].reshape(-1, 1)
        faces = np.zeros(2 * cells * cells, [("count", "u1"), ("corners", "<u4", 3)])
        faces["count"], faces["corners"] = 3, (first + (0, 1, cells + 1, 1, cells + 2, cells + 1)).reshape(
            -1, 3
        )
        head = ["ply", "format binary_little_endian 1.0", f"element vertex {x.size}"]
        head += [f"property float {axis}" for axis in "xyz"]
        head += [f"element face {len(faces)}", "property list uchar uint vertex_indices", "end_header\n"]
        path.write_bytes("\n".join(head).encode() + points.tobytes() + faces.tobytes())

    return derived(source, f"terrain{cells}.ply", make)


def copies(folder: Path, originals: list[Array], count: int) -> None:
    folder.mkdir()
    files = [save_png(folder / "original.png", heights).read_bytes() for heights in originals]
    (folder / "original.png").unlink()
    for index in range(count):
        (folder / f"map{index}x.png").write_bytes(files[index % len(files)])


def library(source: Path) -> Path:
    return derived(
        source, "library", lambda path, _: copies(path, [variant(tiles(), index) for index in range(16)], 200)
    )


def many(source: Path, count: int) -> Path:
    return derived(source, f"many{count}", lambda path, heights: copies(path, [heights[:32, :32]], count))
