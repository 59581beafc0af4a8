"""Where the peers are installed, and which cores a command runs on."""

import os
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = Path(os.environ.get("INGA_PEERS") or Path.home() / ".cache/inga-peers").resolve()
CORES = len(os.sched_getaffinity(0))


def pin(threads: int) -> None:
    """Keeps this process to that many cores, starting with the one the scheduler found free."""
    current = int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[36])
    os.sched_setaffinity(
        0, sorted(os.sched_getaffinity(0), key=lambda cpu: cpu != current)[:threads]
    )
