//! A run with no --cases, --time or --forever.

use crate::user::User;

#[test]
#[ignore = "slow"]
fn a_slow_program_gets_200_cases_or_the_summary_says_that_it_did_not() {
    let user = User::new();
    user.write("slow.sh", "sleep 0.02; exec boardfuzz solve maze");
    let run = user
        .run("fuzz maze --command 'sh slow.sh' --no-known -j 1")
        .exits(0);
    let (_, rest) = run.stdout.split_once("0 known and ").unwrap();
    let cases: u64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(cases < 200, run.stdout.contains("weak evidence"), "{run:?}");
    let (_, rest) = rest.split_once('(').unwrap();
    let seconds: f64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert!(cases >= 200 || seconds >= 60.0, "{run:?}");
}
