"""A small file of each format and layout: our own outputs, and ImageMagick's conversions of them."""
from pathlib import Path

import numpy as np

from support import SOURCE, hills, magick, run, write, write_png

OURS = {
    "png": ["", "-f rgba16"],
    "dds": ["", "-f bc5", "-f bc3 --dx10", "-f rgb8", "-f rgba16f"],
    "ktx2": ["", "-f bc5s --zstd", "-f rgba32f --mips none"],
    "tif": ["", "-f rgba16f"],
    "exr": [""],
    "tga": [""],
    "bmp": ["-f rgba8"],
}
CONVERTED = {
    "png": ["-depth 16", "-depth 8 -interlace PNG", "-depth 2", "-colors 9 -define png:color-type=3"],
    "dds": ["-define dds:compression=dxt1"],
    "tif": [
        "-compress LZW",
        "-compress None -depth 12 -define tiff:tile-geometry=16x16",
        "-colors 9 -type Palette",
    ],
    "psd": ["-compress RLE", "-depth 8 -type TrueColorAlpha"],
    "pgm": ["", "-compress None -depth 8"],
    "ppm": ["-depth 8"],
    "pfm": [""],
    "jpg": ["", "-interlace JPEG -type TrueColor"],
    "tga": ["-compress RLE", "-colors 9 -type Palette"],
    "bmp": ["-colors 9 -type Palette -compress RLE", "-type TrueColor -define bmp:format=bmp3"],
    "hdr": [""],
}
TEXCONV = (
    "-nmap lmo -nmapamp 8 -f BC5_UNORM -ft:dds -m 0 -w 64 -y -r:keep -flist a.txt --prefix=n_ /o out -- a.png"
)


def images(kind: str) -> list[Path]:
    """In the current folder."""
    heights = hills(12, 12)
    source = write_png("source.png", heights)
    recipes = [(options, True) for options in OURS.get(kind, [])] + [
        (options, False) for options in CONVERTED.get(kind, [])
    ]
    paths = [Path(f"small{number}.{kind}") for number in range(len(recipes))]
    for path, (options, is_ours) in zip(paths, recipes):
        if is_ours:
            run(source, "-o", path, *options.split())
        else:
            magick(source, "-strip", *options.split(), path)
    if kind == "exr":
        paths.append(Path(write("piz.exr", (heights / 65535).astype(np.float16), compression="piz")))
    for number in ["<u2", ">f4"] if kind == "raw" else []:
        paths.append(Path(f"small{number[-1]}.raw"))
        np.sort(heights, None).astype(number).tofile(paths[-1])
    return paths


IMAGE_KINDS = sorted({*OURS, *CONVERTED, "raw"})
PARSERS = [f"a.{kind}" for kind in IMAGE_KINDS] + ["recipe", "texconv", "model"]


def seeds(parser: str) -> list[Path]:
    if parser.startswith("a."):
        return images(parser[2:])
    if parser == "model":
        paths = [Path("model.ply"), Path("model.obj")]
        for path in paths:
            run("mesh", write_png("source.png", hills(12, 12)), "-o", path, "--grid", 1)
        return paths
    recipe = (SOURCE / "docs/batches.md").read_text().split("```ini\n")[1].split("```")[0]
    text = (
        recipe + "detail = 2,1\nresize = 50%\nao: '{dir}/{name}.png' ; é\n"
        if parser == "recipe"
        else "\n".join(TEXCONV.split())
    )
    paths = [Path("utf-8"), Path("utf-16")]
    for path in paths:
        path.write_text(text, path.name)
    return paths
