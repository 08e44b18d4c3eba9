//! Cases that boardfuzz makes itself, from a description.

use crate::user::{User, lacks, text};

const LIST: &str = "n\na[n]\n---\n1 <= n <= 3000\n1 <= a <= 10^9\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";

/// A user with the folder `p`, whose answer is the sum of a list.
fn with_sum_problem() -> Option<User> {
    let user = User::new();
    user.write("p/format.txt", LIST)
        .write("p/correct.py", summing(""))
        .write("right.py", summing("# another\n"));
    (!lacks("python3")).then_some(user)
}

fn summing(first: &str) -> String {
    format!("{READ}{first}\nprint(sum(a))\n")
}

#[test]
fn a_new_folder_starts_from_a_description() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    user.run("new p")
        .exits(0)
        .prints("p/format.txt")
        .prints("boardfuzz fuzz p/ p/rejected.py");
    let finding = user
        .run("fuzz p p/rejected.py --seed 1 --cases 200 --json")
        .finding();
    assert_eq!(finding["input"], "1\n-1\n");
    assert_eq!(finding["derived_from"], "the description");
    let again = format!(
        "gen p --seed 1 --index {} --solver p/rejected.py",
        finding["index"]
    );
    assert_eq!(user.run(&again).stdout, text(&finding["original_input"]));
}

#[test]
fn a_description_and_a_reference_are_enough_to_find_shrink_and_replay() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write("my.py", summing("if n > 1500: n = 1 // 0"));
    let finding = user
        .run(
            "fuzz my.py --reference p/correct.py --format p/format.txt --seed 1 --cases 300 --json",
        )
        .finding();
    let size: usize = text(&finding["input"])
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!((1501..1900).contains(&size), "{size}");
    user.run(text(&finding["replay"]).strip_prefix("boardfuzz ").unwrap())
        .exits(1);
}

#[test]
fn a_number_in_the_source_is_tried() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write("my.py", summing("if 987654321 in a: a = []"));
    user.run("fuzz p my.py --seed 1 --cases 300 --verbose")
        .exits(1)
        .prints("derived from the description")
        .prints("1\n987654321\n");
}

#[test]
fn the_summary_says_which_bounds_were_reached() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.run("fuzz p right.py --seed 1 --cases 8 --verbose")
        .exits(0)
        .prints("not reached: a at its most, n at its most");
    user.run("fuzz p right.py --seed 1 --cases 60 --verbose")
        .exits(0)
        .prints("reached 4 of 4 bounds");
}

#[test]
fn a_case_on_which_the_reference_fails_is_shown_unless_its_size_explains_that() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    let fuzz = "fuzz p right.py --seed 1 --cases 20 --no-known --verbose";
    user.write("p/correct.py", summing("assert n < 10"));
    user.run(fuzz).exits(0).prints("p/correct.py crashes");

    user.write("p/correct.py", summing("assert n > 1"));
    let document = user.run(&format!("{fuzz} --json")).exits(2).json();
    assert!(text(&document["doubts"][0]["input"]).starts_with("1\n"));

    user.write("p/correct.py", summing("assert False"));
    user.run(fuzz).exits(2).warns("answered no case");
}

#[test]
fn nobody_is_blamed_where_two_correct_programs_disagree() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write("p/correct.py", summing("if n == 1: a = []"))
        .write("p/correct_2.py", summing(""));
    user.run("fuzz p right.py --seed 1 --cases 60")
        .exits(2)
        .prints("p/correct.py and p/correct_2.py disagree");

    // Nor does shrinking stray to such a case.
    user.write("my.py", summing("a = a[:1]"));
    let finding = user
        .run("fuzz p my.py --seed 1 --cases 60 --json")
        .finding();
    assert_eq!(finding["input"], "2\n1 1\n");
}

#[test]
fn nobody_is_blamed_where_the_reference_depends_on_its_standard() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let user = User::new();
    // Since C++20 this reads 7 letters at most.
    let reference = "#include <cstring>\n#include <iostream>\nchar rows[2][8];\n\
        int main() { std::cin >> rows[0]; std::cout << strlen(rows[0]); }\n";
    user.write("p/correct.cpp", reference)
        .write("p/format.txt", "s\n---\ns ~ [ab]{1,8}\n")
        .write("right.py", "print(len(input()))");
    user.run("fuzz p right.py --seed 1 --cases 40")
        .exits(2)
        .prints("p/correct.cpp answers otherwise under another standard");
}

