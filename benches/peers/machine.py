"""The conditions that every contestant runs under."""

import os
import shutil
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
EXAMPLES = REPOSITORY / "examples" / "programs"
# Children inherit the affinity, so `taskset` on a script confines all contestants alike.
CORES = len(os.sched_getaffinity(0))


class BenchmarkError(Exception):
    """Something that would make a figure meaningless."""


def find_tool(name: str, search_path: str | None = None) -> str:
    found = shutil.which(name, path=search_path)
    if found is None:
        raise BenchmarkError(f"{name} is not in {search_path or 'PATH'}")
    return found


def system_python() -> str:
    """A version manager's shim starts several times slower, which flatters a warm runner."""
    return find_tool("python3", os.defpath)


def clean_environment() -> None:
    """Drops the settings that slow a runtime's start or give boardfuzz other tools."""
    slowing = {"NODE_EXTRA_CA_CERTS", "NODE_OPTIONS", "JAVA_TOOL_OPTIONS", "PYTHONUNBUFFERED"}
    for name in list(os.environ):
        if name in slowing or name.startswith("BOARDFUZZ_"):
            del os.environ[name]


def memory_folder() -> str | None:
    """Where rivals that pass each case through files are not held up by a disk, if anywhere."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        said = (done.stdout + done.stderr)[-2000:].strip()
        raise BenchmarkError(f"{Path(command[0]).name} exited with {done.returncode}:\n{said}")
    return done.stdout
