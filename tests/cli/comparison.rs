//! What an output may differ in.

use crate::user::{User, lacks};

const GENERATOR: &str = "import sys\nprint(int(sys.argv[1]) % 99)";

#[test]
#[ignore = "slow"]
fn loose_files_are_compared_by_tokens_and_a_folder_as_its_metadata_says() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    user.write("p/generator.py", GENERATOR)
        .write("p/correct.py", "print('Yes', int(input()) / 7)")
        .write("spaced.py", "print(' Yes ', int(input()) / 7)")
        .write("rounded.py", "print('YES %.4f' % (int(input()) / 7))");
    let short = "--cases 9 --shrink-budget 0 --no-known";
    user.run(&format!(
        "fuzz spaced.py --reference p/correct.py --generator p/generator.py {short}"
    ))
    .exits(0);
    user.run(&format!("fuzz p spaced.py {short}")).exits(1);

    let fuzz = |flags: &str| user.run(&format!("fuzz p rounded.py {short} {flags}"));
    user.write("p/metadata.yaml", "tolerance: 1e-4\nignoreCase: true\n");
    fuzz("--campaign night").exits(0);
    fuzz("--tolerance 1e-9")
        .exits(1)
        .prints("--problem p --tolerance 1e-9");
    fuzz("--campaign night --tolerance 0.1")
        .exits(2)
        .warns("the comparison changed");
    user.write("p/metadata.yaml", "tolerance: yes\n");
    fuzz("").exits(2).warns("`tolerance` must be a number");
}

#[test]
fn the_flags_are_refused_where_they_would_do_nothing() {
    let user = User::new();
    user.write("sol.py", "")
        .write("check.py", "")
        .write("gen.py", GENERATOR);
    user.run("fuzz maze --ignore-case")
        .exits(2)
        .warns("is built in");
    user.run("fuzz sol.py --tolerance 1e-6")
        .exits(2)
        .warns("check.py compares the outputs");
    user.run("fuzz sol.py --tolerance nan")
        .exits(2)
        .warns("such as 1e-6");
}
