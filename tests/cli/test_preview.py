"""normbake preview, as a picture and as a page."""
import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from support import (
    Array,
    files,
    height_map,
    hills,
    needs_assimp,
    needs_posix,
    node,
    read,
    refusal,
    run,
    write_png,
)

HEAD_ON = ["--turn", "0,0", "--picture", "256x256"]


def preview(source: object, *options: object) -> Array:
    run("preview", source, "-o", "seen.png", "--picture", "128x128", *options)
    return read("seen.png").astype(float)


def waves() -> object:
    y, x = np.mgrid[:128, :128] * (2 * np.pi / 128)
    heights = np.sin(3 * x + y) + np.cos(2 * y) * np.sin(2 * x + 1)
    return write_png("waves.png", ((heights + 2) * 16000).astype(np.uint16))


def write_grid(name: str, u_sign: int, v_sign: int) -> str:
    """A square of 128 by 128 cells that faces +Z."""
    places = [(x / 128, y / 128) for y in range(129) for x in range(129)]
    lines = [f"v {x} {y} 0\nvt {u_sign * x} {v_sign * y}" for x, y in places]
    for first in (y * 129 + x + 1 for y in range(128) for x in range(128)):
        lines.append("f " + " ".join(f"{first + step}/{first + step}" for step in [0, 1, 130, 129]))
    Path(name).write_text("\n".join(lines))
    return name


@pytest.mark.parametrize("y", ["down", "up"])
@pytest.mark.parametrize(
    "signs", [None, *(pytest.param(mirror, marks=needs_assimp) for mirror in [(-1, 1), (1, -1)])], ids=str
)
def test_bumps_shade_as_geometry_does(y: str, signs: tuple[int, int]) -> None:
    options = [
        *HEAD_ON,
        "--shape",
        write_grid("grid.obj", *signs) if signs else "plane",
        "--y",
        y,
        "--depth",
        "7%",
    ]
    bumped, real, flat = (
        preview(waves(), *options, "--mode", mode)[24:-24, 24:-24] for mode in ["normal", "displace", "none"]
    )
    assert np.abs(bumped - real).mean() < 1.5 and np.abs(flat - real).mean() > 10


def test_a_slope_that_faces_the_light_is_brighter() -> None:
    y, x = np.meshgrid(*[np.linspace(-1, 1, 64)] * 2)
    write_png("hill.png", (np.exp(-5 * (x * x + y * y)) * 65535).astype(np.uint16))
    for mode in ["normal", "dot3", "emboss", "parallax", "displace"]:
        options = ["hill.png", "--shape", "plane", *HEAD_ON, "--depth", "20%", "--mode", mode, "--light"]
        from_top, from_right = preview(*options, "0,30"), preview(*options, "90,30")
        assert from_top[96, 128, 0] > from_top[160, 128, 0] + 40
        assert from_right[128, 160, 0] > from_right[128, 96, 0] + 40


def test_dot3_is_the_fixed_function_product() -> None:
    texel, colour = np.array([204, 128, 230]), np.array([200, 100, 50])
    write_png("n.png", np.full((8, 8, 3), texel, np.uint8))
    write_png("c.png", np.full((8, 8, 3), colour, np.uint8))
    options = "--normal --from-y up --mode dot3 --shape plane --color c.png --light 90,30".split()
    light = np.round(127 * np.array([np.cos(np.pi / 6), 0, 0.5]) + 128)
    expected = (light / 127.5 - 1) @ (texel / 127.5 - 1) * colour
    assert np.abs(preview("n.png", *options, *HEAD_ON)[128, 128] - expected).max() <= 1.5


