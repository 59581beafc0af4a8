"""The workloads of a manifest, and how one of them is run."""

import argparse
import csv
import json
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from host import HERE, pin
from inputs import input_file

FAMILIES = {".comp": "comp", ".spv": "comp", ".frag": "frag", ".sksl": "sksl"}
OUTPUTS = ("out", "out2", "out3")
TIMEOUT_SECONDS = 120


class RunError(Exception):
    """A command failed, or gave no times or no output."""


@dataclass(frozen=True)
class Times:
    """What a command prints after --repeat. Only the Vulkan peers have a front end to report."""

    compile_ms: float
    first_ms: float
    median_ms: float
    min_ms: float
    front_end_ms: float

    @classmethod
    def parse(cls, stdout: str) -> "Times":
        report = {"front_end_ms": 0, **json.loads((stdout.splitlines() or ["{}"])[-1])}
        times = cls(*(float(report[key]) for key in cls.__annotations__))
        if not 0 < times.min_ms <= times.median_ms:
            raise ValueError(f"impossible times {report}")
        return times

    def latency_ms(self) -> float:
        """Source to first result, less one ordinary run: this counts lazy compilation too."""
        return self.compile_ms + max(self.first_ms - self.median_ms, 0)


@dataclass(frozen=True)
class Runner:
    """A command that takes `run` and `render`, with one choice of settings."""

    name: str
    command: list[str]
    settings: dict[str, str]
    flags: tuple[str, ...] = ()

    def label(self) -> str:
        return self.settings.get("PEER_WIDTH", "") + "-O" * (self.settings.get("PEER_OPT") == "1")


def peers(family: str, widths: tuple[str, ...] = ("256", "512")) -> list[Runner]:
    """Every setting worth trying, of every peer. The first gives the reference output."""
    choices: list[tuple[str, dict[str, str]]] = [("skia", {})]
    if family != "sksl":
        choices = [("lavapipe", {"PEER_WIDTH": w, "PEER_OPT": o}) for w in widths for o in "01"]
        choices += [("swiftshader", {"PEER_OPT": o}) for o in "01"]
    return [Runner(name, [str(HERE / "peer"), name], settings) for name, settings in choices]


@dataclass(frozen=True)
class Workload:
    name: str
    shader: Path
    args: list[str]
    recipes: list[str]
    tolerance: str
    without: str | None = None

    @property
    def family(self) -> str:
        return FAMILIES[self.shader.suffix]

    def run(self, runner: Runner, threads: int, repeat: int) -> tuple[Times, bytes]:
        """Runs in a new process, and gives its times and all its outputs."""
        verb, suffix = ("run", ".bin") if self.family == "comp" else ("render", ".rgba")
        inputs = {recipe.partition("=")[0]: input_file(recipe) for recipe in self.recipes}
        names = [name for name in OUTPUTS if any("{" + name + "}" in arg for arg in self.args)]
        with tempfile.TemporaryDirectory(prefix="inga-compare-") as folder:
            outputs = {name: Path(folder, name + suffix) for name in names}
            words = [verb, str(self.shader), *(a.format(**inputs, **outputs) for a in self.args)]
            stdout = execute(runner, [*words, "--repeat", str(repeat)], threads)
            try:
                return Times.parse(stdout), b"".join(p.read_bytes() for p in outputs.values())
            except (OSError, ValueError, KeyError, TypeError) as error:
                raise RunError(f"{type(error).__name__}: {error}") from error


def execute(runner: Runner, words: list[str], threads: int) -> str:
    """Runs a command on that many cores, and gives what it printed."""
    try:
        process = subprocess.Popen(
            [*runner.command, *words, *runner.flags, "--threads", str(threads)],
            env={**os.environ, **runner.settings},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: pin(threads),
            start_new_session=True,
        )
        try:
            stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            if process.poll() is None:
                # Its children too, or they would slow every later run.
                os.killpg(process.pid, signal.SIGKILL)
                process.communicate()
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RunError(error) from error
    if process.returncode:
        raise RunError(f"exit status {process.returncode}: {stderr.strip()[-300:]}")
    return stdout


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--manifest", metavar="F", type=Path, default=HERE / "workloads/workloads.tsv"
    )
    parser.add_argument(
        "--only",
        metavar="NAME,...",
        action="append",
        help="workloads, or families: comp, frag or sksl",
    )


def chosen(parser: argparse.ArgumentParser, args: argparse.Namespace) -> list[Workload]:
    """The workloads that the options of `add_options` ask for."""
    try:
        rows = list(csv.DictReader(args.manifest.read_text().splitlines(), delimiter="\t"))
    except OSError as error:
        parser.error(str(error))
    workloads = [
        Workload(
            row["name"],
            args.manifest.resolve().parent / row["shader"],
            row["args"].split(),
            [recipe for recipe in row["inputs"].split() if recipe != "-"],
            row["tolerance"],
            row.get("without"),
        )
        for row in rows
    ]
    only = {name for names in args.only or [] for name in names.split(",")}
    if unknown := only.difference(*({w.name, w.family} for w in workloads)):
        parser.error(f"no workload {', '.join(sorted(unknown))}")
    return [w for w in workloads if not only or only & {w.name, w.family}]
