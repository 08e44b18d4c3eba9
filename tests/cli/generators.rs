//! Generators as they are written.

use std::collections::HashSet;

use crate::user::{User, lacks, text};

fn inputs(user: &User, generator: &str) -> Vec<String> {
    let input = |index| {
        user.run(&format!(
            "gen --generator \"{generator}\" --seed 1 --index {index}"
        ))
        .exits(0)
        .stdout
    };
    (0..2).map(input).collect()
}

#[test]
#[ignore = "exhaustive"]
fn the_seed_goes_where_the_generator_wants_it() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    let printing = |parse: &str| {
        format!(
            "import random, sys\n{parse}\nrandom.seed(seed)\nprint(n, *random.choices(range(99), k=int(n)))"
        )
    };
    user.write("first.py", printing("seed, n = sys.argv[1:]"))
        .write("my gen.py", printing("n, seed = sys.argv[1:]"))
        .write("lax.py", printing("seed, n = sys.argv[1:3]"));
    for generator in ["first.py 7", "my gen.py 7", "'my gen.py' 7", "lax.py 1 7"] {
        let made = inputs(&user, generator);
        assert!(made.iter().all(|input| input.starts_with("7 ")), "{made:?}");
        assert_eq!(HashSet::<_>::from_iter(&made).len(), 2, "{generator}");
    }
    user.run("gen --generator 'first.py 7'")
        .warns("runs as `first.py SEED 7`");
    user.run("gen --generator first.py")
        .exits(2)
        .warns("--generator 'first.py {seed} 10'");
    user.write("sized.py", printing("seed, n = None, (sys.argv + [7])[1]"));
    user.run("gen --generator sized.py").exits(0).prints("7 ");
    user.run("gen --generator 'python3 first.py 7'")
        .exits(2)
        .warns("--generator 'first.py 7'");
}

#[test]
fn one_that_refuses_a_seed_gets_none() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    let source = "import argparse, random\nparser = argparse.ArgumentParser()\nparser.add_argument('-n', type=int)\n\
                  print(random.randint(1, parser.parse_args().n))";
    user.write("gen.py", source).write("sol.py", "1 / 0");
    user.run("fuzz sol.py --generator 'gen.py -n 99999' --shrink-budget 0 --verbose")
        .exits(1)
        .prints("from gen.py -n 99999\n");
}

#[test]
#[ignore = "exhaustive"]
fn one_that_seeds_from_the_clock_or_not_at_all_still_varies_from_case_to_case() {
    if lacks("python3") || lacks("g++") {
        return;
    }
    let user = User::new();
    let c = |seeding: &str| {
        format!(
            "#include <cstdio>\n#include <cstdlib>\n#include <ctime>\nint main() {{ {seeding} printf(\"%d\\n\", rand() / 7 % 40); }}"
        )
    };
    user.write("clock.cpp", c("srand(time(0));"))
        .write("never.cpp", c(""))
        .write(
            "clock.py",
            "import random, time\nrandom.seed(int(time.time()))\nprint(random.randrange(40))",
        )
        .write("sol.py", "assert input() != '17'");
    for generator in ["clock.cpp", "never.cpp", "clock.py"] {
        let fuzz = format!(
            "fuzz sol.py --generator {generator} --cases 800 --no-known --shrink-budget 0 --json"
        );
        let finding = user.run(&fuzz).warns("seeds itself").finding();
        assert_eq!(text(&finding["input"]), "17\n");
        user.run(&format!("{fuzz} --campaign night-{generator}"))
            .exits(2)
            .warns("not repeatable")
            .warns("srand(atoi(argv[1]))");
    }
}

#[test]
fn one_fixed_case_will_do_only_beside_another_generator() {
    if lacks("python3") || lacks("gcc") {
        return;
    }
    let user = User::new();
    user.write(
        "big.c",
        "#include <stdio.h>\nint main(void) { puts(\"999\"); }",
    )
    .write("gen.py", "import sys\nprint(int(sys.argv[1]) % 99)")
    .write("sol.py", "assert input() != '999'");
    user.run("fuzz sol.py --generator big.c")
        .exits(2)
        .warns("ignores its seed");
    user.run("fuzz sol.py --generator big.c --generator gen.py --cases 50 --shrink-budget 0")
        .exits(1);
}

#[test]
fn a_mark_among_the_arguments_says_where_the_seed_goes() {
    if !lacks("python3") {
        let user = User::new();
        user.write("flag.py", "import sys\nprint(sys.argv[4], sys.argv[2])");
        let made = inputs(&user, "flag.py -s {seed} -n 7");
        assert!(
            made.iter().all(|input| input.starts_with("7 ")) && made[0] != made[1],
            "{made:?}"
        );
    }
}
