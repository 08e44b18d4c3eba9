"""Drives the Windows binary under Wine: under_wine.py WINDOWS_BINARY OWN_BINARY [TEST...]"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

WINDOWS, OWN = (str(Path(path).resolve()) for path in sys.argv[1:3])
PROJECT = Path(__file__).resolve().parents[2]
EXAMPLES = PROJECT / "examples"
FEW = ["--cases=20", "--no-known", "--seed=1"]
# Wine passes these on, and they would make boardfuzz take the shell for another.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("SHELL", "PROMPT")}


def example(name, old="", new=""):
    text = (EXAMPLES / "programs" / name).read_text()
    assert old in text
    return text.replace(old, new, 1)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


class UnderWine(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return name.replace("/", "\\")

    def compile(self, name, text):
        command = ["x86_64-w64-mingw32-gcc", "-x", "c", "-", "-o", self.folder / name]
        subprocess.run(command, input=text, text=True, check=True)
        return name

    def start(self, *arguments, binary=("wine", WINDOWS)):
        # Wine's own processes would keep a pipe open.
        with open(self.folder / "out", "wb") as out, open(self.folder / "err", "wb") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
            return subprocess.Popen(
                [*binary, *arguments], cwd=self.folder, env=ENVIRONMENT, **streams
            )

    def exits(self, status, *arguments, tries=3, **options):
        code = self.start(*arguments, **options).wait(timeout=300)
        out, self.stderr = ((self.folder / name).read_text() for name in ("out", "err"))
        # On a busy machine Wine itself now and then fails to start a process.
        if "(os error 1359)" in self.stderr and tries > 1:
            return self.exits(status, *arguments, tries=tries - 1, **options)
        self.assertEqual(code, status, self.stderr + out)
        return json.loads(out) if "--json" in arguments else out

    def finding(self, *arguments):
        return self.exits(1, "fuzz", "maze", *arguments, "--json")["findings"][0]

    def test_a_seed_gives_the_same_cases_and_saved_ones_move_between_systems(self):
        for puzzle in ["maze", "stacking", "stacking-bottom"]:
            self.exits(0, "fuzz", puzzle, "--cases=100")
            line = ["gen", puzzle, "--seed=7", "--index=3"]
            self.assertEqual(self.exits(0, *line), self.exits(0, *line, binary=[OWN]))
        saved = self.finding("no-diagonals")["file"]
        self.exits(1, "replay", binary=[OWN])
        self.exits(0, "trace", saved, "--html", "page.html")
        for line in ["corpus list", "corpus export tests", "list", "new problem"]:
            self.exits(0, *line.split())
        self.exits(0, "fuzz", "problem", "--cases=3")

    def test_python_right_and_wrong(self):
        right = self.write(
            "내 풀이/미로 탈출.py", "# 미로를 탈출한다\n" + example("maze.py"), "cp949"
        )
        self.exits(0, "fuzz", "maze", right, *FEW)
        self.assertIn("wall clock", self.stderr)
        wrong = self.write("내 풀이/it's.py", (EXAMPLES / "wrong_16954.py").read_text())
        finding = self.finding(wrong, "--shrink-budget=0")
        self.assertEqual(finding["diagnosis"], "cannot-stand-still")
        self.assertTrue(
            finding["replay"].endswith(r"--solver '내 풀이\it''s.py'"), finding["replay"]
        )

    def test_a_fix_applies_to_the_file_as_it_was_saved(self):
        self.write("tests/1.in", "2 3\n")
        self.write("tests/1.out", "5\n")
        source = "# 두 수의 합\na, b = map(int, input().split())\nprint(a - b)\n"
        wrong = self.write("합.py", source, "cp949")
        report = self.exits(1, "fuzz", wrong, "--samples=tests", "--fix", "--json")
        patch = report["findings"][0]["fixes"][0]["patch_file"].replace("\\", "/")
        subprocess.run(["patch", "--quiet", "--binary", wrong, patch], cwd=self.folder, check=True)
        mended = source.replace("-", "+").replace("\n", "\r\n").encode("cp949")
        self.assertEqual((self.folder / wrong).read_bytes(), mended)

    def test_dev_stdin_is_explained(self):
        program = self.write("a.py", "input = open('/dev/stdin').readline\n" + example("maze.py"))
        self.exits(2, "fuzz", "maze", program, *FEW)
        self.assertIn("/dev/stdin, which Windows lacks", self.stderr)

    def test_java_and_node_run_warm(self):
        for name in ["Maze.java", "maze.js"]:
            self.exits(0, "fuzz", "maze", self.write(name, example(name)), *FEW)
            self.assertNotIn("cold", self.stderr)

    def test_a_mingw_executable(self):
        self.exits(0, "fuzz", "maze", self.compile("right.exe", example("maze.c")), *FEW)
        crash = self.compile("crash.exe", "int main() { return *(volatile int *)0; }")
        self.assertEqual(self.finding(crash, "--shrink-budget=0")["signature"], "killed by SIGSEGV")

    def test_cpp_is_built_with_the_judges_long_and_stack(self):
        self.write("tests/1.in", "300000\n")
        self.write("tests/1.out", "45000150000\n")
        source = """#include <bits/stdc++.h>
            long sum(int n) { volatile char pad[64] = {}; return n ? sum(n - 1) + n + pad[9] : 0; }
            int main() { int n; std::cin >> n; printf("%ld", sum(n)); }"""
        self.exits(0, "fuzz", self.write("내 풀이/합 계.cpp", source), "--samples=tests")

    def test_cases_are_derived_from_a_validator_that_spins_past_a_complaint(self):
        validator = """#include "testlib.h"
            int main(int argc, char **argv) {
                registerValidation(argc, argv);
                volatile int low = inf.readInt(1, 5000, "low"); inf.readSpace();
                int high = inf.readInt(1, 5000, "high"); inf.readEoln();
                ensure(low <= high);
                while (low > high) {}
                inf.readEof();
            }"""
        self.write("p/validator.cpp", validator)
        self.write("p/testlib.h", (PROJECT / "tests/fixtures/testlib/testlib.h").read_text())
        self.write("p/correct.py", "print(0)")
        wrong = self.write("wrong.py", "print(int(input().split()[1] == '5000'))")
        line = ["fuzz", "p", wrong, "--seed=1", "--shrink-budget=0", "--json"]
        finding = self.exits(1, *line)["findings"][0]
        self.assertEqual(finding["derived_from"], "the validator's bounds")
        self.assertTrue(finding["file"].startswith("corpus\\found\\"), finding["file"])

    def test_a_timeout(self):
        endless = self.compile("endless.exe", "int main() { for (;;); }")
        self.assertEqual(self.finding(endless, "--shrink-budget=0")["kind"], "timeout")

    def beating_child(self, then):
        """A program whose child appends to the file `beats` for as long as it lives."""
        child = f"while True: open(r'Z:{self.folder}/beats', 'a').write('.')"
        start = "import os, subprocess, sys, time\n"
        start += f"subprocess.Popen([sys.executable, '-c', {child!r}])\n"
        wait = f"while not os.path.exists(r'Z:{self.folder}/beats'): time.sleep(0.05)\n"
        return self.write("parent.py", start + wait + then)

    def assert_no_more_beats(self):
        def has_stopped():
            size = (self.folder / "beats").stat().st_size
            time.sleep(1)
            return size == (self.folder / "beats").stat().st_size

        wait_until(has_stopped)

    def test_a_leftover_child_is_ended(self):
        self.exits(
            0, "fuzz", "maze", self.beating_child(example("maze.py")), "--cases=2", "--no-known"
        )
        self.assert_no_more_beats()

    def test_nothing_outlives_an_interruption_or_a_kill(self):
        for ending, status in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
            program = self.beating_child("time.sleep(999)")
            run = self.start("fuzz", "maze", program, "--time-limit=900s", "-j1")
            wait_until((self.folder / "beats").exists)
            run.send_signal(ending)
            self.assertEqual(run.wait(timeout=60), status)
            self.assert_no_more_beats()
            (self.folder / "beats").unlink()

    def test_a_campaign_is_locked_killed_and_resumed_on_either_system(self):
        line = ["fuzz", "maze", "--campaign=night", "--seed=1", "--json"]
        checkpoint = self.folder / "night/checkpoint.json"
        run = self.start(*line, "--forever")
        wait_until(lambda: checkpoint.exists() and json.loads(checkpoint.read_text())["cases"] > 0)
        self.assertIn("already running", self.exits(2, *line, "--cases=1")["error"])
        run.kill()
        run.wait()
        done = json.loads(checkpoint.read_text())["cases"]
        self.assertEqual(self.exits(0, *line, f"--cases={done + 50}")["cases"], done + 50)
        resumed = self.exits(0, *line, f"--cases={done + 99}", binary=[OWN])
        whole = ["fuzz", "maze", "--seed=1", "--json", f"--cases={done + 99}"]
        self.assertEqual(resumed["coverage"], self.exits(0, *whole, binary=[OWN])["coverage"])


unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
