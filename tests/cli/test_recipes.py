"""normbake build."""
import json
from pathlib import Path

import pytest

from support import files, height_map, refusal, run

RECIPE = """# Every section starts from these.
format = bc5
depth = 2%
output = baked/

[maps/*_height.png]
y = up

[maps/rock_height.png]   ; takes the place of the line above
strength = 9
invert

[tiles/t{x}_{y}.png]
output = "far #1/"
max-texels = 99999
"""


def results(*arguments: object) -> dict[str, tuple[object, ...]]:
    lines = map(json.loads, run("build", *arguments, "--json").stdout.splitlines())
    return {
        line["output"]: (line["format"], line["y"], line["strength"][0], line["status"]) for line in lines
    }


def project(text: bytes = RECIPE.encode()) -> None:
    for name in ["maps/rock_height.png", "maps/sand_height.png", "tiles/t0_0.png", "tiles/t1_0.png"]:
        height_map("game/" + name)
    Path("game/normbake.ini").write_bytes(text)


@pytest.mark.parametrize(
    "text",
    [
        RECIPE.encode(),
        RECIPE.replace("\n", "\r\n").encode("utf-8-sig"),
        RECIPE.encode("utf-16"),
        RECIPE.replace(" = ", "=")
        .replace("format", "FORMAT")
        .replace("bc5", "BC5")
        .replace("invert", "Invert = Yes")
        .encode(),
        RECIPE.replace("\n", " \t\n  ")
        .replace("maps/", "maps\\")
        .replace("max-texels", "--max_texels")
        .replace("2%", "2 %")
        .encode(),
    ],
)
def test_a_recipe_as_people_save_it(text: bytes) -> None:
    project(text)
    assert results("game/normbake.ini") == {
        "game/baked/sand_normal.dds": ("bc5", "up", 1.28, "written"),
        "game/baked/rock_normal.dds": ("bc5", "down", 9, "written"),
        "game/far #1/t0_normal_0.dds": ("bc5", "down", 1.28, "written"),
        "game/far #1/t1_normal_0.dds": ("bc5", "down", 1.28, "written"),
    }
    run("game/maps/rock_height.png", "-f", "bc5", "-s", 9, "--invert", "-o", "a.dds")
    assert Path("a.dds").read_bytes() == Path("game/baked/rock_normal.dds").read_bytes()


def test_the_default_recipe_skips_and_yields_to_the_command_line(monkeypatch: pytest.MonkeyPatch) -> None:
    project()
    results("game")
    monkeypatch.chdir("game")
    assert {result[3] for result in results("--depfile", "x.d").values()} == {"current"}
    assert "baked/sand_normal.dds: normbake.ini maps/sand_height.png\n" in Path("x.d").read_text()
    assert set(results("--depth", "50%", "--y", "up").values()) == {("bc5", "up", 32, "written")}


@pytest.mark.parametrize(
    "line, named",
    [
        ("colour = red", "6: there is no option 'colour'"),
        ("depth = 2,5%", "6: --depth"),
        ("depth", "6: depth needs a value"),
        ("invert = perhaps", "6: --invert"),
        ("[maps", "6: a section"),
        ("watch = yes", "6: watch does not go"),
        ("[maps]\ntype = png", "6: a .png file cannot hold bc5"),
    ],
)
def test_errors_give_the_line(line: str, named: str) -> None:
    project(RECIPE.replace("[maps/*_height.png]", line).encode())
    assert "game/normbake.ini:" + named in refusal("build", "game", status=2) and len(files()) == 5


def test_what_is_missing_is_named() -> None:
    assert "normbake.ini: cannot read it" in refusal("build")
    project(b"[gone/*.png]\n[maps]\n")
    assert "gone/*.png" in refusal("build", "game") and len(files("game/maps")) == 4
