"""Wall time and memory of a shell command."""

import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

TEXTFX = str(Path(__file__).resolve().parents[2] / ".build/release/textfx")
# These only start the programs that are measured, or take their output.
PLUMBING = ("bash", "xargs", "cat")


class Peak(NamedTuple):
    """The most that one process has had resident."""

    name: str
    megabytes: float


class Memory(NamedTuple):
    """The peak megabytes of all a command's processes together, and of textfx alone."""

    total: float
    own: float


def start(command: str, folder: Path, output: str) -> subprocess.Popen[bytes]:
    """`output` is the folder that the command writes to, and is emptied first."""
    shutil.rmtree(folder / output, ignore_errors=True)
    (folder / output).mkdir()
    with open(folder / "errors", "wb") as errors:
        shell = ["bash", "-o", "pipefail", "-c", command]
        return subprocess.Popen(shell, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)


def finish(process: subprocess.Popen[bytes], folder: Path) -> None:
    if process.wait() != 0:
        errors = (folder / "errors").read_text()
        raise SystemExit(f"failed: {process.args!r}\n{errors}")


def seconds(command: str, folder: Path, output: str = "out") -> float:
    process = start(command, folder, output)
    begun = time.perf_counter()
    finish(process, folder)
    return time.perf_counter() - begun


def median_seconds(command: str, folder: Path, runs: int = 3) -> float:
    return statistics.median(seconds(command, folder) for _ in range(runs))


def peaks(process: int) -> list[Peak]:
    """Of a process and of all its descendants. One that has ended has none."""
    folder = Path(f"/proc/{process}")
    try:
        lines = (folder / "status").read_text().splitlines()
        status = dict(line.split(":", 1) for line in lines)
        children = " ".join(path.read_text() for path in (folder / "task").glob("*/children"))
        kilobytes = int(status["VmHWM"].split()[0])
        found = [Peak(status["Name"].strip(), kilobytes / 1000)]
    except (OSError, KeyError):
        return []
    for child in children.split():
        found += peaks(int(child))
    return found


def memory(command: str, folder: Path, output: str = "out") -> Memory:
    """Watching slows the command down, so it is timed in another run."""
    process = start(command, folder, output)
    total = 0.0
    own = 0.0
    while process.poll() is None:
        running = [peak for peak in peaks(process.pid) if peak.name not in PLUMBING]
        total = max(total, sum(peak.megabytes for peak in running))
        for peak in running:
            if peak.name == "textfx":
                own = max(own, peak.megabytes)
        time.sleep(0.003)
    finish(process, folder)
    return Memory(total, own)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir() if path.is_file()) / 1e6


def print_row(*cells: str) -> None:
    """Prints a row of a Markdown table at once, since the next may take minutes."""
    print(f"| {' | '.join(cells)} |", flush=True)
