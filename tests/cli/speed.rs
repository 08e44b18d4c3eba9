//! Programs that are too slow: their worst input, their growth and their line.

use serde_json::Value;

use crate::program::prefixed;
use crate::user::{User, lacks, text};

const LIST: &str = "n\na[n]\n---\n1 <= n <= 200000\n1 <= a <= 10^9\n";
const ONE_NUMBER: &str = "n\n---\n1 <= n <= 1000\n";
const BRIEFLY: &str = "--seed 1 --time-limit 500ms";

/// Each pair of numbers, on line 6.
const QUADRATIC: &str = r#"#include <stdio.h>
int n, a[200000]; long long count;
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) count += a[j] % 7 > a[i] % 5;
    printf("%lld\n", count);
}"#;

fn user_with(description: &str, file: &str, source: &str) -> User {
    let user = User::new();
    user.write("format.txt", description).write(file, source);
    user
}

#[track_caller]
fn timeout_of(description: &str, file: &str, source: &str) -> Value {
    let user = user_with(description, file, source);
    let finding = user
        .run(&format!("fuzz {file} {BRIEFLY} --cases 400 --json"))
        .finding();
    assert_eq!(finding["kind"], "timeout");
    finding
}

#[test]
fn a_timeout_says_how_the_time_grows_and_on_which_line() {
    let user = user_with(LIST, "sol.c", QUADRATIC);
    let run = user.run(&format!("fuzz sol.c {BRIEFLY}")).exits(1);
    let run = run.prints("too slow: sol.c needs about ");
    let run = run.prints(" at n = 200,000; the limit is 500 ms\ntime grows as n^");
    if cfg!(target_os = "linux") {
        run.prints("% of it is spent here:\n  sol.c:6 | for (int i = 0; i < n; i++) for");
    }
    // The saved input has lost its family, and is cut down as it is.
    let again = user.run(&format!("fuzz sol.c {BRIEFLY} --json")).finding();
    assert_eq!(again["growth"]["size"], "n");
    assert_eq!(again["input"], again["original_input"]);
}

#[track_caller]
fn is_slow_on_line(line: u32, file: &str, source: &str) {
    let finding = timeout_of("n\n---\n1 <= n <= 10^7\n", file, source);
    assert_eq!(finding["hot_lines"][0]["line"], line, "{file}: {finding}");
}

#[test]
fn time_in_a_library_is_charged_to_the_line_that_called_it() {
    if !lacks("python3") {
        let source = "seen = []\nfor x in range(int(input())):\n    if x in seen:\n        continue\n    seen.append(x)";
        is_slow_on_line(3, "sol.py", source);
    }
    if !lacks("node") {
        let source = "const seen = [];\nfor (let x = +require('fs').readFileSync(0); x > 0; x--) {\n  const at = seen.indexOf(x);\n  seen.push(x + at);\n}";
        is_slow_on_line(3, "sol.js", source);
    }
}

#[test]
#[ignore = "exhaustive"]
fn time_in_a_library_is_charged_to_its_line_in_compiled_languages_too() {
    if !lacks("javac") {
        let source = "public class Main { public static void main(String[] args) {\nString s = \"\";\nfor (int n = new java.util.Scanner(System.in).nextInt(); n > 0; n--) {\ns += 'x';\n}\nSystem.out.println(s.length()); } }";
        is_slow_on_line(4, "Main.java", source);
    }
    if cfg!(target_os = "linux") {
        let source = "#include <vector>\n#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); std::vector<int> a(n); while (n--) {\na.erase(a.begin());\n} }";
        is_slow_on_line(4, "sol.cpp", source);
        let source = "fn main() {\nlet n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\nlet mut a = Vec::new();\nfor x in 0..n {\na.insert(0, x);\n}\nprintln!(\"{}\", a[0]); }";
        is_slow_on_line(5, "sol.rs", source);
    }
}

