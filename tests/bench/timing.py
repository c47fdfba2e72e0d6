"""Timing programs in turn, so that a noisy machine treats them all alike."""
import os
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional, Sequence


@dataclass
class Case:
    name: str
    command: Sequence[object]
    output: Optional[Path] = None  # Removed before each run.
    times_itself: bool = False  # It prints its own milliseconds.
    times: list[float] = field(default_factory=list)
    megabytes: float = 0

    @property
    def best(self) -> float:
        return min(self.times)

    def run(self) -> None:
        if self.output and self.output.is_dir():
            shutil.rmtree(self.output)
        elif self.output:
            self.output.unlink(missing_ok=True)
        start = time.perf_counter()
        printed = subprocess.run(list(map(str, self.command)), stdout=subprocess.PIPE, check=True).stdout
        self.times.append(float(printed) if self.times_itself else (time.perf_counter() - start) * 1e3)

    def weigh(self) -> None:
        """A child of Python would count Python's memory, so GNU time asks instead."""
        if self.output and self.output.is_file():
            self.output.unlink()
        said = subprocess.run(["time", "-f", "%M", *map(str, self.command)], capture_output=True, check=True)
        self.megabytes = int(said.stderr.split()[-1]) * 1024 / 1e6


def alternate(cases: Sequence[Case], rounds: int) -> None:
    os.sync()
    for _ in range(rounds):
        for case in cases:
            case.run()
    for case in cases:
        if not case.times_itself:
            case.weigh()


def print_table(cases: Sequence[Case], unit: Case) -> None:
    print(f"{'':44}{'ms':>9}{'in D':>8}{'peak MB':>9}")
    for case in cases:
        memory = f"{case.megabytes:9.0f}" if case.megabytes else ""
        print(f"{case.name:44}{case.best:9.1f}{case.best / unit.best:8.3f}{memory}")
    print()
