"""Help, and command lines that are wrong."""
import pytest

from support import files, hills, refusal, run, write_png


@pytest.mark.parametrize("command", "bake convert height check preview mesh build texconv".split())
def test_help_fits_one_screen(command: str) -> None:
    lines = run(command, "--help").stdout.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80 and lines[0].startswith("usage: normbake")


def test_full_help_and_version() -> None:
    assert "--max-texels" in run("bake", "--help-all").stdout
    assert run("--version").stdout.startswith("normbake 0.")


@pytest.mark.parametrize(
    "options, named",
    [
        ("--nonsense", "--nonsense"),
        ("-Z", "-Z"),
        ("--strength", "--strength"),
        ("--invert=2", "--invert"),
        ("-s nan", "--strength"),
        ("-s 1e30", "--strength"),
        ("-s 2,5", "--strength"),
        ("--depth 3kg", "--depth"),
        ("--size 0mx0m --depth 1m", "--size"),
        ("--size 2", "--size"),
        ("--depth 1cm", "--size"),
        ("-s 1 --depth 1%", "--depth"),
        ("-s 1 --size 1m", "--size"),
        ("--y left", "down, up"),
        ("--edge wrap,x", "--edge"),
        ("--mips 0", "--mips"),
        ("-j 0", "--threads"),
        ("-f dxt9", "rgba16f"),
        ("-f rgba32f -o b.png", "rgb16"),
        ("-f rgb8 --alpha height", "--alpha"),
        ("-o a.gif", "a.gif"),
        ("-o - --json", "--json"),
        ("-f bc5 --dither", "--dither"),
        ("--zstd -o b.dds", "--zstd"),
        ("-f bc3n --alpha height", "--alpha"),
        ("-f astc4x4 -o b.dds", "astc4x4"),
        ("-f bc4", "companion"),
        ("--roughness 0.5", "--roughness-out"),
        ("--roughness 2 --roughness-out r.png", "--roughness"),
        ("--roughness 1 --roughness-out b.png -o b.png", "two maps"),
        ("--resize 0x0", "--resize"),
        ("--resize 0%", "--resize"),
        ("--preset quake", "godot"),
    ],
)
def test_wrong_usage_names_the_option(options: str, named: str) -> None:
    assert named in refusal(write_png("a.png", hills(8, 8)), *options.split(), status=2)
    assert files() == ["a.png"]


def test_no_file() -> None:
    assert "usage" in refusal(status=2)


def test_quiet_says_nothing() -> None:
    result = run("bake", "-q", write_png("a.png", hills(8, 8)))
    assert result.stdout == result.stderr == "" and files() == ["a.png", "a_normal.png"]


def test_an_empty_list_says_so() -> None:
    assert "nothing to work on" in run("@-", input="").stderr
