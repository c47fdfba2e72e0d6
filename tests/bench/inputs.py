"""The benchmark's height maps. Each is made once, and kept in the build folder."""
import sys
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "cli"))
from support import CORPUS, Array, hills, magick, read, write_png  # noqa: E402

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
