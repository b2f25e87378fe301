"""Wall time and memory of a shell command."""

import shutil
import statistics
import subprocess
import time
from pathlib import Path

TEXTFX = str(Path(__file__).resolve().parents[2] / ".build/release/textfx")


def start(command: str, folder: Path, output: str) -> subprocess.Popen[bytes]:
    """`output` is the folder that the command writes to, and is emptied first."""
    shutil.rmtree(folder / output, ignore_errors=True)
    (folder / output).mkdir()
    with open(folder / "errors", "wb") as errors:
        shell = ["bash", "-o", "pipefail", "-c", command]
        return subprocess.Popen(shell, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)


def finish(process: subprocess.Popen[bytes], folder: Path) -> None:
    if process.wait() != 0:
        raise SystemExit(f"failed: {process.args!r}\n{(folder / 'errors').read_text()}")


def seconds(command: str, folder: Path, output: str = "out") -> float:
    process, begun = start(command, folder, output), time.perf_counter()
    finish(process, folder)
    return time.perf_counter() - begun


def median_seconds(command: str, folder: Path, runs: int = 3) -> float:
    return statistics.median(seconds(command, folder) for _ in range(runs))


def peaks(process: int) -> list[tuple[str, float]]:
    """The name and peak resident megabytes of a process and of all its descendants."""
    try:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
        own = (status["Name"].strip(), int(status["VmHWM"].split()[0]) / 1000)
    except (OSError, KeyError):
        return []
    return [own] + [peak for child in " ".join(lists).split() for peak in peaks(int(child))]


def memory(command: str, folder: Path, output: str = "out") -> tuple[float, float]:
    """The peak megabytes of all the command's processes together, and of textfx alone. Watching slows it down."""
    process, total, own = start(command, folder, output), 0.0, 0.0
    while process.poll() is None:
        now = [(name, size) for name, size in peaks(process.pid) if name not in ("bash", "xargs", "cat")]
        total = max(total, sum(size for _, size in now))
        own = max([own, *(size for name, size in now if name == "textfx")])
        time.sleep(0.003)
    finish(process, folder)
    return total, own


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir() if path.is_file()) / 1e6
