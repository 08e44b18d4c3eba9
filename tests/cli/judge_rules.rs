//! A problem folder is judged as testcase-ac's own runner would judge it.

use crate::user::{User, lacks, text};

/// A folder whose answer is its input, at this path.
fn echo_problem(folder: &str, metadata: &str) -> User {
    let user = User::new();
    user.write(&format!("{folder}/correct.py"), "print(input())")
        .write(&format!("{folder}/a.in"), "7\n")
        .write(&format!("{folder}/metadata.yaml"), metadata);
    user
}

#[test]
fn cpp_is_the_newest_standard_unless_codes_names_another() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let user = echo_problem(
        "p",
        "codes:\n  correct_old.cpp: cpp14\n  correct_old.c: c99",
    );
    let right_if = |condition: &str| {
        format!("#include <stdio.h>\nint main() {{ puts({condition} ? \"7\" : \"0\"); }}")
    };
    user.write("new.cpp", right_if("__cplusplus > 202002"))
        .write("p/correct_old.cpp", right_if("__cplusplus == 201402"))
        .write("p/correct_old.c", right_if("__STDC_VERSION__ == 199901"));
    user.run("fuzz p new.cpp p/correct_old.cpp p/correct_old.c --cases 0")
        .exits(0);
}

#[test]
fn codes_can_choose_pypy_which_gets_more_memory() {
    if !lacks("pypy3") {
        let user = echo_problem("p", "memoryLimitMb: 8\ncodes:\n  correct_b.py: pypy3");
        user.write(
            "p/correct_b.py",
            "import __pypy__\nhoard = b'x' * (120 << 20)\nprint(input())",
        );
        user.run("fuzz p p/correct_b.py --cases 0").exits(0);
    }
}

#[test]
fn only_baekjoons_problems_get_its_allowances() {
    if lacks("python3") {
        return;
    }
    for (judge, limit) in [("www.acmicpc.net", "2.6s"), ("koi.or.kr", "200ms")] {
        let user = echo_problem(
            "p",
            &format!("timeLimitMs: 200\nexternalLink: https://{judge}/1"),
        );
        user.write("a.py", "import time; time.sleep(9)");
        let finding = user.run("fuzz p a.py --json").finding();
        assert_eq!(
            finding["detail"],
            format!("passed the time limit of {limit}")
        );
    }
}

#[test]
fn an_answer_may_be_larger_than_64_mib() {
    if !lacks("python3") {
        let user = echo_problem("p", "memoryLimitMb: 512");
        user.write("p/correct.py", "print('x' * (70 << 20))")
            .run("fuzz p p/correct.py")
            .exits(0);
    }
}

#[test]
fn a_partial_score_is_a_rejection() {
    if lacks("python3") {
        return;
    }
    for (status, message) in [
        (0, "partially correct (0) none"),
        (3, "partially correct (3) some"),
        (7, "points 0.5"),
    ] {
        let user = echo_problem("p", "isSpecialJudge: true");
        let checker = format!(
            "import sys\nif open(sys.argv[2]).read() != '7\\n':\n    print('{message}', file=sys.stderr)\n    exit({status})"
        );
        let finding = user
            .write("p/checker.py", checker)
            .write("a.py", "print(6)")
            .run("fuzz p a.py --json")
            .finding();
        assert!(text(&finding["notes"][0]).ends_with(message), "{finding:#}");
    }
}

#[test]
fn a_known_case_in_another_encoding_is_refused_and_not_garbled() {
    if !lacks("python3") {
        let user = echo_problem("p", "");
        user.write("p/a.in", encoding_rs::EUC_KR.encode("벽\n").0)
            .run("fuzz p")
            .exits(2)
            .warns("a.in is damaged: it is not UTF-8");
    }
}

#[test]
fn a_missing_boost_is_explained() {
    if !lacks("g++") {
        let user = User::new();
        user.write("a.cpp", "#include <boost/no_such_header.hpp>")
            .run("fuzz maze a.cpp")
            .exits(2)
            .warns("libboost-dev");
    }
}

#[test]
fn a_path_in_a_toolchain_override_is_relative_to_the_user() {
    if lacks("gcc") || lacks("python3") {
        return;
    }
    let user = echo_problem("p", "");
    user.write(
        "src/a.c",
        "#include <own.h>\n#include <stdio.h>\nint main() { printf(\"%d\", OWN + MORE); }",
    )
    .write("more.h", "#define MORE 1");
    let (joined, apart) = ("-Iinc -include more.h", "gcc -I inc -include ./more.h");
    for (flags, own, status) in [(joined, 6, 0), (apart, 6, 0), (apart, 5, 1)] {
        user.write("inc/own.h", format!("#define OWN {own}"));
        user.run(&format!("fuzz p src/a.c --cases 0 --cc '{flags}'"))
            .exits(status);
    }
}

