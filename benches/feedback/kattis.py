"""Lays a Kattis package out as loose files, without its secret tests."""

import ast
import hashlib
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parent / "adapters"
CPP = (".cpp", ".cc")
# In the order of preference for a reference.
LANGUAGES = (*CPP, ".c", ".rs", ".java", ".py")
NEEDED = re.compile(
    r"([^/]+)/(problem\.yaml|\.timelimit|data/sample/[^/]+\.(in|ans)"
    r"|problem_statement/problem[.\w]*\.tex"
    r"|(input_(format_)?validators?|output_validators)/.+\.(ctd|py|cpp|cc|h)"
    r"|submissions/(accepted|wrong_answer|run_time_error|time_limit_exceeded)/[^/.][^/]*)"
)


class Unusable(Exception):
    """Why a problem is skipped."""


@dataclass
class Package:
    name: str
    repository: Path
    # Each file's blob, by its path in the package.
    blobs: dict[str, str]

    @property
    def half(self) -> str:
        return "unseen" if hashlib.sha256(self.name.encode()).digest()[0] % 2 else "tuning"

    def read(self, name: str) -> bytes:
        command = ["git", "-C", str(self.repository), "cat-file", "blob", self.blobs[name]]
        done = subprocess.run(command, capture_output=True, timeout=60)
        if done.returncode:
            raise Unusable(f"the copy lacks {name}")
        return done.stdout

    def matching(self, pattern: str) -> list[str]:
        return sorted(name for name in self.blobs if re.match(pattern, name))

    def submissions(self, verdicts: str) -> list[str]:
        """Those in a language that is measured."""
        return [
            name
            for name in self.matching(f"submissions/({verdicts})/")
            if name.endswith(LANGUAGES)
            and not (name.endswith(".py") and is_python_2(self.read(name)))
        ]

    def reference(self) -> str:
        if not (accepted := self.submissions("accepted")):
            raise Unusable("no accepted submission runs here")
        return min(accepted, key=lambda name: LANGUAGES.index(Path(name).suffix))

    def setting(self, key: str) -> str:
        text = self.read("problem.yaml").decode(errors="replace")
        match = re.search(rf"^{key}:(.*(\n[ \t]+\w.*)*)", text, re.MULTILINE)
        return match[1].partition("#")[0].strip() if match else ""


def is_python_2(source: bytes) -> bool:
    try:
        ast.parse(source)
    except SyntaxError:
        return True
    return bool(re.search(rb"\A#!.*(python2|pypy\b)|\b(raw_input|xrange)\(", source))


def packages(repository: Path) -> list[Package]:
    command = ["git", "-C", str(repository), "ls-tree", "-rz", "HEAD"]
    found: dict[str, Package] = {}
    for entry in subprocess.check_output(command, timeout=60).decode().split("\0"):
        about, _, path = entry.partition("\t")
        # A link's blob is only its target's name.
        if about.startswith("100") and (match := NEEDED.fullmatch(path)):
            package = found.setdefault(match[1], Package(match[1], repository, {}))
            package.blobs[match[2]] = about.split()[2]
    return [package for package in found.values() if "problem.yaml" in package.blobs]


def build(package: Package, pattern: str, builds: Path) -> list[Path]:
    """The package's validators whose paths match, ready to run."""
    names = package.matching(pattern)
    for name in names:
        (builds / name).parent.mkdir(parents=True, exist_ok=True)
        # A common header appends each rejection to this file.
        text = package.read(name).replace(b"/tmp/input_validator_msg", b"/dev/null")
        (builds / name).write_bytes(text)
    programs = []
    for source in (builds / name for name in names):
        if source.suffix in CPP:
            program = source.with_suffix("")
            command = ["g++", "-std=c++20", "-O1", "-static", str(source), "-o", str(program)]
            if not program.exists():
                if subprocess.run(command, capture_output=True, timeout=300).returncode:
                    raise Unusable(f"{source.name} does not compile")
            programs.append(program)
        elif source.suffix == ".py" and is_python_2(source.read_bytes()):
            raise Unusable(f"{source.name} is Python 2")
        elif source.suffix != ".h":
            programs.append(source)
    return programs


def adapt(part: str, programs: list[Path], folder: Path) -> list[str]:
    text = (ADAPTERS / f"{part}.py").read_text()
    filled = f"PROGRAMS: list[str] = {list(map(str, programs))}"
    (folder / f"{part}.py").write_text(text.replace("PROGRAMS: list[str] = []", filled))
    return [f"--{part}", f"{part}.py"]


def convert(grammar: Path) -> Path:
    """Makes a Python validator of a .ctd file that boardfuzz refuses."""
    if not shutil.which("pyctd"):
        raise Unusable(f"{grammar.name} needs pyctd, from PyPI's checktestdata")
    program = grammar.with_suffix(".ctd.py")
    subprocess.run(["pyctd", grammar, "--convert", program], check=True, timeout=60)
    return program


def input_flags(package: Package, binary: Path, folder: Path, builds: Path) -> list[str]:
    validators = build(package, "input_", builds)
    programs = [path for path in validators if path.suffix != ".ctd"]
    flags: list[str] = []
    for grammar in (path for path in validators if path.suffix == ".ctd"):
        shutil.copy(grammar, folder / "grammar.ctd")
        command = [str(binary), "describe", "--validator", "grammar.ctd"]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
        if done.returncode or flags:
            programs.append(convert(grammar))
        elif len(validators) == 1:
            return ["--validator", "grammar.ctd"]
        else:
            # There is room for one validator, so the grammar goes in as a description.
            (folder / "format.txt").write_bytes(done.stdout)
            flags = ["--format", "format.txt"]
    return flags + (adapt("validator", programs, folder) if programs else [])


def output_flags(package: Package, folder: Path, builds: Path) -> list[str]:
    if "custom" in package.setting("validation"):
        programs = build(package, "output_validators/", builds)
        if len(programs) != 1 or programs[0].suffix:
            raise Unusable("its output validator is not one C++ program")
        return adapt("checker", programs, folder)
    given = package.setting("validator_flags")
    flags = [] if "case_sensitive" in given else ["--ignore-case"]
    if tolerance := re.search(r"float_\w*tolerance\s+([-+.\w]+)", given):
        flags += ["--tolerance", tolerance[1]]
    return flags


def copy_out(package: Package, name: str, folder: Path) -> str:
    """A program gets a folder of its own, so that no neighbour is taken for its module."""
    path = Path(name).relative_to("submissions").with_suffix("") / Path(name).name
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(package.read(name))
    return str(path)


def lay_out(package: Package, binary: Path, folder: Path, builds: Path) -> list[str]:
    """Fills the folder, and gives the flags of `fuzz` for it."""
    if "interactive" in package.setting("validation") + package.setting("type"):
        raise Unusable("it is interactive")
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "test").mkdir(parents=True)
    for name in package.matching("data/sample/"):
        (folder / "test" / Path(name).name).write_bytes(package.read(name))
    flags = ["--reference", copy_out(package, package.reference(), folder)]
    flags += ["--samples", "test", "--memory-limit", "1G"]
    flags += input_flags(package, binary, folder, builds) + output_flags(package, folder, builds)
    statements = package.matching("problem_statement/")
    if statements and "--format" not in flags:
        (folder / "statement.tex").write_bytes(package.read(statements[0]))
        flags += ["--statement", "statement.tex"]
    return flags
