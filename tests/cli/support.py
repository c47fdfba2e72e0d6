"""Running the program, making inputs, and reading outputs with other people's code."""
import json
import os
import struct
import subprocess
import zlib
from pathlib import Path
from typing import Any, Optional, Sequence, Union

import numpy as np
import OpenImageIO as oiio
import pytest

Array = np.ndarray
Name = Union[str, Path]

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("NORMBAKE", str(SOURCE / "build" / "normbake"))
EMULATOR = os.environ.get("NORMBAKE_EMULATOR", "").split()
COMMAND = [*EMULATOR, PROGRAM]
CORPUS = Path(os.environ.get("NORMBAKE_CORPUS", "/no corpus"))
FLAT = (128, 128, 255)

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="NORMBAKE_CORPUS names no folder")


def helper(name: str) -> list[str]:
    """The command for one that tests/CMakeLists.txt builds."""
    return [*EMULATOR, str(Path(PROGRAM).parent / "tests" / (name + Path(PROGRAM).suffix))]


IS_WINDOWS = PROGRAM.endswith(".exe")
needs_posix = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no such thing")
needs_plain_build = pytest.mark.skipif(
    bool(EMULATOR or os.environ.get("NORMBAKE_SANITIZE")),
    reason="not for a cross build, or under a sanitizer",
)
needs_assimp = pytest.mark.skipif(IS_WINDOWS, reason="the Windows build has no assimp")


def corpus_files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in CORPUS.glob(pattern))


def run(
    *arguments: object, status: Optional[int] = 0, prefix: Sequence[str] = (), **options: Any
) -> subprocess.CompletedProcess:
    options.setdefault("text", True)
    result = subprocess.run(
        [*prefix, *COMMAND, *map(str, arguments)], capture_output=True, timeout=300, **options
    )
    assert result.returncode in ([0, 1] if status is None else [status]), result.stderr
    return result


def report(*arguments: object, status: int = 0) -> dict[str, Any]:
    return json.loads(run(*arguments, "--json", status=status).stdout)


def refusal(*arguments: object, status: int = 1, **options: Any) -> str:
    return run(*arguments, status=status, **options).stderr


def files(folder: Name = ".") -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def magick(*arguments: object) -> None:
    subprocess.run(["convert", *map(str, arguments)], check=True)


def node(script: str, *arguments: object) -> str:
    """Runs a JavaScript module where it can import what tests/package.json lists."""
    return subprocess.check_output(
        ["node", "--input-type=module", "-e", script, *map(str, arguments)],
        cwd=Path(PROGRAM).parent,
        text=True,
    )


def read(path: Name, level: int = 0) -> Array:
    """Rows, columns and channels as OpenImageIO reads them, with alpha left straight."""
    config = oiio.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)
    source = oiio.ImageInput.open(str(path), config)
    assert source and source.seek_subimage(0, level), oiio.geterror()
    spec = source.spec()
    pixels = source.read_image(0, level, 0, spec.nchannels, spec.format)
    assert pixels is not None, source.geterror()
    source.close()
    return pixels.reshape(spec.height, spec.width, spec.nchannels)


def read_with_magick(path: Name) -> Array:
    """Red or grey, from 0 to 1, in 16 bits."""
    width = int(subprocess.check_output(["identify", "-format", "%w", str(path)]))
    samples = subprocess.check_output(
        ["convert", str(path), *"-channel R -separate -depth 16 -endian LSB gray:-".split()]
    )
    return np.frombuffer(samples, "<u2").reshape(-1, width) / 65535


def write(path: Name, pixels: Array, **attributes: object) -> Name:
    """Through OpenImageIO, at the depth of the array."""
    pixels = np.ascontiguousarray(np.atleast_3d(pixels))
    kind = {"float16": "half", "float32": "float", "float64": "double"}.get(
        pixels.dtype.name, pixels.dtype.name
    )
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], kind)
    spec.attribute("oiio:UnassociatedAlpha", 1)
    for name, value in attributes.items():
        spec.attribute(name, value)
    output = oiio.ImageOutput.create(str(path))
    assert output.open(str(path), spec) and output.write_image(pixels) and output.close(), output.geterror()
    return path


