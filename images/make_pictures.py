"""Makes the manual's pictures from the samples. Usage: make_pictures.py NORMBAKE FOLDER"""
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

SAMPLES = Path(__file__).parent
BRICKS, STONES, TERRAIN = (SAMPLES / f"{name}_height.png" for name in ["bricks", "stones", "terrain"])


def normbake(*arguments: object) -> None:
    subprocess.run([sys.argv[1], *map(str, arguments), "--quiet"], check=True)


def side_by_side(name: str, work: Path, size: str, *views: tuple[Path, str]) -> None:
    panels = []
    for source, options in views:
        normbake("preview", source, "-o", work / "panel.png", "--picture", size, *options.split())
        panels.append(np.array(Image.open(work / "panel.png")))
    Image.fromarray(np.hstack(panels)).save(Path(sys.argv[2]) / f"{name}.jpg", quality=88, subsampling=0)


def average_mips_plainly(source: Path, output: Path) -> None:
    """What other tools do: each level of an RGBA8 DDS is the mean of the codes above it."""
    level = np.array(Image.open(source), float)
    file = source.read_bytes()[:128]
    while level.size:
        file += np.round(level).astype(np.uint8).tobytes()
        level = (level[:-1:2, :-1:2] + level[1::2, :-1:2] + level[:-1:2, 1::2] + level[1::2, 1::2]) / 4
    output.write_bytes(file)


def main(work: Path) -> None:
    ground = "--size 4km --depth 900m --mode displace --light 290,20 --turn 0,-50"
    side_by_side(
        "lit", work, "420x400", (BRICKS, "--depth 2%"), (STONES, "--depth 3% --shape cube"), (TERRAIN, ground)
    )
    side_by_side("displaced", work, "480x480", (STONES, "--depth 5%"), (STONES, "--depth 5% --mode displace"))

    normbake(STONES, "--depth", "6%", "--detail", "12,8,2", "-o", work / "ours.dds")
    average_mips_plainly(work / "ours.dds", work / "plain.dds")
    far = "--normal --from-y down --mode dot3 --light 315,60"
    side_by_side("mips", work, "320x320", (work / "plain.dds", far), (work / "ours.dds", far))

    heights = np.array(Image.open(TERRAIN), float)[160:352, 160:352] / 65535
    Image.fromarray(np.round(heights * 100).astype(np.uint8)).save(work / "coarse.png")
    close = "--shape plane --turn 0,0 --light 315,25 --strength 200"
    side_by_side(
        "terraces",
        work,
        "480x480",
        (work / "coarse.png", close),
        (work / "coarse.png", close + " --deterrace"),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