#[test]
#[ignore = "exhaustive"]
fn a_slow_reference_is_not_tried_again_and_again_and_threads_change_nothing() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write(
        "p/correct.py",
        summing("import time; time.sleep(99 * (n > 100))"),
    )
    .write("p/metadata.yaml", "timeLimitMs: 100\n");
    let counts = |jobs| {
        let line = format!("fuzz p right.py --seed 1 --cases 100 --time-limit 500ms -j {jobs} -v");
        let run = user
            .run(&line)
            .exits(0)
            .prints("the reference needs too long");
        let (_, counts) = run.stdout.rsplit_once("): ").unwrap();
        counts.split("; the slowest").next().unwrap().to_owned()
    };
    assert_eq!(counts(3), counts(1));
}

#[test]
fn a_generator_keeps_its_cases_and_a_flag_leaves_it_alone() {
    let Some(user) = with_sum_problem().filter(|_| !lacks("gcc")) else {
        return;
    };
    user.write(
        "p/generator.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { printf(\"1\\n%ld\\n\", atol(v[1]) % 99999 + 1); }",
    );
    let mut sources = Vec::new();
    for index in 0..10 {
        let generate = |flags| {
            user.run(&format!("gen p --seed 3 --index {index} --json {flags}"))
                .exits(0)
                .json()
        };
        let (mixed, own) = (generate(""), generate("--no-derived"));
        assert_eq!(generate("--profile generator")["input"], own["input"]);
        assert_eq!(
            mixed["derived_from"].is_null(),
            mixed["input"] == own["input"]
        );
        sources.push(mixed["derived_from"].is_null());
    }
    assert!(sources.contains(&true) && sources.contains(&false));
    let document = user
        .run("fuzz p right.py --cases 9 --no-derived --json")
        .exits(0)
        .json();
    assert!(document["derived"].is_null());
}

#[test]
fn a_campaign_resumes_and_shards_add_up_to_the_same_cases() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    let fuzz = |flags: &str| user.run(&format!("fuzz p right.py --seed 5 --json {flags}"));
    let whole = fuzz("--cases 24").exits(0).json();
    fuzz("--cases 10 --campaign night").exits(0);
    assert_eq!(
        fuzz("--cases 24 --campaign night").exits(0).json()["coverage"],
        whole["coverage"]
    );

    fuzz("--cases 24 --shard 0/2 --campaign a").exits(0);
    fuzz("--cases 24 --shard 1/2 --campaign b").exits(0);
    let status = user.run("status a b --json").exits(0).json();
    assert_eq!(
        (&status["coverage"], &status["derived"]),
        (&whole["coverage"], &whole["derived"])
    );

    user.write("p/format.txt", LIST.replace("3000", "300"));
    fuzz("--cases 80 --campaign night")
        .exits(2)
        .warns("cannot resume");
}

#[test]
fn a_campaign_that_began_without_derived_cases_goes_on_without_them() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write(
        "p/generator.py",
        "import sys\nprint(1)\nprint(int(sys.argv[1]) + 1)",
    );
    user.run("fuzz p right.py --cases 5 --campaign night --no-derived")
        .exits(0);
    let resumed = user
        .run("fuzz p right.py --cases 20 --campaign night --json")
        .exits(0)
        .json();
    assert!(resumed["derived"].is_null() && resumed["cases"] == 20);
}

#[test]
fn a_description_must_accept_the_samples_and_get_past_the_validator() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write("p/sample_1.in", "2\n5 0\n");
    user.run("fuzz p right.py --cases 9")
        .exits(2)
        .warns("sample_1.in")
        .warns("1 <= a");
    user.write("p/sample_1.in", "2\n5 1\n")
        .write("p/validator.py", format!("{READ}assert max(a) < 10"));
    user.run("fuzz p right.py --seed 1 --cases 30 --verbose")
        .exits(0)
        .prints("not reached: a at its most");
    user.write("p/validator.py", format!("{READ}assert a == [5, 1, 77]"));
    user.run("fuzz p right.py --no-known")
        .exits(2)
        .warns("the description or the validator");
}

#[test]
fn a_comma_between_thousands_is_never_taken_for_two_bounds() {
    let user = User::new();
    user.write("format.txt", "n\n---\n1 <= n <= 262,144\n");
    user.run("gen --format format.txt")
        .exits(2)
        .warns("a comma separates values");
}

#[test]
fn a_correct_program_that_cannot_start_has_no_say() {
    let Some(user) = with_sum_problem() else {
        return;
    };
    user.write("p/correct_2.py", "import no_such_module")
        .write("my.py", summing("a = []"));
    user.run("fuzz p my.py --seed 1 --cases 5").exits(1);
}