@pytest.mark.parametrize(
    "output, options", [("n.png", "--y up"), ("n.dds", "-f bc5"), ("n.ktx2", "-f astc4x4")]
)
def test_a_baked_map_looks_like_its_heights(output: str, options: str) -> None:
    run(waves(), "-o", output, "--depth", "3%", *options.split())
    expected = preview("waves.png", "--depth", "3%")
    assert "is for heights" in refusal("preview", output, "-o", "a.png", "-s", 2, status=2)
    assert np.abs(preview(output) - expected).mean() < 0.5
    assert (
        np.abs(
            preview(output, "--normal", "--mode", "displace")
            - preview("waves.png", "--depth", "3%", "--mode", "displace")
        ).mean()
        < 1
    )


def test_every_option_changes_the_picture_and_threads_do_not() -> None:
    choices = ["", "--wireframe", "--show-normals", "--grid 3", "--turn 90,0", "--sheet"]
    choices += [f"--shape {shape}" for shape in ["plane", "cube", "cylinder"]]
    choices += ["--shading flat", "--shading gouraud", "--filter nearest", "--filter bilinear"]
    pictures = [preview(height_map(), *choice.split()).tobytes() for choice in choices]
    assert len(set(pictures)) == len(choices) and preview("rock.png", "-j", 1).tobytes() == pictures[0]


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (301, 1)])
def test_any_size_of_map(size: tuple[int, int]) -> None:
    write_png("a.png", hills(301, 301)[: size[0], : size[1]])
    assert preview("a.png", "--sheet").shape == (128, 192, 3)


def test_refusals_lose_nothing() -> None:
    before = Path(height_map()).read_bytes()
    assert "input" in refusal("preview", "rock.png", "-o", "rock.png")
    assert "cylinder" in refusal("preview", "rock.png", "-o", "a.png", "--shape", "teapot", status=2)
    for options in [
        "-o a.gif",
        "--light 0,100",
        "--picture 9000x9",
        "--grid 5000",
        "--crease -1",
        "--turn nan,0",
    ]:
        assert options.split()[options[1] == "o"] in refusal(
            "preview", "rock.png", "-o", "a.png", *options.split(), status=2
        )
    assert files() == ["rock.png"] and Path("rock.png").read_bytes() == before


BROWSE = """import { chromium } from 'playwright-core';
const browser = await chromium.launch({ executablePath: process.argv[1], args: [
    '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
const page = await browser.newPage({ viewport: { width: 800, height: 500 }, offline: true });
const seen = { errors: [], requests: [], pictures: [] };
page.on('console', (message) => message.type() === 'error' && seen.errors.push(message.text()));
page.on('pageerror', (error) => seen.errors.push(error.message));
page.on('request', (request) => seen.requests.push(request.url()));
await page.goto(process.argv[2]);
await page.waitForFunction(() => document.getElementById('command').textContent);
const drag = async () => {
    await page.mouse.move(200, 200); await page.mouse.down(); await page.mouse.move(320, 260); await page.mouse.up();
};
for (const act of [() => {}, drag, () => page.fill('#strength', '4'), () => page.check('#flip'),
    () => page.fill('#round', '100'), () => page.fill('#up', '70'), () => page.fill('#level', '3'),
    () => page.selectOption('#shape', { label: 'cube' }), () => page.keyboard.down('Shift').then(drag)]) {
    await act();
    seen.pictures.push((await page.locator('#view').screenshot()).toString('base64'));
}
seen.name = await page.textContent('#name');
seen.command = await page.textContent('#command');
await browser.close();
console.log(JSON.stringify(seen));"""


@needs_posix
def test_the_page_in_a_browser() -> None:
    name = height_map("<img src=x onerror=alert(1)> it's $(é) <!--.png")
    run("preview", name, "-o", "page.html", "--kernel", "sobel", "-s", 3)
    address = Path("page.html").resolve().as_uri()
    seen = json.loads(node(BROWSE, shutil.which("chromium") or shutil.which("chromium-browser"), address))
    assert seen["errors"] == [] and seen["requests"] == [address] and seen["name"] == name
    assert len(set(seen["pictures"])) == len(seen["pictures"])
    assert shlex.split(seen["command"]) == [
        "normbake",
        "bake",
        name,
        *"--kernel sobel --strength 12 --y up".split(),
    ]
