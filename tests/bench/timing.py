"""Timing programs in turn, so that a noisy machine treats them all alike."""
import os
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from html import escape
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


def draw_chart(cases: Sequence[Case], path: Path) -> None:
    """Cases named "JOB: PROGRAM", as bars. Each job has a scale of its own."""
    shapes, y = [], 8
    for job in dict.fromkeys(case.name.split(": ")[0] for case in cases):
        rivals = [case for case in cases if case.name.startswith(job + ": ")]
        shapes.append(f'<text x="12" y="{y + 18}" font-weight="bold">{escape(job)}</text>')
        for case in rivals:
            y += 24
            length = 480 * case.best / max(rival.best for rival in rivals)
            colour = "#2563eb" if case is rivals[0] else "#9ca3af"
            times = "" if case is rivals[0] else f", {case.best / rivals[0].best:.1f}x"
            shapes.append(f'<text x="12" y="{y + 16}">{escape(case.name.split(": ")[1])}</text>')
            shapes.append(f'<rect x="110" y="{y + 2}" width="{length:.0f}" height="18" fill="{colour}"/>')
            shapes.append(f'<text x="{116 + length:.0f}" y="{y + 16}">{case.best:.0f} ms{times}</text>')
        y += 34
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y}" font-family="sans-serif" font-size="14">'
    path.write_text("\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"]))
