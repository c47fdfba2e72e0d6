"""The packages, and the ways to use them from outside the checkout."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import PROGRAM, SOURCE, files, needs_plain_build, read

pytestmark = needs_plain_build
EXAMPLES = re.findall(r"```c\n(.*?)```", (SOURCE / "docs/library.md").read_text(), re.S)


def shell(command: str) -> str:
    result = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("packages")
    shell(
        f"cd '{folder}' && cpack --config '{Path(PROGRAM).parent}/CPackConfig.cmake' -B . && dpkg-deb -x *.deb root"
    )
    return folder / "root/usr"


@pytest.fixture(autouse=True)
def prefix(unpacked: Path, in_empty_folder: None, monkeypatch: pytest.MonkeyPatch) -> Path:
    library = next(unpacked.rglob("libnormbake.so")).parent
    for name, value in {
        "PATH": f"{unpacked}/bin:{os.environ['PATH']}",
        "CMAKE_PREFIX_PATH": unpacked,
        "PKG_CONFIG_PATH": library / "pkgconfig",
        "LD_LIBRARY_PATH": library,
        "MAKEFLAGS": "",
    }.items():
        monkeypatch.setenv(name, str(value))
    shutil.copytree(SOURCE / "images", "images")
    shutil.copytree(SOURCE / "examples", "examples")
    Path("main.c").write_text(EXAMPLES[0])
    return unpacked


def test_the_main_job_runs_from_the_deb(prefix: Path) -> None:
    shell("normbake images/bricks_height.png -f bc5")
    assert read("images/bricks_normal.dds", 9).shape[:2] == (1, 1)
    assert "libisal" in shell(f"dpkg-deb -f '{prefix}'/../../*.deb Depends") and "bin/normbake" in shell(
        f"tar tf '{prefix}'/../../*.tar.gz"
    )


def test_the_libraries_export_only_our_names(prefix: Path) -> None:
    shared, static = (next(prefix.rglob(name)) for name in ["libnormbake.so", "libnormbake.a"])
    declared = set(
        re.findall(
            r"NB_API [^(;]*?(nb_\w+)\(",
            "".join(path.read_text() for path in prefix.glob("include/normbake/*")),
        )
    )
    assert set(re.findall(r" [A-Z] (\S+)", shell(f"nm -D --defined-only '{shared}'"))) == declared
    # Weak symbols, which are C++ templates, cannot clash.
    assert all(
        name.startswith("nb_")
        for name in re.findall(r" [A-UX-Z] (\S+)", shell(f"nm -g --defined-only '{static}'"))
    )


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
@pytest.mark.parametrize("compiler", ["cc -std=c11", "c++ -x c++"])
def test_the_manuals_programs_link_through_pkg_config(compiler: str, example: str) -> None:
    Path("main.c").write_text(example)
    shell(
        f"{compiler} -Wall -Wextra -Wpedantic -Werror main.c $(pkg-config --cflags --libs normbake) && ./a.out"
    )


def test_static_linking_through_pkg_config() -> None:
    shell(
        "cc main.c $(pkg-config --static --cflags --libs normbake | sed s/-lnormbake/-l:libnormbake.a/) && ./a.out"
    )
    assert "normbake" not in shell("ldd a.out | cut -d= -f1")


def build_with(lines: str, target: str, flags: str = "") -> None:
    Path("CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\n{lines}\nadd_executable(user main.c)\n"
        f"target_link_libraries(user PRIVATE normbake::{target})\n"
    )
    shell(f"cmake -S . -B build -G Ninja {flags} && cmake --build build && build/user")
    assert read("bricks.dds").shape == (512, 512, 4)


@pytest.mark.parametrize(
    "languages, components, target", [("C", "", "normbake"), ("C CXX", "static", "static")]
)
def test_find_package(languages: str, components: str, target: str) -> None:
    build_with(f"project(user {languages})\nfind_package(normbake REQUIRED {components})", target)


def test_fetch_content_without_the_heavy_libraries() -> None:
    for name in ["cmake", "include", "src"]:
        shutil.copytree(SOURCE / name, f"origin/{name}")
    shutil.copy(SOURCE / "CMakeLists.txt", "origin")
    shell(
        "cd origin && git init -qb main && git add . && "
        "git -c user.name=test -c user.email=test@localhost commit -qm Copy"
    )
    build_with(
        f"""project(user C)
        include(FetchContent)
        FetchContent_Declare(normbake GIT_REPOSITORY file://{Path.cwd()}/origin GIT_TAG main)
        FetchContent_MakeAvailable(normbake)
        normbake_add_textures(normals SOURCES images/stones_height.png)""",
        "normbake",
        " ".join(
            f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ["TIFF", "OpenEXR", "astcenc", "assimp"]
        ),
    )
    lean = "build/_deps/normbake-build/normbake"
    assert "built without it" in shell(f"! {lean} build/stones_normal.png -f astc4x4")
    for kind, library in [("tif", "libtiff"), ("exr", "OpenEXR")]:
        assert library in shell(f"{lean} images/stones_height.png -o a.{kind} && ! {lean} a.{kind}")


@pytest.mark.parametrize(
    "prepare, build, settled",
    [
        ("cmake -S examples/cmake -B build -G Ninja", "ninja -C build", "no work to do"),
        ("true", "make -C examples/make", "Nothing to be done"),
    ],
)
def test_builds_settle(prepare: str, build: str, settled: str) -> None:
    shell(prepare)
    for _ in range(2):
        assert "stones_normal.dds" in shell(build) and settled in shell(build)
        shell("sleep 0.02; touch images/stones_height.png")


def test_gnu_parallel() -> None:
    shell("HOME=. examples/parallel/bake-in-shards images 'baked maps'")
    assert files("baked maps") == ["bricks_normal.dds", "stones_normal.dds", "terrain_normal.dds"]


def test_the_man_page_and_completions(prefix: Path) -> None:
    assert "deterrace" in (prefix / "share/man/man1/normbake.1").read_text()
    assert (
        shell(
            f"""bash -c '. {prefix}/share/bash-completion/completions/normbake
        COMP_WORDS=(normbake --format bc5); COMP_CWORD=2; _normbake; echo ${{COMPREPLY[@]}}'"""
        )
        == "bc5 bc5s\n"
    )
