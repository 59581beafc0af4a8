"""The TSV files that `compare` writes and `chart` reads."""

import csv
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Result(NamedTuple):
    """One workload on the fastest peer and on Inga. A void run has a ratio of 0."""

    suite: str
    workload: str
    family: str
    threads: int
    peer: str
    peer_ms: float
    inga_ms: float
    ratio: float


def geomean(values: Iterable[float]) -> float:
    numbers = list(values)
    return statistics.geometric_mean(numbers) if all(numbers) else 0.0


def write(path: Path, results: list[Result]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(Result._fields)
        for result in results:
            writer.writerow(f"{v:.3f}" if isinstance(v, float) else v for v in result)


def read(path: Path) -> list[Result]:
    rows = csv.DictReader(path.read_text().splitlines(), delimiter="\t")
    kinds = Result.__annotations__.items()
    return [Result(*(kind(row[name]) for name, kind in kinds)) for row in rows]
