//! What a warm runtime could get wrong and an ordinary process cannot.

use crate::program::{fails, lacks_toolchain, passes, passes_warm, prefixed};
use crate::user::{User, program};

const PRINT: &str = "print(1 if alive else 0)";
const PRINTLN: &str = "System.out.println(alive.isEmpty() ? 0 : 1);";
const READ: &str =
    "const board = require(\"fs\").readFileSync(\"/dev/stdin\", \"utf8\").split(\"\\n\");";

#[test]
fn no_state_survives_a_case() {
    passes_warm(
        "a.c",
        prefixed("maze.c", "static int runs; if (runs++) return 1;"),
    );
    passes_warm(
        "a.py",
        prefixed(
            "maze.py",
            "import math\nassert not hasattr(math, 'seen')\nmath.seen = 1",
        ),
    );
    passes_warm(
        "a.js",
        prefixed(
            "maze.js",
            "if (typeof seen !== 'undefined' || [].seen) throw 1; seen = Array.prototype.seen = 1;",
        ),
    );
    passes_warm(
        "a.java",
        prefixed(
            "Maze.java",
            "if (board[0] != null || System.setProperty(\"seen\", \"1\") != null) return;",
        ),
    );
}

#[test]
fn a_compiled_case_finds_its_memory_and_its_process_untouched() {
    for spoiling in [
        "static int far[50000000], set[9999] = {7}; assert(!far[4999999]++ && set[0]++ == 7 && !set[9000]++);",
        "char *heap = sbrk(1 << 18); assert(!heap[1 << 17]++);",
        "volatile char *block = malloc(8 << 20); assert(!block[1 << 20]++);",
        "int mprotect(void *, size_t, int); static _Alignas(65536) volatile char page[65536]; page[0] = 1; assert(!mprotect((void *)page, 65536, 1));",
        "static volatile int set[999999] = {7, [888888] = 8}; assert(set[888888]++ == 8 && !set[555555]++);",
        "int mprotect(void *, size_t, int); volatile char *text = (char *)\"a\"; assert(*text == 'a' && !mprotect((void *)((size_t)text & -4096), 1, 7)); *text = 'b';",
        "int getrusage(int, long *); long usage[18]; getrusage(0, usage); assert(usage[4] < 20000); volatile char *held = malloc(30 << 20); for (int at = 0; at < 30 << 20; at += 4096) held[at] = 1;",
        "volatile char *fresh = malloc(3000); assert(fresh[2000] != 77); fresh[2000] = 77;",
        "volatile char deep[1 << 20]; assert(!deep[9]++);",
        "static _Thread_local int runs; assert(!runs++ && rand() == 1804289383 && !getenv(\"A\")); setenv(\"A\", \"\", 1);",
        "assert(signal(SIGUSR1, SIG_IGN) == SIG_DFL && !close(2) && !access(\"program\", F_OK) && !chdir(\"/\"));",
    ] {
        passes_warm("a.c", prefixed("maze.c", spoiling));
    }
}

