"""Times commands, and prints Markdown tables."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    cpu: float  # user + system, in seconds
    wall: float
    memory: float  # the peak, in MB
    output: str

    def format_cells(self) -> list[str]:
        return [f"{self.cpu:.2f}", f"{self.wall:.2f}", f"{self.memory:,.0f}"]


COLUMNS = ["CPU s", "wall s", "peak MB"]
ROUND_COUNT = int(os.environ.get("ROUNDS", "3"))
Rows = Iterator[list[str]]  # a table's header, and then its rows


def time_command(*command: object, keep_output: bool = False) -> Timing:
    """GNU time starts the command, since a child of this process would report this one's memory as its peak."""
    with tempfile.NamedTemporaryFile() as report:
        process = subprocess.run(
            ["time", "--format=%U %S %e %M", f"--output={report.name}", *map(str, command)],
            stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        if process.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{process.stderr}")
        user, system, wall, kilobytes = map(float, Path(report.name).read_text().split())
    return Timing(user + system, wall, kilobytes * 1024 / 1e6, process.stdout)


def measure_alternately(*measures: Callable[[], Timing]) -> list[list[Timing]]:
    """Returns ROUND_COUNT timings of each measure. They run in turn, so that a change in the machine's speed affects all."""
    rounds = [[measure() for measure in measures] for _ in range(ROUND_COUNT)]
    return [list(timings) for timings in zip(*rounds, strict=True)]


def measure_median(measure: Callable[[], Timing]) -> Timing:
    """Returns the median of ROUND_COUNT runs by CPU time."""
    return sorted(measure_alternately(measure)[0], key=lambda timing: timing.cpu)[(ROUND_COUNT - 1) // 2]


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    print("\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
