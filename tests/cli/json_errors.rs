//! With --json, exit status 2 comes with one document that says why.

use crate::user::{User, text};

#[test]
fn every_command_gives_its_error_in_its_document() {
    let user = User::new();
    user.write("bad/x.json", "{");
    user.run("fuzz maze --command false --no-known --shrink-budget 0 --corpus theirs")
        .exits(1);
    for (line, error) in [
        ("fuzz nothing", "nothing"),
        ("fuzz maze missing.c", "missing.c"),
        ("fuzz maze --shard 0/2", "--shard needs --seed"),
        (
            "fuzz maze --cases 1 --corpus bad",
            "1 corpus file had to be skipped",
        ),
        (
            "fuzz maze --cases 1 --no-known --shard 1/2 --seed 1",
            "no case ran",
        ),
        ("replay", "no saved case"),
        ("replay --puzzle nothing", "nothing"),
        ("replay bad", "1 saved case had to be skipped"),
        ("replay theirs", "1 saved case had to be skipped"),
        ("replay theirs --solver missing.c", "missing.c"),
        ("solve maze", "the end of the input"),
        ("gen maze --profile nothing", "unknown profile"),
        ("list nothing", "nothing"),
        ("status nowhere", "no campaign in nowhere"),
        ("corpus list --corpus bad", "1 file had to be skipped"),
        ("corpus add nothing", "nothing"),
        ("corpus export out --puzzle maze", "no case of `maze`"),
    ] {
        let document = user.run(&format!("{line} --json")).exits(2).json();
        assert!(
            text(&document["error"]).contains(error),
            "{line}: {document}"
        );
    }
    assert!(
        user.run("corpus list --corpus theirs --json")
            .exits(0)
            .json()["error"]
            .is_null()
    );
}
