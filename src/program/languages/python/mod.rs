//! Python. A syntax error is a compile error, as on the judge.

mod call;
mod version_2;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::{Language, SeveralFiles, c_family, crash};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::base::text::pattern;
use crate::os::{Exit, IS_WINDOWS, PATH_LIST_SEPARATOR};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Environment, Executable, File, Located, Purpose,
    Site, Tool, Warm, find_executable, judge_launch,
};
use crate::program::feedback::{Instrumentation, Probes};
use crate::program::outcome::Crash;
use crate::program::profile::Sampling;
use crate::program::syntax::{Grammar, Role, Switch};

static PYTHON: Tool = Tool {
    flag: "python",
    variable: "BOARDFUZZ_PYTHON",
    help: "The Python interpreter, such as pypy3",
    // On Windows, `python3` is often a stub that only offers to install Python.
    commands: if IS_WINDOWS {
        &["py", "python", "python3", "pypy3"]
    } else {
        &["python3", "python", "pypy3"]
    },
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["py", "py2", "py3", "pypy", "pypy3"],
    tools: &[&PYTHON, &version_2::PYTHON_2],
    runtimes: &["python", "pypy", "py"],
    is_rarely_installed: false,
    several_files: SeveralFiles::Imported,
    empty_program: "",
    build,
    read_crash,
    has_lost_a_thread: |stderr| {
        stderr.contains(TRACEBACK) && stderr.contains("Exception in thread")
    },
    sanitizer: None,
    instrumentation: Some(Instrumentation::Rewritten(&PROBES)),
    profiler: if IS_WINDOWS { None } else { Some(profile) },
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: Some(&call::CALLING),
};

pub(super) const ALLOWANCE: Allowance = Allowance {
    time_factor: 3,
    extra_seconds: 2,
    memory_factor: 2,
    extra_mebibytes: 32,
};

const PYPY_ALLOWANCE: Allowance = Allowance {
    extra_mebibytes: 128,
    ..ALLOWANCE
};

const CPYTHON_MEMORY: u64 = 16 << 20;
const PYPY_MEMORY: u64 = 96 << 20;

const ENVIRONMENT: Environment = &[
    ("PYTHONUTF8", Some("1")),
    ("PYTHONDONTWRITEBYTECODE", Some("1")),
    ("PYTHONUNBUFFERED", None),
    ("PYTHONINSPECT", None),
    ("PYTHONOPTIMIZE", None),
    ("PYTHONWARNINGS", None),
    ("PYTHONDEVMODE", None),
    ("PYTHONINTMAXSTRDIGITS", None),
    ("PYTHONIOENCODING", None),
];

const HOST: &str = "boardfuzz_host.py";
const RANDOM_CLOCK: &str = "boardfuzz_random_clock.py";
const SAMPLER: &str = "boardfuzz_sampler.py";
const SITE_FOLDER: &str = "boardfuzz_site";

const TRACEBACK: &str = "Traceback (most recent call last)";

/// A comment on the first or the second line, up to the encoding that it declares.
const DECLARED_ENCODING: &str = r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+";

static PROBES: Probes = Probes {
    runtime: include_str!("probes.py"),
    prefix: "boardfuzz_",
    around_body: ["boardfuzz_enter();", ""],
    abrupt_exit: None,
    environment: &[("PYTHONHASHSEED", "0")],
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    roles: &[(Role::Case, "case_clause")],
    is_indented: true,
    terminator: "",
    checks_assignment: false,
    slips: &[
        ("input()", "input().rstrip()"),
        ("sys.stdin.readline()", "sys.stdin.readline().rstrip()"),
        ("/", "//"),
        ("//", "/"),
        ("is", "=="),
        ("int", "round"),
        ("round", "int"),
        ("pop()", "pop(0)"),
        ("float('inf')", "-float('inf')"),
    ],
    extremes: &["max", "min"],
    resets: &[],
    deep_recursion: Some("import sys\nsys.setrecursionlimit(10**6)"),
    widening: None,
    switch: Switch::Loader(loader),
};

/// The loader names the modules that the source imports, so that the warm host preloads them.
fn loader(source: &str) -> String {
    let import = pattern(r"(?m)^(?:import|from) +([a-z]+)\b");
    let names: String = import
        .captures_iter(source)
        .map(|import| format!("{}, ", &import[1]))
        .collect();
    format!("if not __name__: [{names}]\n{}", include_str!("loader.py"))
}

/// `PYTHONPATH`, with boardfuzz's folder before the user's.
fn module_path() -> OsString {
    let mut path = OsString::from(SITE_FOLDER);
    if let Some(users) = std::env::var_os("PYTHONPATH").filter(|users| !users.is_empty()) {
        path.push(PATH_LIST_SEPARATOR);
        path.push(users);
    }
    path
}

