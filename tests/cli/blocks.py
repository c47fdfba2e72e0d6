"""BC4 and BC5 as their specification defines them, and as Mesa's llvmpipe samples them."""
import os
import struct
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

import numpy as np

from support import Array, Name

os.environ.update(PYOPENGL_PLATFORM="osmesa", GALLIUM_DRIVER="llvmpipe")


def dds_levels(path: Name, block_bytes: int = 16) -> list[tuple[int, int, bytes]]:
    file = Path(path).read_bytes()
    height, width, _, _, count = struct.unpack_from("<5I", file, 12)
    levels, offset = [], 128
    for level in range(count):
        sides = max(width >> level, 1), max(height >> level, 1)
        size = -(-sides[0] // 4) * -(-sides[1] // 4) * block_bytes
        levels.append((*sides, file[offset : offset + size]))
        offset += size
    assert offset == len(file)
    return levels


def decode_ramps(width: int, height: int, data: bytes, signed: bool = False) -> Array:
    """With the real-valued palette: 0..1, or -1..1."""
    ends = np.frombuffer(data, np.int8 if signed else np.uint8).reshape(-1, 8)[:, :2].astype(float)
    index = (
        (np.frombuffer(data, "<u8")[:, None] >> np.arange(16, 64, 3, dtype=np.uint64)) & np.uint64(7)
    ).astype(int)
    first, second = np.maximum(ends, -127).T[..., None] / (127 if signed else 255)
    has_eight = ends[:, :1] > ends[:, 1:]
    share = np.where(index < 2, index, (index - 1) / np.where(has_eight, 7, 5))
    values = np.where(
        has_eight | (index < 6), first + (second - first) * share, np.where(index == 7, 1, -signed)
    )
    rows, columns = -(-height // 4), -(-width // 4)
    return (
        values.reshape(rows, columns, -1, 4, 4)
        .transpose(0, 3, 1, 4, 2)
        .reshape(4 * rows, 4 * columns, -1)[:height, :width]
    )


def rebuild_z(xy: Array) -> Array:
    return np.dstack([xy, np.sqrt(np.maximum(1 - (xy**2).sum(-1), 0))])


def degrees_between(first: Array, second: Array) -> Array:
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(first, second), axis=-1), (first * second).sum(-1)))


@contextmanager
def gl_context(width: int, height: int) -> Iterator[None]:
    """Makes a float canvas current."""
    from OpenGL import GL, osmesa

    canvas = np.zeros((height, width, 4), np.float32)
    context = osmesa.OSMesaCreateContextExt(osmesa.OSMESA_RGBA, 24, 0, 0, None)
    assert osmesa.OSMesaMakeCurrent(context, canvas, GL.GL_FLOAT, width, height)
    assert b"llvmpipe" in GL.glGetString(GL.GL_RENDERER)
    try:
        yield
    finally:
        osmesa.OSMesaDestroyContext(context)


def sample_with_gl(levels: list[tuple[int, int, bytes]], signed: bool) -> list[Array]:
    """Draws each level of a complete BC5 texture, in the current context."""
    from OpenGL import GL
    from OpenGL.GL import shaders

    for level, (width, height, data) in enumerate(levels):
        kind = GL.GL_COMPRESSED_SIGNED_RG_RGTC2 if signed else GL.GL_COMPRESSED_RG_RGTC2
        GL.glCompressedTexImage2D(GL.GL_TEXTURE_2D, level, kind, width, height, 0, data)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_NEAREST_MIPMAP_NEAREST)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAG_FILTER, GL.GL_NEAREST)
    program = shaders.compileProgram(
        shaders.compileShader(
            "#version 130\nuniform sampler2D map; uniform vec3 at;"
            "void main() { gl_FragColor = textureLod(map, gl_FragCoord.xy / at.xy, at.z) / 2.0 + 0.5; }",
            GL.GL_FRAGMENT_SHADER,
        )
    )
    GL.glUseProgram(program)
    samples = []
    for level, (width, height, _) in enumerate(levels):
        GL.glUniform3f(GL.glGetUniformLocation(program, "at"), width, height, level)
        GL.glRectf(-1, -1, 1, 1)
        pixels = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_FLOAT)
        samples.append(np.array(pixels).reshape(height, width, 4)[..., :2] * 2 - 1)
    return samples
