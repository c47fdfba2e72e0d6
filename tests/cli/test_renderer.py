"""The software renderer against Mesa's llvmpipe."""
import subprocess

import numpy as np
import pytest

from blocks import gl_context
from support import Array, halve, helper, hills

SIDE = 200
TEXTURE = [np.dstack([hills(64, 64, seed, np.float32) for seed in range(3)])]
while len(TEXTURE[-1]) > 1:
    TEXTURE.append(halve(TEXTURE[-1]))


def project(points: Array, colours: Array) -> Array:
    """A right angle of view, from 1 to 20 away."""
    x, y, z = np.transpose(points)
    return np.column_stack([x, y, (-21 * z - 40) / 19, -z, colours]).astype(np.float32)


def ours(vertices: Array, topology: int, culls: bool, textured: bool) -> Array:
    parts = [np.array([topology, culls, textured, len(vertices)]), *TEXTURE, vertices]
    np.concatenate([np.ravel(part) for part in parts]).astype(np.float32).tofile("scene")
    subprocess.run([*helper("render_scene"), "scene", "picture"], check=True)
    return np.fromfile("picture", np.float32).reshape(SIDE, SIDE, 3)


def theirs(vertices: Array, topology: int, culls: bool, textured: bool) -> Array:
    from OpenGL import GL

    with gl_context(SIDE, SIDE):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glEnable(GL.GL_DEPTH_TEST)
        (GL.glEnable if culls else GL.glDisable)(GL.GL_CULL_FACE)
        (GL.glEnable if textured else GL.glDisable)(GL.GL_TEXTURE_2D)
        for level, texels in enumerate(TEXTURE):
            GL.glTexImage2D(
                GL.GL_TEXTURE_2D, level, GL.GL_RGB32F, *texels.shape[:2], 0, GL.GL_RGB, GL.GL_FLOAT, texels
            )
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR)
        GL.glTexEnvi(GL.GL_TEXTURE_ENV, GL.GL_TEXTURE_ENV_MODE, GL.GL_REPLACE)
        GL.glBegin([GL.GL_TRIANGLES, GL.GL_TRIANGLE_STRIP, GL.GL_TRIANGLE_FAN][topology])
        for vertex in vertices:
            GL.glColor3f(*vertex[4:])
            GL.glTexCoord2f(*vertex[4:6])
            GL.glVertex4f(*vertex[:4])
        GL.glEnd()
        return np.array(GL.glReadPixels(0, 0, SIDE, SIDE, GL.GL_RGB, GL.GL_FLOAT)).reshape(SIDE, SIDE, 3)[
            ::-1
        ]


@pytest.mark.parametrize("nearest", [-2, 1], ids=["in view", "cut by the near plane"])
@pytest.mark.parametrize("culls", [False, True])
@pytest.mark.parametrize("topology", range(3), ids=["list", "strip", "fan"])
def test_crossing_triangles(topology: int, culls: bool, nearest: float) -> None:
    random = np.random.default_rng(topology)
    points = random.uniform((-3, -3, -6), (3, 3, nearest), (30, 3))
    scene = project(points, random.uniform(0.1, 1, (30, 3))), topology, culls, False
    expected = theirs(*scene)
    assert expected.any(-1).mean() > 0.1
    assert (np.abs(ours(*scene) - expected).max(-1) > 1 / 255).mean() < 0.001


def test_a_textured_floor_from_behind_the_eye_to_past_the_far_plane() -> None:
    corners = np.array([(-30, -1, 4), (30, -1, 4), (-30, -1, -30), (30, -1, -30)])
    scene = project(corners, corners[:, [0, 2, 1]] / 5), 1, True, True
    found, expected = ours(*scene), theirs(*scene)
    assert (found.any(-1) == expected.any(-1)).all() and expected.any(-1).mean() > 0.4
    assert np.abs(found - expected)[expected.any(-1)].mean() < 0.004
