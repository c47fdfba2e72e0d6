"""Times whole commands and library calls against D, libpng's one-thread decode of the same height map."""
import argparse
import json
import shlex
import statistics
import subprocess
from pathlib import Path

import inputs
import wide
from timing import Case, alternate, draw_chart, print_table


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.program = options.build / "normbake"
        self.calls = options.build / "tests" / "bench_calls"
        self.folder = options.build / "bench"
        self.folder.mkdir(exist_ok=True)
        self.mosaic = inputs.mosaic(self.folder)

    def bake(self, name: str, source: Path, output: str, *options: object) -> Case:
        path = self.folder / output
        return Case(
            name,
            [self.program, source, "-o", path, "-s", 16, "-j", self.options.threads, "-q", *options],
            path,
        )

    def call(self, name: str, *arguments: object) -> Case:
        return Case(name, [self.calls, *arguments], times_itself=True)

    def peers(self) -> list[Case]:
        cases = []
        for index, (name, line) in enumerate(self.options.peer):
            output = self.folder / f"peer{index}{'.png' if '{png}' in line else '.dds'}"
            command = [word.format(input=self.mosaic, dds=output, png=output) for word in shlex.split(line)]
            cases.append(
                Case(name, command, output, times_itself="{dds}" not in line and "{png}" not in line)
            )
        return cases

    def measure(self, cases: list[Case]) -> None:
        unit = self.call(f"D: libpng decodes {self.mosaic.name}", "decode", self.mosaic)
        alternate([unit, *cases], self.options.rounds)
        print_table([unit, *cases], unit)

    def headline(self) -> None:
        cases = [
            self.bake("To BC5 DDS with mips: normbake", self.mosaic, "out.dds", "-f", "bc5"),
            self.bake("To RGBA8 DDS with mips: normbake", self.mosaic, "out.dds"),
            self.bake("To PNG: normbake", self.mosaic, "out.png"),
            self.call(
                "In memory, RGBA8 with mips: normbake",
                "image",
                self.mosaic,
                "rgba8",
                self.options.threads,
                "normal",
            ),
            *self.peers(),
        ]
        self.measure(cases)
        if self.options.chart:
            draw_chart(cases, self.options.chart)
        png = self.folder / "out.png"
        size, libpng_size = png.stat().st_size, int(subprocess.check_output([self.calls, "encode", png]))
        print(f"The PNG is {size / 1e6:.1f} MB, {size / libpng_size:.3f} times libpng's.\n")

    def bc5(self) -> None:
        """Error on each of the mosaic's maps, and speed on one thread, normals and mips included."""
        for effort in ["fast", "normal", "best"]:
            errors = []
            for tile in inputs.tile_files(self.folder):
                command = self.bake(
                    "",
                    tile,
                    "out.dds",
                    "-f",
                    "bc5",
                    "--edge",
                    "wrap",
                    "--effort",
                    effort,
                    "--measure",
                    "--json",
                ).command
                errors.append(json.loads(subprocess.check_output(list(map(str, command))))["mean_error"])
            speed = self.call("", "image", self.mosaic, "bc5", 1, effort)
            alternate([speed], 2)
            print(
                f"BC5 {effort:7}",
                *(f"{error:.3f}" for error in errors),
                f"geometric mean {statistics.geometric_mean(errors):.3f} degrees,",
                f"{4096 * 4096 * 4 / 3 / speed.best / 1e3:.0f} million texels a second",
            )

    def readers(self) -> None:
        """Each format to BC5, beside its own library's bare decode."""
        cases = []
        for path in inputs.in_other_formats(self.mosaic):
            cases.append(self.bake(f"{path.name} to BC5", path, "out.dds", "-f", "bc5"))
            if path.suffix in [".tif", ".exr", ".jpg", ".tga", ".bmp", ".hdr"]:
                cases.append(self.call("    bare decode", "decode", path))
        self.measure(cases)

    def filters(self) -> None:
        coarse = inputs.in_eight_bits(self.mosaic)
        self.measure(
            [
                self.bake(f"8-bit to BC5 {options}", coarse, "out.dds", "-f", "bc5", *options.split())
                for options in [
                    "",
                    "--deterrace",
                    "--blur 2",
                    "--blur 100",
                    "--detail 2,1,0,2",
                    "--nodata 100",
                    "--nodata 100 --pad 8",
                ]
            ]
        )

    def huge(self) -> None:
        self.measure(
            [
                self.bake(f"{name} to BC5", path, "out.dds", "-f", "bc5")
                for name, path in [
                    ("4K", inputs.repeated(self.mosaic, 1)),
                    ("16K", inputs.repeated(self.mosaic, 4)),
                ]
            ]
        )

    def batches(self) -> None:
        maps = inputs.library(self.mosaic)
        decode = self.call("libpng decodes the 200, one thread", "decode", *sorted(maps.glob("*.png")))
        again = self.bake("    again, all current", maps, "library/", "-f", "bc5")
        again.output = None
        cases = [
            decode,
            self.bake("200 1K maps to BC5, one thread", maps, "library/", "-f", "bc5", "-j", 1),
            self.bake("200 1K maps to BC5", maps, "library/", "-f", "bc5"),
            again,
        ]
        small = inputs.corner(self.mosaic, 256)
        cases.append(self.bake("one 256x256 map to PNG", small, "out.png"))
        cases += [
            self.bake(f"{count} 32x32 maps", inputs.many(self.mosaic, count), "many/")
            for count in [2000, 20000]
        ]
        self.measure(cases)

    def workflow(self) -> None:
        normal = self.folder / "normal.png"
        subprocess.run([self.program, self.mosaic, "-s", "16", "-q", "-o", normal], check=True)
        subprocess.run(["convert", normal, normal], check=True)
        cases = [
            self.bake(
                f"to BC5 {options}", self.mosaic, "out.dds", "-f", "bc5", *options.format(self.folder).split()
            )
            for options in [
                "",
                "--ao {}/ao.dds",
                "--curvature {}/c.dds",
                "--roughness 0.3 --roughness-out {}/r.dds",
            ]
        ]
        cases.append(self.call("libpng decodes the RGB8 normal map", "decode", normal))
        for name, output, options in [
            ("convert", "out.dds", "-f bc5"),
            ("convert", "out.dds", "-f bc5 --y up"),
            ("height", "out.png", ""),
        ]:
            command = [
                self.program,
                name,
                normal,
                "-o",
                self.folder / output,
                "-q",
                "-j",
                self.options.threads,
                *options.split(),
            ]
            cases.append(Case(f"{name} {options}", command, self.folder / output))
        self.measure(cases)

    def previews(self) -> None:
        cases = []
        for output, options in [
            ("png", ""),
            ("png", "--mode displace"),
            ("png", "--sheet"),
            ("html", ""),
            ("glb", ""),
        ]:
            case = self.bake(
                f"2K map to {output} {options}",
                inputs.corner(self.mosaic, 2048),
                f"seen.{output}",
                *options.split(),
            )
            case.command = [self.program, "mesh" if output == "glb" else "preview", *case.command[1:]]
            cases.append(case)
        for cells, way in [(1000, "assimp"), (1000, "180"), (1000, "60"), (500, "180"), (2000, "180")]:
            command = [
                self.calls.with_name("bench_vertex_normals"),
                inputs.terrain_model(self.mosaic, cells),
                way,
            ]
            cases.append(Case(f"normals of {2 * cells**2} triangles, {way}", command, times_itself=True))
        self.measure(cases)

    def wide(self) -> None:
        wide.print_rows(
            self.program.resolve(), self.folder, self.options.threads, self.options.rows, self.options.largest
        )


def main() -> None:
    suites = {
        "headline": Bench.headline,
        "bc5": Bench.bc5,
        "readers": Bench.readers,
        "filters": Bench.filters,
        "workflow": Bench.workflow,
        "previews": Bench.previews,
        "huge": Bench.huge,
        "wide": Bench.wide,
        "batches": Bench.batches,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--suite", choices=suites, action="append", help="what to time; headline if not given"
    )
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--chart", type=Path, help='an SVG of the headline; name each peer "JOB: PROGRAM"')
    parser.add_argument("--rows", default="", help="a pattern that picks rows of the wide suite")
    parser.add_argument("--largest", type=int, default=16384, help="its largest side")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=9, help="the best of this many runs counts")
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help="another program, with {input} and {dds} or {png}; with neither it prints its own ms",
    )
    options = parser.parse_args()
    bench = Bench(options)
    for suite in options.suite or ["headline"]:
        suites[suite](bench)


if __name__ == "__main__":
    main()
