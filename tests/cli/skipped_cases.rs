//! Saved cases that no longer fit their problem.

use std::fs;

use crate::user::{User, lacks, text};

#[test]
#[ignore = "slow"]
fn they_are_counted_and_named_and_the_run_still_passes() {
    if lacks("python3") {
        return;
    }
    let user = User::with_programs_for_a_problem();
    let added = user.pipe("corpus add p --json", "1\n-77\n").exits(0).json();
    let file = text(&added["cases"][0]["file"]);
    let is_skipped_for = |reason: &str| {
        let line = "fuzz p p/correct.py --cases 1 --seed 1";
        user.run(line)
            .exits(0)
            .prints(&format!("skipped 1 saved case:\n  {file}: "))
            .prints(reason);
        let document = user.run(&format!("{line} --json")).exits(0).json();
        assert_eq!(document["skipped"], 1);
        assert_eq!(document["skipped_cases"][0]["file"], file);
        assert!(text(&document["skipped_cases"][0]["reason"]).contains(reason));
    };
    assert_eq!(
        user.run("fuzz p --cases 1 --json").exits(0).json()["skipped"],
        0
    );

    user.write(
        "p/generator.py",
        user.read("p/generator.py") + "# changed\n",
    );
    user.write(
        "p/validator.py",
        "import sys\nsys.exit(sys.stdin.read().split() == ['1', '-77'])",
    );
    is_skipped_for("rejects the input");
    fs::remove_file(user.path("p/validator.py")).unwrap();
    user.write("p/correct.py", user.read("p/correct.py") + "# changed\n");
    is_skipped_for("saved for other programs");
}
