//! What earlier releases stored, in files that they wrote themselves. The first release's files are
//! tested with `campaign` and `replay`.

use serde_json::json;

use crate::user::{User, lacks};

fn with(fixture: &str) -> Option<User> {
    let folder = format!("tests/fixtures/format-1/second-release/{fixture}");
    (!lacks("python3") && !lacks("g++")).then(|| User::with_copy_of(&folder))
}

#[test]
fn a_campaign_opens_whole_and_resumes_to_the_findings_of_an_unbroken_run() {
    let Some(user) = with("folder") else { return };
    let status = user.run("status c --json").exits(0).json();
    assert_eq!(
        [&status["cases"], &status["checked"], &status["skipped"]],
        [30, 30, 0]
    );
    assert_eq!(
        [
            &status["findings"][0]["origin"],
            &status["findings"][0]["vouched_by"]
        ],
        ["shrunk", "description"]
    );

    let line = "fuzz p wrong.py --seed 1 --cases 45 --keep-going --json";
    let [resumed, unbroken] = ["--campaign c", "--corpus other"].map(|flags| {
        let report = user.run(&format!("{line} {flags}")).exits(1).json();
        let finding = &report["findings"][0];
        json!([
            report["cases"],
            report["coverage"],
            finding["count"],
            finding["smallest"]
        ])
    });
    assert_eq!(resumed, unbroken);
}

#[test]
fn a_campaign_that_dropped_disagreements_meets_them_again() {
    let Some(user) = with("sentinel") else { return };
    let status = user.run("status c --json").exits(0).json();
    assert!(status["cases"] == 30 && status["skipped"].as_u64() > Some(0));
    let finding = user
        .run("fuzz sol.cpp --cases 30 --campaign c --json")
        .finding();
    assert_eq!(finding["expected"], "-1");
}

#[test]
fn a_saved_answer_is_judged_afresh() {
    let Some(user) = with("saved-doubt") else {
        return;
    };
    let replay = |solver: &str| user.run(&format!("replay --solver {solver} --reference ref.cpp"));
    replay("wrong.py").exits(1);
    replay("sol.py")
        .exits(2)
        .prints("0 failed")
        .warns("ref.cpp overflows");
    user.write(
        "ref.cpp",
        user.read("ref.cpp")
            .replace(r#""%d\n",(int)s"#, r#""%lld\n",s"#),
    );
    user.run("replay --solver sol.py --reference ref.cpp --format format.txt")
        .exits(0);
}

#[test]
fn a_checkpoint_of_format_2_keeps_its_settings_and_its_cases_in_doubt() {
    if lacks("python3") {
        return;
    }
    let user = User::with_copy_of("tests/fixtures/format-2");
    let status = user.run("status c --json").exits(0).json();
    assert_eq!(status["doubts"].as_array().unwrap().len(), 2);
    let line = "fuzz sol.py other.py --reference brute.py --generator gen.py --time-limit 9s \
                --shrink-budget 5 --keep-going --no-known --cases 9 --campaign c";
    user.run(line)
        .exits(2)
        .warns("cannot resume: the comparison changed from --tolerance=");
    let report = user.run(&format!("{line} --tolerance 1e-6 --json"));
    let report = report.exits(2).json();
    assert_eq!(report["cases"], 9);
    assert_eq!(report["doubts"][0]["input"], "0\n");
}
