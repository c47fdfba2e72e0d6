"""Runs libFuzzer on each parser, one a core. What it learns and finds stays in BUILD/fuzz."""
import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from small_files import PARSERS, seeds

# TIFF and EXR are parsed by their own libraries.
OUR_PARSERS = [parser for parser in PARSERS if parser not in ["a.tif", "a.exr", "a.ppm", "a.pfm"]]


def plant(parser: str) -> None:
    Path(parser).mkdir(exist_ok=True)
    for kin in ["a.pgm", "a.ppm", "a.pfm"] if parser == "a.pgm" else [parser]:
        for path in seeds(kin):
            shutil.move(path, Path(parser) / path.name)


def fuzz(parser: str, seconds: int) -> bool:
    limits = [f"-max_total_time={seconds}", "-max_len=4096", "-timeout=20", f"-artifact_prefix={parser}-"]
    with open(f"{parser}.log", "w") as log:
        result = subprocess.run(
            ["../fuzzer", *limits, parser], stderr=log, env={**os.environ, "NORMBAKE_PARSER": parser}
        )
    summary = re.findall(r"^(?:Done|SUMMARY).*", Path(log.name).read_text(errors="replace"), re.M)
    print(f"{parser}:", *summary, flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--seconds", type=int, default=600, help="for each parser")
    parser.add_argument("--parser", choices=PARSERS, action="append")
    options = parser.parse_args()
    (options.build / "fuzz").mkdir(exist_ok=True)
    os.chdir(options.build / "fuzz")
    chosen = options.parser or OUR_PARSERS
    for name in chosen:
        plant(name)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(not all(list(pool.map(lambda name: fuzz(name, options.seconds), chosen))))


if __name__ == "__main__":
    main()
