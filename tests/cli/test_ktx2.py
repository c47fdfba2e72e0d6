"""KTX2 in every format, against npm's ktx-parse and the zstd program."""
import json
import struct
import subprocess
from pathlib import Path
from typing import Any

import pytest

from support import bake, hills, node, run, write_png

# The Vulkan number, the colour model and the bytes of a block.
FORMATS = {
    "rgba8": (37, 1, 4),
    "bgra8": (44, 1, 4),
    "rgb8": (23, 1, 3),
    "rg8": (16, 1, 2),
    "rg16": (77, 1, 4),
    "rgb16": (84, 1, 6),
    "rgba16": (91, 1, 8),
    "rgba16f": (97, 1, 8),
    "rgba32f": (109, 1, 16),
    "bc5": (141, 132, 16),
    "bc5s": (142, 132, 16),
    "bc3": (137, 130, 16),
    "bc3n": (137, 130, 16),
    "astc4x4": (157, 162, 16),
    "astc6x6": (165, 162, 16),
    "r8": (9, 1, 1),
    "r16": (70, 1, 2),
    "r32f": (100, 1, 4),
    "bc4": (139, 131, 8),
}


def parse(path: str) -> dict[str, Any]:
    return json.loads(
        node(
            """import { read } from 'ktx-parse'; import { readFileSync } from 'fs';
        console.log(JSON.stringify(read(new Uint8Array(readFileSync(process.argv[1]))),
            (key, value) => value instanceof Uint8Array ? Buffer.from(value).toString('hex') : value));""",
            Path(path).resolve(),
        )
    )


def bake_as(name: str, output: str, *options: str) -> str:
    is_companion = name in ["r8", "r16", "r32f", "bc4"]
    where = (
        ["-o", "normal.ktx2", "--roughness", "0.3", "--roughness-out", output]
        if is_companion
        else ["-o", output]
    )
    run(write_png("in.png", hills(21, 37)), "-f", name, *where, *options)
    return output


@pytest.mark.parametrize("name", FORMATS)
def test_ktx_parse_finds_the_same_levels_as_the_dds_has(name: str) -> None:
    plain, packed = parse(bake_as(name, "a.ktx2")), parse(bake_as(name, "z.ktx2", "--zstd"))
    descriptor = plain["dataFormatDescriptor"][0]
    assert (plain["vkFormat"], descriptor["colorModel"], descriptor["bytesPlane"][0]) == FORMATS[name]
    assert (plain["pixelWidth"], plain["pixelHeight"], descriptor["transferFunction"]) == (37, 21, 1)
    assert plain["keyValue"]["KTXorientation"] == "rd" and plain["keyValue"]["KTXwriter"].startswith(
        "normbake"
    )

    levels = [bytes.fromhex(level["levelData"]) for level in plain["levels"]]
    side = descriptor["texelBlockDimension"][0] + 1
    assert list(map(len, levels)) == [
        -(-max(37 >> k, 1) // side) * -(-max(21 >> k, 1) // side) * FORMATS[name][2] for k in range(6)
    ]
    assert packed["supercompressionScheme"] == 2 and levels == [
        subprocess.check_output(["zstd", "-d"], input=bytes.fromhex(level["levelData"]))
        for level in packed["levels"]
    ]
    if name not in ["rgb8", "rgb16", "astc4x4", "astc6x6"]:
        assert Path(bake_as(name, "a.dds")).read_bytes().endswith(b"".join(levels))
        seen = [bake(path, "--alpha", "height", "-f", "rgba16") for path in ["a.dds", "a.ktx2", "z.ktx2"]]
        assert (seen[0] == seen[1]).all() and (seen[0] == seen[2]).all()


def test_rows_stored_bottom_first_are_turned_upright() -> None:
    file = Path(bake_as("r16", "a.ktx2")).read_bytes()
    Path("b.ktx2").write_bytes(file.replace(b"KTXorientation\0rd", b"KTXorientation\0ru"))
    assert (
        bake("b.ktx2", "--alpha", "height")[::-1, :, 3] == bake("a.ktx2", "--alpha", "height")[..., 3]
    ).all()


def test_a_large_zstd_level_is_one_frame_for_any_thread_count() -> None:
    write_png("in.png", hills(1024, 1300))
    for threads in [1, 3]:
        run("in.png", "--zstd", "-o", f"{threads}.ktx2", "-j", threads)
    file = Path("1.ktx2").read_bytes()
    offset, size = struct.unpack_from("<QQ", file, 80)
    assert (
        file == Path("3.ktx2").read_bytes() and file[offset : offset + size].count(b"\x28\xB5\x2F\xFD") == 1
    )
    assert (bake("1.ktx2", "--alpha", "height")[..., 3] == bake("in.png")[..., 0]).all()