#[test]
fn the_stack_may_take_most_of_a_large_memory_limit() {
    if !lacks("gcc") && !lacks("python3") {
        let deep = "#include <stdio.h>\n\
            int down(int n) { volatile char pad[1000]; pad[0] = 7; if (n) down(n - 1); return pad[0]; }\n\
            int main(void) { printf(\"%d\", down(270000)); }";
        let user = echo_problem("p", "memoryLimitMb: 320");
        user.write("a.c", deep)
            .run("fuzz p a.c --cases 0 --time-limit 20s")
            .exits(0);
    }
}

#[test]
fn a_checker_that_dies_quietly_is_broken() {
    if lacks("python3") {
        return;
    }
    let slip =
        "def check():\n    print('checking')\n    if open(sys.argv[2]).read() != '7': exti(1)\n";
    for start in [
        "threading.Thread(target=check).start()",
        "sys.tracebacklimit = 0\ncheck()",
    ] {
        let user = echo_problem("p", "");
        user.write(
            "p/checker.py",
            format!("import sys, threading\n{slip}{start}"),
        )
        .write("p/b.in", "7\n")
        .write("a.py", "print(6)");
        user.run("fuzz p a.py --cases 0")
            .exits(2)
            .warns("checker.py")
            .warns("exti");
    }
}

#[test]
fn a_file_of_any_name_is_served_or_hidden() {
    if lacks("python3") {
        return;
    }
    let user = echo_problem("p", "");
    let stale = user.write("old/case.json", "5\n").path("old/case.json");
    for source in [
        "print(open('berries.in').read(), file=open('berries.out', 'w'))".to_owned(),
        "print(open('.in').read())".to_owned(),
        format!("print(open({stale:?}).read())"),
        format!(
            "import os\nn = input()\nprint(open({stale:?}).read() if os.path.exists({stale:?}) else n)"
        ),
    ] {
        user.write("a.py", source)
            .run("fuzz p a.py --cases 0")
            .exits(0);
    }
}

#[test]
fn the_users_shell_changes_no_verdict() {
    if lacks("python3") || lacks("gcc") {
        return;
    }
    let user = echo_problem("p", "");
    user.write("a.py", "assert False\nprint(7)");
    let status = user
        .command("fuzz p a.py --cases 0")
        .env("PYTHONOPTIMIZE", "1")
        .output()
        .unwrap()
        .status;
    assert_eq!(status.code(), Some(1));

    user.write(
        "a.c",
        "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(void) { volatile char *p = malloc(1900000000); *p = 7; printf(\"%d\", *p); }",
    );
    user.run("fuzz p a.c --cases 0 --corpus other").exits(0);
    let binary = env!("CARGO_BIN_EXE_boardfuzz");
    user.shell(&format!(
        "ulimit -v 1800000; '{binary}' fuzz p a.c --cases 0 -j 1 --corpus other"
    ))
    .exits(2)
    .warns("ulimit -v");
}

#[test]
fn node_cannot_catch_its_own_exit() {
    if !lacks("node") && !lacks("python3") {
        let user = echo_problem("p", "");
        let source = "const fs = require('fs'), n = fs.readFileSync(0, 'utf8');\n\
            try { if (n == 9) process.exit(0); } catch {}\nfs.writeSync(1, n);";
        user.write(
            "p/generator.py",
            "import sys\nprint(9 if int(sys.argv[1]) % 16 == 0 else sys.argv[1])",
        );
        user.write("a.js", source)
            .run("fuzz p a.js --seed 1 --cases 99 --shrink-budget 0")
            .exits(1)
            .prints("(nothing)");
    }
}

#[test]
#[ignore = "exhaustive"]
fn all_the_standard_headers_are_there() {
    if lacks("g++") {
        return;
    }
    let user = User::new();
    let solve = |top: &str, value: &str| {
        let source = format!(
            "#include <bits/stdc++.h>\nusing namespace std;\n{top}\nint main() {{ cout << {value}; }}"
        );
        user.write("p/correct.cpp", source).pipe("solve p", "")
    };
    // The library's own overloads are the better match. Only GCC's library has `legendre`.
    let overloads = "long gcd(long, long) { return 0; }\n\
        #ifdef __GLIBCXX__\nlong legendre(long, long) { return 0; }\n#else\n#define legendre(n, x) x\n#endif";
    solve(
        overloads,
        "gcd(14, 21) << legendre(1, 8) << ranlux24_base::min()",
    )
    .exits(0)
    .prints("780");
    solve("int y1 = 7;", "y1").exits(2).warns("y1");
}
