//! No process outlives its case or the fuzzer.

use rustix::process::{Pid, Signal, test_kill_process};

use crate::program::{lacks_toolchain, prefixed};
use crate::user::{User, finish, signal, skip, wait_until};

/// Records the program's id, and that of a grandchild which leaves its session.
const LEAVES_A_DAEMON: &str = r#"
import os, time
def record(): os.mkdir(os.environ['IDS'] + '/%d' % os.getpid())
record()
done, tell = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        record(); os.write(tell, b'.'); time.sleep(600)
    os._exit(0)
os.read(done, 1)
"#;

fn survivors(user: &User) -> usize {
    let ids = user
        .files("ids")
        .into_iter()
        .map(|id| Pid::from_raw(id.parse().unwrap()).unwrap());
    ids.filter(|&id| test_kill_process(id).is_ok()).count()
}

fn start(source: String, options: &str) -> Option<(User, std::process::Child)> {
    if !cfg!(target_os = "linux") {
        skip("needs Linux");
    }
    if !cfg!(target_os = "linux") || lacks_toolchain(".py") {
        return None;
    }
    let user = User::new();
    std::fs::create_dir(user.path("ids")).unwrap();
    let mut fuzz = user
        .write("a.py", source)
        .command(&format!("fuzz maze a.py --no-known -j 1 --json {options}"));
    let child = fuzz.env("IDS", user.path("ids")).spawn().unwrap();
    Some((user, child))
}

#[test]
fn a_daemon_does_not_outlive_its_case() {
    let Some((user, child)) = start(prefixed("maze.py", LEAVES_A_DAEMON), "--forever") else {
        return;
    };
    wait_until(|| user.files("ids").len() >= 12);
    signal(&child, Signal::STOP);
    wait_until(|| survivors(&user) == 0);
    signal(&child, Signal::KILL);
    finish(child);
}

#[test]
fn no_signal_to_the_fuzzer_leaves_a_process_or_a_scratch_folder() {
    let warm = "import os, time\nos.mkdir(os.environ['IDS'] + '/%d' % os.getpid())\nos.mkdir(os.environ['IDS'] + '/%d' % os.getppid())\n";
    for prelude in [LEAVES_A_DAEMON, warm] {
        for (sent, status) in [
            (Signal::INT, Some(130)),
            (Signal::TERM, Some(130)),
            (Signal::KILL, None),
        ] {
            let Some((user, child)) = start(format!("{prelude}time.sleep(600)"), "--time-limit 1h")
            else {
                return;
            };
            wait_until(|| survivors(&user) == 2);
            signal(&child, sent);
            let run = finish(child);
            assert_eq!(run.status, status);
            if status.is_some() {
                assert_eq!(
                    (run.json()["interrupted"].as_bool(), survivors(&user)),
                    (Some(true), 0)
                );
            }
            wait_until(|| survivors(&user) == 0 && user.files(".tmp").is_empty());
        }
    }
}
