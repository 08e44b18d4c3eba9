//! A user with an empty folder and a terminal.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const OPEN_MAZE: &str =
    "........\n........\n........\n........\n........\n........\n........\n........\n";

pub struct User {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl User {
    pub fn new() -> Self {
        let user = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        fs::create_dir(user.path(".tmp")).unwrap();
        user
    }

    /// With a copy of `tests/fixtures/faults`.
    pub fn with_faults() -> Self {
        Self::with_copy_of("tests/fixtures/faults")
    }

    /// With the folder `p` that `new` writes, and a generator and a validator for its description.
    pub fn with_programs_for_a_problem() -> Self {
        let user = Self::new();
        user.run("new p").exits(0);
        fs::remove_file(user.path("p/format.txt")).unwrap();
        for name in ["generator.py", "validator.py"] {
            let source = project(&format!("tests/fixtures/max-subarray/{name}"));
            user.write(&format!("p/{name}"), fs::read(source).unwrap());
        }
        user
    }

    pub fn with_copy_of(folder: &str) -> Self {
        let user = Self::new();
        user.shell(&format!("cp -r '{}/.' .", project(folder)))
            .exits(0);
        user
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted; none if it is missing.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The names of the JSON files in the corpus.
    pub fn saved_cases(&self) -> Vec<String> {
        let mut names = self.files("corpus/found");
        names.retain(|name| name.ends_with(".json"));
        names
    }

    /// Any program, set up to run in the user's folder with the binary on its PATH.
    pub fn tool(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let binary = Path::new(env!("CARGO_BIN_EXE_boardfuzz"));
        let path = format!(
            "{}:{}",
            binary.parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("TMPDIR", self.path(".tmp"));
        command.env(
            "BOARDFUZZ_CACHE",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        );
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_boardfuzz"));
        command.args(shell_words::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    pub fn shell(&self, script: &str) -> Run {
        self.tool("sh")
            .args(["-c", script])
            .output()
            .unwrap()
            .into()
    }

    pub fn start(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_ref())
            .unwrap();
        finish(child)
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "\n{}{}",
            self.stderr,
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "{text:?} is not in\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "{text:?} is not in\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    /// The first finding of a run that must have one.
    #[track_caller]
    pub fn finding(self) -> Value {
        self.exits(1).json()["findings"][0].take()
    }
}

pub fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is not text"))
}

/// A file of the project.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// One of the correct programs in `examples/programs`, with each edit made.
#[track_caller]
pub fn program(name: &str, edits: &[(&str, &str)]) -> String {
    let source = fs::read_to_string(project("examples/programs/") + name).unwrap();
    edits.iter().fold(source, |source, (old, new)| {
        assert!(source.contains(old), "{old:?} is not in {name}");
        source.replacen(old, new, 1)
    })
}

/// Whether a test must be skipped for want of a tool. In CI that is a failure.
pub fn lacks(tool: &str) -> bool {
    let is_missing = which::which(tool).is_err();
    if is_missing {
        skip(&format!("needs {tool}"));
    }
    is_missing
}

/// Of the `javac` on PATH, such as 17.
pub fn java_release() -> Option<u32> {
    let version = Run::from(Command::new("javac").arg("-version").output().ok()?).stdout;
    version.split([' ', '.', '-', '\n']).nth(1)?.parse().ok()
}

/// For what only the newest toolchains have. CI runs those with `BOARDFUZZ_NEWEST` set.
pub fn skip_unless(is_there: bool, why: &str) -> bool {
    assert!(
        is_there || std::env::var_os("BOARDFUZZ_NEWEST").is_none(),
        "{why}"
    );
    if !is_there {
        announce_skip(why);
    }
    is_there
}

pub fn skip(why: &str) {
    assert!(std::env::var_os("BOARDFUZZ_NO_SKIPS").is_none(), "{why}");
    announce_skip(why);
}

fn announce_skip(why: &str) {
    // Written directly, since the harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr()
        .write_all(format!("SKIPPED {test}: {why}\n").as_bytes())
        .unwrap();
}