fn build(build: Build<'_>) -> Result<Executable> {
    let source = &*build.source.completed(call::complete);
    let build = Build { source, ..build };
    let copy_name = format!("{COPY_STEM}.py");
    // The copy is UTF-8, whatever the original declares.
    let text = pattern(DECLARED_ENCODING).replace(&build.source.text, "${1}utf-8");
    if version_2::is_declared(build) {
        return version_2::build(build, &text);
    }
    let (python, is_pypy) = match check_syntax(build, &copy_name, &text) {
        // Kattis once took a file that names no version for Python 2.
        Err(error @ Error::Compile { .. }) if is_for_kattis(build) => {
            return version_2::build(build, &text).or(Err(error));
        }
        checked => checked?,
    };
    let (allowance, runtime_memory) = match is_pypy {
        true => (PYPY_ALLOWANCE, PYPY_MEMORY),
        false => (ALLOWANCE, CPYTHON_MEMORY),
    };
    let limits = build.options.limits(allowance);
    let mut launch = judge_launch(python.command(["-W", "ignore"]), ENVIRONMENT, limits);
    launch.env.push(build.source.neighbours_variable());
    launch.set_env("PYTHONPATH", module_path());

    let site = format!("{SITE_FOLDER}/sitecustomize.py");
    let caller = source.function.as_ref().map_or("", |_| call::RUNTIME);
    let mut files = vec![
        File::text(&copy_name, &text),
        File::text(&site, &[caller, include_str!("neighbours.py")].concat()),
    ];
    let (cold, warm) = if build.options.randomizes_clock {
        files.push(File::text(RANDOM_CLOCK, include_str!("random_clock.py")));
        (
            launch.with_arguments(&[RANDOM_CLOCK, &copy_name]),
            Warm::Never,
        )
    } else {
        files.push(File::text(HOST, include_str!("host.py")));
        files.extend(
            (!is_pypy)
                .then(|| c_family::rewinding_library(build))
                .flatten(),
        );
        let host = launch.with_arguments(&[HOST, &copy_name]);
        (launch.with_arguments(&[&copy_name]), Warm::by_forking(host))
    };
    Ok(Executable {
        warm,
        files,
        copy_name: Some(copy_name),
        ..Executable::new(cold, limits, runtime_memory)
    })
}

fn is_for_kattis(build: Build<'_>) -> bool {
    build.options.judge_rules.site == Site::Kattis
}

fn profile(sampling: Sampling<'_>) -> Option<Vec<u32>> {
    let mut executable = sampling.plain();
    (executable.files).push(File::text(SAMPLER, include_str!("sampler.py")));
    let argv = &mut executable.cold.argv;
    argv.insert(argv.len() - 1, SAMPLER.into());
    let own_frame = pattern(&format!(r#"{COPY_STEM}\.py", line (\d+)"#));
    let innermost = |stack: &str| own_frame.captures(stack)?[1].parse().ok();
    let samples = sampling.run(executable)?;
    Some(
        samples
            .split("most recent call first")
            .filter_map(innermost)
            .collect(),
    )
}

/// Returns the interpreter to run the program with, and whether that is PyPy.
fn check_syntax(build: Build<'_>, copy_name: &str, text: &str) -> Result<(Located, bool)> {
    let mut python = build.locate(&PYTHON)?;
    let is_judged_on_kattis = is_for_kattis(build) && build.options.purpose != Purpose::Jury;
    if !python.is_chosen && (is_judged_on_kattis || build.source.tag.as_deref() == Some("pypy3")) {
        python.path = find_executable("pypy3").unwrap_or(python.path);
    }
    // A version manager's shim is slow to start, so it is asked only once what it stands for.
    static REAL_PATHS: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let found = python.path.clone();
    if let Some(real_path) = lock(&REAL_PATHS).get(&found).filter(|_| !python.is_chosen) {
        python.path.clone_from(real_path);
    }
    let mut check = python.command(["-S", "-W", "ignore"]);
    check.extend(["-c", include_str!("check.py"), copy_name].map(Into::into));
    check.extend(is_for_kattis(build).then(|| "may-be-python-2".into()));
    let printed = BuildFolder::new(build, copy_name, text)?.run(check, ENVIRONMENT)?;
    let last_line = printed.lines().last().unwrap_or_default();
    let (is_pypy, real_path) = last_line.split_once(' ').unwrap_or_default();
    // A wrapper that the user chose may do more than pass its arguments on.
    if !python.is_chosen && Path::new(real_path).is_file() {
        python.path = real_path.into();
        lock(&REAL_PATHS).insert(found, real_path.into());
    }
    Ok((python, is_pypy == "True"))
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    Crash {
        is_uncaught: stderr.contains(TRACEBACK),
        failed_assertion: failed_assertion(stderr),
        out_of_memory: stderr.contains("\nMemoryError"),
        ..crash::from_stderr(exit, stderr)
    }
}

/// The message of the assertion that ends the last traceback, or its statement if it has none.
fn failed_assertion(stderr: &str) -> Option<String> {
    let (_, traceback) = stderr.rsplit_once(TRACEBACK)?;
    let lines: Vec<&str> = traceback.lines().skip(1).collect();
    let (frames, error) = lines.split_at(lines.iter().position(|line| !line.starts_with(' '))?);
    if let Some(message) = error.join("\n").strip_prefix("AssertionError: ") {
        return Some(message.to_owned());
    }
    let innermost = frames.iter().rposition(|line| line.starts_with("  File "));
    let statement = innermost.and_then(|frame| frames.get(frame + 1));
    let statement = statement.map_or("assert", |line| line.trim());
    (error[0] == "AssertionError").then(|| format!("`{statement}` failed"))
}
