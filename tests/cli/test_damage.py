"""Files that are cut, mutated or boastful, and values that are absurd."""
import json
import re
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

from small_files import IMAGE_KINDS, PARSERS, images, seeds
from support import EMULATOR, files, height_map, helper, needs_plain_build, refusal, run

RAW_TYPES = {"small2": "u16le", "small4": "f32be"}


@pytest.mark.parametrize("kind", IMAGE_KINDS)
def test_every_cut_is_refused_or_changes_nothing(kind: str) -> None:
    for path in images(kind)[: 1 if EMULATOR else None]:
        whole, folder = path.read_bytes(), Path(path.stem)
        # Text may end without a line end, so a cut within its last number cannot be told.
        last = len(whole.rstrip().rstrip(b"0123456789")) if whole.startswith(b"P2") else len(whole)
        folder.mkdir()
        for length in {*range(last + 1), len(whole)}:
            (folder / f"{length}x.{kind}").write_bytes(whole[:length])
        Path("list").write_text(
            "\n".join(f"{folder}/{name}" for name in files(folder) if name != f"{len(whole)}x.{kind}")
        )
        options = ["-f", "rgba16", "--mips", "none", "--type", "dds", "-o", f"{folder}/out/", "--json"]
        options += ["--raw", f"12x12:{RAW_TYPES[path.stem]}"] if kind == "raw" else []
        expected = Path(json.loads(run(path, *options).stdout)["output"]).read_bytes()[128:]
        outcomes = [json.loads(line) for line in run("@list", *options, status=1).stdout.splitlines()]
        assert len(outcomes) >= last
        for outcome in outcomes:
            if outcome["status"] == "failed":
                assert (
                    outcome["error"].startswith(outcome["input"] + ": ")
                    and not Path(outcome["output"]).exists()
                )
            else:
                assert Path(outcome["output"]).read_bytes()[128:] == expected, outcome["input"]


@pytest.mark.parametrize("parser", PARSERS)
def test_seeded_mutants(parser: str) -> None:
    counts = subprocess.check_output(
        [*helper("mutate_files"), parser, "300", *seeds(parser)], timeout=300
    ).split()
    assert int(counts[0]) > 0 and int(counts[1]) > 0


def overfull_huffman_table() -> bytes:
    file = images("jpg")[0].read_bytes()
    counts = file.index(b"\xFF\xC4") + 5
    return file[:counts] + b"\xFF" * 16 + file[counts + 16 :] + bytes(5000)


def test_what_the_fuzzer_found() -> None:
    for name, content, cause in [
        ("a.bmp", b"BM" + bytes(12) + b"\x28", "cut short"),
        ("a.pgm", b"P2 1 1 255 175152 ", "over its maxval"),
        ("a.jpg", overfull_huffman_table(), "Huffman"),
    ]:
        Path(name).write_bytes(content)
        assert cause in refusal(name)


def claim(kind: str, file: bytearray, side: int) -> bytes:
    """The file, with a header that gives this side."""
    places = {
        "png": (">II", 16),
        "dds": ("<II", 12),
        "ktx2": ("<II", 20),
        "psd": (">II", 14),
        "bmp": ("<II", 18),
        "tga": ("<HH", 12),
    }
    if kind == "jpg":
        places[kind] = (">HH", next(re.finditer(b"\xFF[\xC0\xC2]", file)).start() + 5)
    if kind in places:
        struct.pack_into(places[kind][0], file, places[kind][1], side, side)
    elif kind == "exr":
        for name in [b"dataWindow\0box2i\0", b"displayWindow\0box2i\0"]:
            struct.pack_into("<II", file, file.index(name) + len(name) + 12, side - 1, side - 1)
    elif kind == "tif":
        start = struct.unpack_from("<I", file, 4)[0] + 2
        for entry in range(start, start + 12 * file[start - 2], 12):
            if struct.unpack_from("<H", file, entry)[0] in [256, 257, 278]:
                struct.pack_into("<I", file, entry + 8, side)
    else:
        return re.sub(rb"12( \+X | )12", rb"%d\g<1>%d" % (side, side), file, count=1)
    if kind == "png":
        struct.pack_into(">I", file, 29, zlib.crc32(file[12:29]))
    return bytes(file)


@needs_plain_build
@pytest.mark.parametrize("side", [12000, 40000, 65000])
@pytest.mark.parametrize("kind", IMAGE_KINDS)
def test_a_small_file_that_claims_to_be_huge(kind: str, side: int) -> None:
    for path in images(kind):
        path.write_bytes(claim(kind, bytearray(path.read_bytes()), side))
        options = ["--raw", f"{side}x{side}"] if kind == "raw" else []
        message = refusal(
            path,
            "-o",
            "out.png",
            *options,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
        )
        assert message.startswith(f"normbake: {path}: ") and re.search(
            "cut short|damaged|--max-texels", message
        ), message
        assert not any("out" in name or "tmp" in name for name in files())


@pytest.mark.parametrize("value", ["nan", "1e30", "0x0", "-inf", ""])
def test_absurd_values_are_refused_by_name(value: str) -> None:
    takes_any_text = {
        "output",
        "channel",
        "mask",
        "tiles",
        "ao",
        "curvature",
        "roughness-out",
        "base",
        "depfile",
        "include",
        "exclude",
        "shape",
        "color",
    }
    # A file may have any name, and any sample may mark missing data.
    takes_any_text |= {"roughness"} if value != "1e30" else set()
    takes_any_text |= {"nodata"} if value in ["nan", "1e30"] else set()
    seen = set() if value == "" else takes_any_text
    for command in ["bake", "preview"]:
        for name in (
            set(re.findall(r"--([a-z-]+) [^ ]", run(command, "--help-all").stdout.split("\n\n")[1])) - seen
        ):
            assert f"--{name}" in refusal(command, height_map(), "-o", "a.png", f"--{name}={value}", status=2)
            seen.add(name)
    assert len(seen) > 45 and files() == ["rock.png"]
