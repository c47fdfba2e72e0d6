"""normbake mesh."""
from pathlib import Path

import numpy as np
import pytest

from blocks import degrees_between
from models import mikktspace, read_glb, validator_errors
from support import (
    Array,
    corpus_files,
    files,
    height_map,
    hills,
    needs_assimp,
    needs_corpus,
    refusal,
    report,
    run,
    write,
    write_png,
)

QUAD = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"


def as_glb(source: object, *options: object) -> dict[str, Array]:
    run("mesh", source, "-o", "out.glb", *options)
    assert validator_errors("out.glb") == []
    return read_glb("out.glb")


def assert_mikktspace(model: dict[str, Array]) -> None:
    expected = mikktspace(model)
    assert degrees_between(model["TANGENT"][:, :3], expected[:, :3]).max() < 0.1
    assert (model["TANGENT"][:, 3] == expected[:, 3]).all()


def test_a_terrain_has_the_scale_of_its_bake() -> None:
    ramp = np.tile(np.arange(0, 65535, 4369, np.uint16), (9, 1))
    terrain = as_glb(write_png("ramp.png", ramp), "--size", "30m", "--depth", "22.5m")
    x, y, z = terrain["POSITION"].T
    assert len(x) == 6 * 14 * 8 and np.ptp(x) == pytest.approx(28) and np.ptp(z) == pytest.approx(16)
    assert np.allclose(y, 0.75 * (x + 14), atol=1e-4)
    assert np.allclose(terrain["NORMAL"], (-0.6, 0.8, 0), atol=1e-5)
    assert np.allclose(terrain["TEXCOORD_0"], np.column_stack([x / 30, z / 18]) + 0.5, atol=1e-6)


def test_tangents_of_a_terrain_are_mikktspaces() -> None:
    assert_mikktspace(as_glb(height_map(), "--depth", "30%", "--grid", 20))


@pytest.mark.parametrize("kind", ["obj", "PLY", "stl", "glb"])
@needs_assimp
def test_each_type_holds_the_same_surface(kind: str) -> None:
    write_png("a.png", hills(9, 9))
    expected = as_glb("a.png")
    assert report("mesh", "a.png", "-o", f"a.{kind}")["triangles"] == 128
    found = as_glb(f"a.{kind}", "--crease", 180)
    turn = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)]) if kind in ["PLY", "stl"] else np.eye(3)
    assert np.allclose(found["POSITION"] @ turn, expected["POSITION"], atol=1e-6)
    assert np.allclose(found["NORMAL"] @ turn, expected["NORMAL"], atol=1e-4)
    assert kind == "stl" or np.allclose(found["TEXCOORD_0"], expected["TEXCOORD_0"], atol=1e-6)


@needs_assimp
def test_a_model_keeps_its_places_and_says_what_it_drops() -> None:
    Path("quad.obj").write_text(QUAD + "l 1 3\n")
    assert "points and lines" in report("mesh", "quad.obj", "-o", "out.glb")["dropped"]
    quad = read_glb("out.glb")
    assert (quad["POSITION"][:, :2] == quad["TEXCOORD_0"] * (1, -1) + (0, 1)).all()
    assert (quad["NORMAL"] == (0, 0, 1)).all() and (quad["TANGENT"] == (1, 0, 0, 1)).all()


@needs_assimp
def test_bad_models_and_names_lose_nothing() -> None:
    Path("quad.obj").write_text(QUAD)
    Path("points.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\np 1 2 3\n")
    run("mesh", height_map(), "-o", "whole.ply")
    Path("cut.ply").write_bytes(Path("whole.ply").read_bytes()[:-1000])
    before = files()
    assert "input" in refusal("mesh", "quad.obj", "-o", "./quad.obj")
    assert "no faces" in refusal("mesh", "points.obj", "-o", "a.glb")
    assert "cut.ply" in refusal("mesh", "cut.ply", "-o", "a.glb")
    assert "absent.obj" in refusal("mesh", "absent.obj", "-o", "a.glb")
    assert ".glb" in refusal("mesh", "quad.obj", "-o", "a.fbx", status=2)
    assert files() == before and Path("quad.obj").read_text() == QUAD


@needs_assimp
def test_an_obj_as_people_save_it() -> None:
    Path("plain.obj").write_text(QUAD)
    Path("SAVED.OBJ").write_text(
        "".join(f" \t{line}  # note\r\n" for line in QUAD.splitlines()).strip(), "utf-8-sig"
    )
    run("mesh", "plain.obj", "-o", "a.glb")
    run("mesh", "SAVED.OBJ", "-o", "b.glb")
    assert Path("a.glb").read_bytes() == Path("b.glb").read_bytes()
    assert "--depth is for heights" in refusal("mesh", "plain.obj", "-o", "a.glb", "--depth", 1, status=2)


TEXT_MODELS = {
    "text.ply": "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 2\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0",
    "text.stl": "solid a\n"
    + "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n" * 2
    + "endsolid",
}


@needs_assimp
@pytest.mark.parametrize("name", [*TEXT_MODELS, "a.ply", "a.stl", "a.glb"])
def test_a_cut_model_is_refused(name: str) -> None:
    if name in TEXT_MODELS:
        Path(name).write_text(TEXT_MODELS[name])
    else:
        run("mesh", height_map(), "-o", name, "--grid", 1)
    assert report("mesh", name, "-o", "whole.obj")["triangles"] == 2
    whole = Path(name).read_bytes()
    for length in range(len(whole) - 1, 0, -len(whole) // 12):
        Path(name).write_bytes(whole[:length])
        assert name in refusal("mesh", name, "-o", "cut.obj")


def test_missing_heights_make_no_cliff() -> None:
    heights = hills(16, 16, depth=np.float32) * 10 + 2000
    heights[:, 5:8] = np.nan
    up = as_glb(write("holed.exr", heights), "--size", "128m")["POSITION"][:, 1]
    assert 1999.99 < up.min() and up.max() < 2010.01


@needs_corpus
@pytest.mark.parametrize("path", corpus_files("meshes/*.???", "meshes/*/*.gltf"), ids=lambda path: path.name)
@needs_assimp
def test_real_models(path: Path) -> None:
    model = as_glb(path)
    assert np.allclose(np.linalg.norm(model["NORMAL"], axis=-1), 1, atol=1e-5)
    if path.name.startswith(("spot", "NormalTangent")):
        assert_mikktspace(as_glb(path, "--crease", 180))