#[test]
fn a_read_far_past_a_large_block_crashes_warm_too() {
    // Only warm runs make the read, so that no cold one can be what catches it.
    let overrun = "volatile int *block = calloc(100000, 4); static int runs; \
                   for (int at = 100000; at < 1000000; at += 1000) runs += block[at];";
    let source = prefixed(
        "maze.c",
        &format!("if (getenv(\"BOARDFUZZ_REQUESTS\")) {{ {overrun} }}"),
    );
    let user = User::new();
    let run = user
        .write("a.c", source)
        .run("fuzz maze a.c --cases 5 --no-known");
    run.warns("a warm run and a cold one gave different results");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_a_fork_would_wipe_does_not_come_back() {
    // A C library keeps the state of its random numbers so. This constructor runs before the host.
    let marked = "#include <sys/mman.h>\nchar *state;\n\
        __attribute__((constructor(50))) void mark(void) {\n\
        state = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);\n\
        *state = 1; madvise(state, 4096, MADV_WIPEONFORK); }\n";
    let check = "assert(*state == !getenv(\"BOARDFUZZ_REQUESTS\"));";
    passes_warm("a.c", marked.to_owned() + &prefixed("maze.c", check));
}

#[test]
fn a_program_that_takes_a_name_from_its_host_still_runs_warm() {
    let source = program("maze.c", &[]) + "int syscall[100], swapcontext;";
    passes_warm("a.c", source);
}

#[test]
fn cpp_may_work_in_a_thread_and_leave_its_streams_unsynchronized() {
    let main = "#include <thread>\nvoid solve();\nint main() { std::ios::sync_with_stdio(false); std::cin.tie(nullptr);\n\
                std::thread(solve).join(); }\nvoid solve() {";
    passes_warm("a.cpp", program("maze.cpp", &[("int main() {", main)]));
}

#[test]
fn python_runs_warm_whatever_the_c_compiler_does() {
    let user = User::new();
    user.write("a.py", prefixed("maze.py", "assert float('5e-324') > 0"))
        .write("broken/gcc", "#!/bin/sh\nexit 1\n");
    for setting in [
        "BOARDFUZZ_CC=-Ofast",
        "chmod +x broken/gcc; PATH=$PWD/broken:$PATH",
    ] {
        let run = user.shell(&format!(
            "{setting} boardfuzz fuzz maze a.py --cases 20 --no-known"
        ));
        assert!(!run.exits(0).stderr.contains("warning"));
    }
}

#[test]
fn a_python_case_finds_its_interpreter_untouched() {
    for spoiling in [
        "import sys\nassert sys.getrecursionlimit() == 1000\nsys.setrecursionlimit(5000)",
        "import sys\nassert 'mine' not in sys.path\nsys.path.append('mine')",
        "from collections import Counter\nassert not hasattr(Counter, 'seen')\nCounter.seen = 1",
        "assert 'seen' not in dir(__builtins__) + dir()\n__builtins__.seen = seen = 1",
        "import random\nfirst = random.random()\nrandom.seed(1)\nassert first != random.random()\nrandom.seed(1)",
        "def mark():\n import os\n assert 'SEEN' not in os.environ\n os.environ['SEEN'] = '1'\nmark()",
        "import re\nassert not hasattr(re.compile, 'seen')\nre.compile.seen = 1",
        "import sys\nassert 'seen' not in sys.modules['os'].environ\nsys.modules['os'].environ['seen'] = '1'",
        "import decimal\nassert decimal.getcontext().prec == 28\ndecimal.getcontext().prec = 5",
        "import sys\nsys.stdin, sys.stdout = open(0), open(1, 'w')",
        "import sys\nassert 'json' not in sys.modules\n__import__('json').held = [[]] * 10**6",
        "import sys\nheld = [sys.intern(str(number)) for number in range(50000)]",
    ] {
        passes_warm("a.py", prefixed("maze.py", spoiling));
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_node_case_finds_its_modules_and_its_process_untouched() {
    if lacks_toolchain(".js") {
        return;
    }
    // Few cases, since most of these cost a new host each.
    let stays_warm = |source: String| {
        let run = User::new()
            .write("a.js", &source)
            .run("fuzz maze a.js --seed 1 --no-known -j 1 --cases 4");
        let stderr = run.exits(0).stderr;
        assert!(!stderr.contains("warning"), "{stderr}{source}");
    };
    for shared in [
        "require('fs')",
        "require('node:fs').readFileSync",
        "require('fs').promises",
        "require('readline').Interface.prototype",
        "require('crypto')",
        "require('console')",
        "Object.getPrototypeOf(require('fs'))",
        "Object.getPrototypeOf(process)",
        "process",
        "process.env",
        "process.versions",
        "Buffer.prototype",
        "Math.max",
    ] {
        let spoiling = format!("if ({shared}.seen) throw 1; {shared}.seen = 1;");
        stays_warm(prefixed("maze.js", &spoiling));
    }
    for spoiling in [
        "if (Math.max(1, 2) !== 2) throw 1; process.on('exit', () => { Math.max = Math.min; });",
        "if (!Object.isExtensible(JSON)) throw 1; Object.preventExtensions(JSON);",
        "if (typeof Intl === 'undefined') throw 1; delete globalThis.Intl; globalThis.other = 1;",
    ] {
        stays_warm(prefixed("maze.js", spoiling));
    }
    let setter = "if (require('events').defaultMaxListeners-- !== 10) throw 1;";
    stays_warm(prefixed("maze.js", setter));
    let closes = program("maze.js", &[]) + "require('fs').closeSync(0);";
    stays_warm(closes);
}

#[test]
#[ignore = "exhaustive"]
fn a_java_case_finds_its_statics_as_the_class_declares_them() {
    for (declared, spoiling) in [
        (
            "static final int[] SEEN = {0}; static long runs; static int seven = 7; static final int ONE = 1;",
            "SEEN[0]++ + runs++ + seven++ + ONE != 8",
        ),
        (
            "static class Other { static int runs; }",
            "Other.runs++ != 0",
        ),
        ("enum Kind { ONLY; int runs; }", "Kind.ONLY.runs++ != 0"),
    ] {
        let source = prefixed("Maze.java", &format!("if ({spoiling}) return;"));
        passes_warm(
            "a.java",
            source.replace("class Maze {", &format!("class Maze {{ {declared}")),
        );
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_java_case_finds_the_jdk_untouched_or_runs_cold() {
    for spoiling in [
        "if (java.util.Locale.getDefault() == java.util.Locale.ITALY) return; java.util.Locale.setDefault(java.util.Locale.ITALY);
         if (java.util.TimeZone.getDefault().getID().equals(\"Mine\")) return; java.util.TimeZone.setDefault(new java.util.SimpleTimeZone(0, \"Mine\"));
         System.err.print(' '); if (System.err.checkError()) return; System.err.close();",
        "for (Thread other : Thread.getAllStackTraces().keySet()) if (other.getName().equals(\"left\")) return;
         Thread left = new Thread(() -> { for (;;) java.util.concurrent.locks.LockSupport.park(); }, \"left\"); left.setDaemon(true); left.start();",
    ] {
        passes_warm("a.java", prefixed("Maze.java", spoiling));
    }
    let halts = format!("{PRINTLN} Runtime.getRuntime().halt(0);");
    runs_cold(
        "a.java",
        program("Maze.java", &[(PRINTLN, &halts)]),
        "different results",
    );
    let hooks = "Runtime.getRuntime().addShutdownHook(new Thread());";
    runs_cold("a.java", prefixed("Maze.java", hooks), "virtual machine");
}

#[test]
fn a_cpp_global_can_read_the_input_and_print_the_answer() {
    let edits = [(
        "int main() {",
        "struct Solve { ~Solve(); } solve;\nint first = std::cin.peek();\nint main() {}\nSolve::~Solve() {",
    )];
    passes_warm("a.cpp", program("maze.cpp", &edits));
}

#[test]
fn python_ends_as_it_would_alone() {
    for ending in [
        format!("if __name__ == '__main__':\n {PRINT}\n exit()\nprint('unreachable')"),
        format!(
            "import threading, time\nthreading.Thread(target=lambda: time.sleep(0.01) or {PRINT}).start()"
        ),
        format!("import atexit\natexit.register(lambda: {PRINT})"),
        format!("import os, sys\n{PRINT}\nsys.stdout.flush()\nos._exit(0)"),
    ] {
        passes_warm("a.py", program("maze.py", &[(PRINT, &ending)]));
    }
    passes_warm("a.py", prefixed("maze.py", "input = open(0).readline"));
}

#[test]
fn python_that_exits_without_flushing_loses_its_answer_whatever_the_environment() {
    let source = program("maze.py", &[]) + "import os; os._exit(0)";
    if fails("a.py", &source, "", "wrong-answer", "").is_some() {
        let user = User::new();
        let mut fuzz = user
            .write("a.py", source)
            .command("fuzz maze a.py --shrink-budget 0");
        assert_eq!(
            fuzz.env("PYTHONUNBUFFERED", "1")
                .output()
                .unwrap()
                .status
                .code(),
            Some(1)
        );
    }
}

#[test]
#[ignore = "exhaustive"]
fn java_ends_as_it_would_alone() {
    let own_output = "java.io.PrintStream out = new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out));";
    for (input, ending) in [
        ("System.in", format!("{PRINTLN} reader.close(); try {{ System.exit(0); }} finally {{ System.out.println(7); }}")),
        ("System.in", "int n = alive.size(); new Thread(null, () -> { try { Thread.sleep(5); } catch (Exception e) {} System.out.println(Math.min(n, 1)); System.out.close(); }, \"\", 1 << 26).start();".to_owned()),
        ("new java.io.FileInputStream(java.io.FileDescriptor.in)", format!("{own_output} out.println(alive.isEmpty() ? 0 : 1); out.close(); reader.close();")),
    ] {
        passes_warm("a.java", program("Maze.java", &[("System.in", input), (PRINTLN, &ending)]));
    }
    let unflushed = "new java.io.PrintWriter(System.out).println(alive.isEmpty() ? 0 : 1);";
    fails(
        "a.java",
        &program("Maze.java", &[(PRINTLN, unflushed)]),
        "",
        "wrong-answer",
        "",
    );
}

#[test]
#[ignore = "exhaustive"]
fn node_may_read_its_input_in_any_way() {
    for (before, after) in [
        (
            "const board = Buffer.from(require('fs').readFileSync(0)).toString().split('\\n');",
            "",
        ),
        (
            "const board = []; require('readline').createInterface({input: process.stdin, output: process.stdout}).on('line', (line) => board.push(line)).on('close', () => {",
            "process.exit(); console.log(7); });",
        ),
        (
            "let all = ''; process.stdin.on('data', (part) => all += part).on('end', () => { const board = all.split('\\n'); setTimeout(() => {",
            "}, 1); });",
        ),
        (
            "(async () => { const board = []; for await (const line of require('readline').createInterface(process.stdin)) board.push(line);",
            "})();",
        ),
    ] {
        passes_warm("a.js", program("maze.js", &[(READ, before)]) + after);
    }
}

#[track_caller]
fn runs_cold(file: &str, source: String, why: &str) {
    if let Some(stderr) = passes(&User::new(), file, source) {
        assert!(
            stderr.contains("runs cold") && stderr.contains(why),
            "{stderr}"
        );
    }
}

#[test]
fn what_cannot_run_warm_goes_on_cold_and_says_why() {
    let import = (
        "const board = require(\"fs\")",
        "import fs from 'fs';\nconst board = fs",
    );
    runs_cold("a.js", program("maze.js", &[import]), "ES module");
    let wrong_when_warm = "import os\nif 'BOARDFUZZ_REQUESTS' in os.environ: print(7)";
    runs_cold(
        "a.py",
        prefixed("maze.py", wrong_when_warm),
        "different results",
    );
}

#[test]
fn a_spot_check_catches_what_only_a_warm_run_gets_right() {
    let source = prefixed(
        "maze.py",
        "import os\nif 'BOARDFUZZ_REQUESTS' not in os.environ: print(7)",
    );
    fails("a.py", &source, "", "wrong-answer", "");
}

#[test]
fn the_heaviest_known_cases_run_cold() {
    if !lacks_toolchain(".c") {
        let only_cold_on_an_open_board = "if (!getenv(\"BOARDFUZZ_REQUESTS\") && !memchr(board, '#', sizeof board)) return 3; alive[0]";
        let user = User::new();
        user.write(
            "a.c",
            prefixed("maze.c", "").replacen("alive[0]", only_cold_on_an_open_board, 1),
        );
        assert_eq!(
            user.run("fuzz maze a.c --cases 0 --json").finding()["kind"],
            "crash"
        );
    }
}

#[test]
fn rust_runs_warm_and_each_case_starts_afresh() {
    let user = User::new();
    let main = format!(
        "static RUNS: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);\n\
         fn main() {{ assert_eq!(RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed), 0);\n\
         if std::env::var(\"BOARDFUZZ_REQUESTS\").is_ok() {{ std::fs::create_dir_all({:?}).unwrap(); }}",
        user.path("was-warm")
    );
    let source = program("maze.rs", &[("fn main() {", &main)]);
    let Some(stderr) = passes(&user, "a.rs", source) else {
        return;
    };
    assert!(
        !stderr.contains("cold") && user.path("was-warm").exists(),
        "{stderr}"
    );
}

#[test]
fn a_python_thread_that_dies_is_a_crash_though_no_answer_is_checked() {
    if !lacks_toolchain(".py") {
        let dies = "import threading\nthreading.Thread(target=lambda: print(1 // (int(input()) - 37))).start()";
        let user = User::new();
        user.write("format.txt", "n\n---\n1 <= n <= 40\n")
            .write("a.py", dies);
        let finding = user
            .run("fuzz a.py --format format.txt --exhaustive 40 --json")
            .finding();
        assert_eq!(
            (&finding["kind"], &finding["input"]),
            (&"crash".into(), &"37\n".into())
        );
    }
}