#[test]
fn the_search_finds_a_worst_case_that_no_shape_has() {
    // Only a text of one letter, with a pattern of it that is far from both its bounds, is slow.
    let source = r#"#include <stdio.h>
#include <string.h>
char s[300001], t[300001];
int main(void) {
    scanf("%s %s", s, t);
    long n = strlen(s), m = strlen(t), count = 0;
    for (long i = 0, j; i + m <= n; i++) {
        for (j = 0; j < m && s[i + j] == t[j];) j++;
        count += j == m;
    }
    printf("%ld\n", count);
}"#;
    let words = "s\nt\n---\ns ~ [a-z]{1,300000}\nt ~ [a-z]{1,300000}\n";
    timeout_of(words, "sol.c", source);
}

#[test]
fn keys_are_made_to_collide_in_the_usual_hash_tables() {
    let source = "#include <cstdio>\n#include <unordered_set>\nint main() { std::unordered_set<int> seen; for (int x; scanf(\"%d\", &x) == 1;) seen.insert(x); printf(\"%zu\", seen.size()); }";
    // Other standard libraries have other tables.
    if cfg!(all(target_os = "linux", not(plain_unix))) {
        timeout_of(LIST, "sol.cpp", source);
    }
    for table in ["set", "dict.fromkeys"]
        .into_iter()
        .filter(|_| !lacks("python3"))
    {
        let source = format!("input()\nprint(len({table}(map(int, input().split()))))");
        timeout_of(LIST, "sol.py", &source);
    }
}

#[test]
fn the_largest_case_has_all_its_sizes_at_their_most_or_says_why_not() {
    let grid = |columns| {
        format!("n m\nn times: row\n---\n1 <= n <= 9000\n1 <= m <= {columns}\nrow ~ [01]{{m}}\n")
    };
    let source = "#include <stdio.h>\nint main(void) { int n, m; scanf(\"%d %d\", &n, &m); return n == 9000 && m == 2500; }";
    let fuzz = "fuzz sol.c --seed 1 --cases 32 --shrink-budget 0";
    user_with(&grid(2500), "sol.c", source)
        .run(fuzz)
        .exits(1)
        .prints("\n9000 2500\n");
    let cut = user_with(&grid(90_000), "sol.c", source).run(fuzz).exits(0);
    cut.prints("the largest input had n = 9,000 and m = 9,319; more would pass");
}

#[test]
fn an_endless_loop_is_told_from_a_slow_one_and_shrunk() {
    let source = "#include <stdio.h>\nint main(void) { volatile int n; scanf(\"%d\", &n);\nwhile (n != 1 && n != 2) n = n > 3 ? n - 1 : 3;\n}";
    let finding = timeout_of(ONE_NUMBER, "sol.c", source);
    assert_eq!(text(&finding["input"]), "3\n");
    assert!(finding["endless"] == true && finding["growth"].is_null());
}

/// Its time is spent asleep, so that it is the same on any machine.
fn sleeping(milliseconds: &str, answer: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ int n; scanf(\"%d\", &n); usleep(1000 * ({milliseconds})); printf(\"%d\\n\", {answer}); }}"
    )
}

#[test]
fn a_pass_near_the_limit_ends_with_a_warning() {
    let user = user_with(ONE_NUMBER, "sol.c", &sleeping("n == 1000 ? 620 : 0", "n"));
    let run = user
        .run("fuzz sol.c --seed 1 --cases 32 --time-limit 1s")
        .exits(0);
    assert!(
        run.stdout
            .ends_with("so the judge may well reject it as too slow\n"),
        "{run:?}"
    );
}

#[test]
fn a_narrow_timeout_does_not_hide_a_wrong_answer() {
    let list = "n\na[n]\n---\n1 <= n <= 50000\n1 <= a <= 9\n";
    let user = user_with(list, "sol.c", &sleeping("n / 75", "n + (n == 23)"));
    user.write("brute.c", sleeping("0", "n"));
    let report = user
        .run(&format!("fuzz sol.c {BRIEFLY} --cases 600 --json"))
        .exits(1)
        .json();
    let kinds = [0, 1].map(|at| text(&report["findings"][at]["kind"]).to_owned());
    assert_eq!(kinds, ["timeout", "wrong-answer"]);
}