def png_chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def write_png(path: Name, pixels: Array, chunks: bytes = b"") -> Name:
    """With no chunk but those asked for."""
    height, width, channels = np.atleast_3d(pixels).shape
    rows = pixels.astype(pixels.dtype.newbyteorder(">")).reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8 * pixels.itemsize, (0, 4, 2, 6)[channels - 1], 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows), 1)
    Path(path).write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", header)
        + chunks
        + png_chunk(b"IDAT", data)
        + png_chunk(b"IEND", b"")
    )
    return path


def bake(source: Union[Name, Array], *options: object, to: str = "out.png") -> Array:
    path = write_png("in.png", source) if isinstance(source, np.ndarray) else source
    run(path, "-o", to, *options)
    return read(to).astype(int)


def heights_seen(path: Name, *options: object) -> Array:
    """The heights that a bake works from, by way of a float alpha channel."""
    run(path, "--alpha", "height", "-f", "rgba32f", "--mips", "none", "-o", "seen.dds", *options)
    file = Path("seen.dds").read_bytes()
    return (
        np.frombuffer(file[128:], "<f4")
        .reshape(*struct.unpack_from("<II", file, 12), 4)[..., 3]
        .astype(float)
    )


def hills(height: int, width: int, seed: int = 1, depth: Any = np.uint16) -> Array:
    """Smooth noise that tiles, over the full range."""
    frequency = np.hypot(np.fft.fftfreq(height, 1)[:, None], np.fft.rfftfreq(width, 1))
    spectrum = (
        np.fft.rfft2(np.random.default_rng(seed).normal(size=(height, width))) / (frequency + 0.02) ** 2
    )
    field = np.fft.irfft2(spectrum, (height, width))
    field = (field - field.min()) / np.ptp(field)
    return (
        np.round(field * np.iinfo(depth).max).astype(depth)
        if np.dtype(depth).kind == "u"
        else field.astype(depth)
    )


def to_unit(samples: Array) -> Array:
    return samples / np.iinfo(samples.dtype).max if samples.dtype.kind == "u" else samples.astype(float)


def normalise(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def normals(heights: Array, strength: float, edge: str = "wrap") -> Array:
    """The definition: Prewitt differences, green down."""
    unit = to_unit(heights)
    h = (
        np.pad(unit, 1, "reflect", reflect_type="odd")
        if edge == "open"
        else np.pad(unit, 1, "wrap")
        if edge == "wrap"
        else np.pad(unit, 1, "edge")
    )
    across, down = h[:, :-2] - h[:, 2:], h[:-2] - h[2:]
    x = (across[:-2] + across[1:-1] + across[2:]) * strength / 6
    y = (down[:, :-2] + down[:, 1:-1] + down[:, 2:]) * strength / 6
    return normalise(np.dstack([x, y, np.ones_like(x)]))


def halve(level: Array) -> Array:
    """The next mip of a level with even sides, not normalised."""
    return (level[::2, ::2] + level[1::2, ::2] + level[::2, 1::2] + level[1::2, 1::2]) / 4


def assert_stores(codes: Array, vectors: Array, full: int = 255, slack: float = 0.01) -> None:
    """The codes are the vectors rounded, give or take `slack` codes."""
    channels = min(codes.shape[-1], 3)
    exact = (vectors[..., :channels] / 2 + 0.5) * full
    assert np.abs(codes[..., :channels] - exact).max() <= 0.5 + slack


def assert_all(pixels: Array, value: Sequence[int]) -> None:
    assert np.unique(pixels[..., : len(value)].reshape(-1, len(value)), axis=0).tolist() == [list(value)]


def height_map(name: str = "rock.png", seed: int = 1) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    write_png(name, hills(64, 64, seed))
    return name