#[test]
fn memory_has_a_growth_line_too() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { long n; scanf(\"%ld\", &n); volatile char *all = malloc(n * n); for (long i = 0; i < n * n; i += 999) all[i] = 1; }";
    user_with("n\n---\n1 <= n <= 30000\n", "sol.c", source)
        .run("fuzz sol.c --seed 1 --memory-limit 200M")
        .exits(1)
        .prints("too much memory: sol.c needs about ")
        .prints("the limit is 200 MiB\nmemory grows as n^");
}

#[test]
fn a_pass_on_a_small_generator_says_how_far_it_went_and_what_lies_beyond() {
    let generator = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1])); int n = 1 + rand() % 10; printf(\"%d\\n\", n); while (n--) printf(\"%d%c\", rand() % 50, n ? ' ' : '\\n'); }";
    let user = User::new();
    user.write("sol.c", QUADRATIC)
        .write("brute.c", QUADRATIC)
        .write("gen.c", generator);
    user.run("fuzz sol.c --seed 1 --cases 200")
        .exits(0)
        .prints("\nno case had n over 10\nforecast for sol.c: time grows as n^");
    user.write(
        "sol.c",
        QUADRATIC.replace("printf", "if (n > 100) return 3; printf"),
    );
    user.run("fuzz sol.c --seed 1 --cases 200")
        .exits(0)
        .prints("; but it crashes");
}

#[test]
fn several_solvers_get_their_growths_and_a_plot() {
    let list = "n\na[n]\n---\n1 <= n <= 2000\n1 <= a <= 9\n";
    let user = user_with(list, "slow.c", &sleeping("n > 999 ? n / 60 : 0", "n"));
    user.write("quick.c", sleeping("0", "n"))
        .write("brute.c", sleeping("0", "n"));
    user.run("fuzz slow.c quick.c --reference brute.c --format format.txt --seed 1 --cases 200 --no-feedback")
        .exits(0)
        .prints("\na = slow.c: ")
        .prints("\nb = quick.c: ")
        .prints(" +-----");
}

#[test]
fn the_end_of_the_time_ends_a_hunt_that_waits_for_the_validator() {
    let user = user_with(LIST, "sol.c", &sleeping("0", "n"));
    let (began, ended) = (user.path("began"), user.path("ended"));
    let validator = format!(
        "import time\nif input() == '200000':\n    open({began:?}, 'w')\n    time.sleep(18)\n    open({ended:?}, 'w')\n"
    );
    user.write("slow.py", validator);
    let problem = "--reference sol.c --format format.txt --validator slow.py";
    user.run(&format!("fuzz sol.c {problem} --seed 1 --time 8s"))
        .exits(0)
        .prints("--time ended the search for the slowest input");
    assert!(began.exists() && !ended.exists());
}

#[test]
fn the_end_of_the_time_ends_a_wait_for_the_reference_and_a_search_for_a_fix() {
    let user = user_with(ONE_NUMBER, "sol.c", &sleeping("0", "n"));
    user.write("brute.c", sleeping("n > 5 ? 4000000 : 0", "n"));
    let fuzz = "fuzz sol.c --seed 1 --time 1s --time-limit 1h --json";
    let report = user.run(fuzz).json();
    assert!(
        report["interrupted"] == false && report["hunt_cut_short"] == true,
        "{report}"
    );

    // Confirming this failure takes longer than the time and its grace.
    user.write("maze.c", prefixed("maze.c", "sleep(1); return 3;"));
    user.run("fuzz maze maze.c --time 10ms --fix --no-known")
        .exits(1)
        .prints("--time was up before all was explained")
        .warns("--time is up");
}

#[test]
fn a_slow_start_is_no_endless_loop() {
    let user = user_with("n\n---\n1 <= n <= 1\n", "sol.c", &sleeping("700", "n"));
    let finding = user
        .run(&format!("fuzz sol.c {BRIEFLY} --cases 1 --json"))
        .finding();
    assert!(finding["endless"] == false && finding["growth"].is_null());
}
