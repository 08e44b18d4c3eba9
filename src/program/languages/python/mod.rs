//! Python. A syntax error is a compile error, as on the judge.

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::os::{Exit, IS_WINDOWS, PATH_LIST_SEPARATOR};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Executable, File, Tool, Warm, find_executable,
    judge_launch,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Grammar, Switch};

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

static FACTS: Facts = Facts {
    extensions: &["py", "py3", "pypy", "pypy3"],
    tools: &[&PYTHON],
    runtimes: &["python", "pypy", "py"],
    empty_program: "",
    is_rarely_installed: false,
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

const ENVIRONMENT: &[(&str, Option<&str>)] = &[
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
const STIRRER: &str = "boardfuzz_stir.py";
const SITE_FOLDER: &str = "boardfuzz_site";

const TRACEBACK: &str = "Traceback (most recent call last)";

/// Also prints whether it is PyPy, and the real interpreter: a version manager's shim takes longer
/// to start than that does.
const CHECK_SYNTAX: &str = "import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError):
    import traceback
    sys.exit(''.join(traceback.format_exception_only(*sys.exc_info()[:2])))
print('__pypy__' in sys.builtin_module_names, sys.executable or '')";

/// A comment on the first or the second line, up to the encoding that it declares.
static DECLARED_ENCODING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"));

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    roles: &[],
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
    resets: &[],
    deep_recursion: Some("import sys\nsys.setrecursionlimit(10**6)"),
    widening: None,
    switch: Switch::Loader(loader),
};

/// It names the modules that the source imports, so that the warm host has them loaded.
fn loader(source: &str) -> String {
    let import = pattern(r"(?m)^(?:import|from) +([a-z]+)\b");
    let names: String = import
        .captures_iter(source)
        .map(|import| format!("{}, ", &import[1]))
        .collect();
    format!("if not __name__: [{names}]\n{}", include_str!("loader.py"))
}

/// Ours, and then the user's own.
fn module_path() -> OsString {
    let mut path = OsString::from(SITE_FOLDER);
    if let Some(users) = std::env::var_os("PYTHONPATH").filter(|users| !users.is_empty()) {
        path.push(PATH_LIST_SEPARATOR);
        path.push(users);
    }
    path
}

pub(super) struct Python;

impl Language for Python {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let (mut python, copy_name) = (build.locate(&PYTHON)?, format!("{COPY_STEM}.py"));
        if !python.is_chosen && build.source.tag.as_deref() == Some("pypy3") {
            python.path = find_executable("pypy3").unwrap_or(python.path);
        }
        // The copy is UTF-8, whatever the original declares.
        let text = DECLARED_ENCODING.replace(&build.source.text, "${1}utf-8");
        let mut check = python.command(["-W", "ignore"]);
        check.extend(["-c", CHECK_SYNTAX, &copy_name].map(Into::into));
        let printed = BuildFolder::new(build, &copy_name, &text)?.run(check, ENVIRONMENT)?;
        let (is_pypy, interpreter) = printed
            .lines()
            .last()
            .and_then(|line| line.split_once(' '))
            .unwrap_or_default();
        let (allowance, runtime_memory) = match is_pypy {
            "True" => (PYPY_ALLOWANCE, PYPY_MEMORY),
            _ => (ALLOWANCE, CPYTHON_MEMORY),
        };
        // A wrapper that the user chose may do more than pass its arguments on.
        if !python.is_chosen && Path::new(interpreter).is_file() {
            python.path = interpreter.into();
        }

        let limits = build.options.limits(allowance);
        let launch = |scripts: &[&str]| {
            let mut argv = python.command(["-W", "ignore"]);
            argv.extend(scripts.iter().map(Into::into));
            let mut launch = judge_launch(argv, ENVIRONMENT, limits);
            launch.env.extend([
                build.source.neighbours_variable(),
                ("PYTHONPATH".to_owned(), Some(module_path())),
            ]);
            launch
        };
        let neighbours = File::text(
            &format!("{SITE_FOLDER}/sitecustomize.py"),
            include_str!("neighbours.py"),
        );
        let (cold, warm, own_file) = if build.options.is_stirred {
            let stirrer = File::text(STIRRER, include_str!("stir.py"));
            (launch(&[STIRRER, &copy_name]), Warm::Never, stirrer)
        } else {
            let host = File::text(HOST, include_str!("host.py"));
            (
                launch(&[&copy_name]),
                Warm::by_forking(launch(&[HOST, &copy_name])),
                host,
            )
        };
        Ok(Executable {
            cold,
            warm,
            true_places: Vec::new(),
            files: vec![File::text(&copy_name, &text), own_file, neighbours],
            copy_name: Some(copy_name),
            limits,
            runtime_memory,
        })
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let is_uncaught = stderr.contains(TRACEBACK);
        // It exits with 0 when the thread that died was not the main one.
        let lost_a_thread = is_uncaught && stderr.contains("Exception in thread");
        if exit == Exit::SUCCESS && !lost_a_thread {
            return None;
        }
        Some(Crash {
            is_uncaught,
            failed_assertion: failed_assertion(stderr),
            out_of_memory: stderr.contains("\nMemoryError"),
            ..crash::from_excerpt(exit, crash::stderr_excerpt(stderr))
        })
    }

    fn sanitizer(&self) -> Option<&dyn Sanitizer> {
        None
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn other_dialect(&self, _build: Build<'_>) -> Option<&'static str> {
        None
    }
}

/// If the last traceback ends in one: its message or, where it has none, the statement.
fn failed_assertion(stderr: &str) -> Option<String> {
    let (_, traceback) = stderr.rsplit_once(TRACEBACK)?;
    let lines: Vec<&str> = traceback.lines().skip(1).collect();
    let (frames, error) = lines.split_at(lines.iter().position(|line| !line.starts_with(' '))?);
    if let Some(message) = error.join("\n").strip_prefix("AssertionError: ") {
        return Some(message.to_owned());
    }
    let innermost = frames.iter().rposition(|line| line.starts_with("  File "));
    let statement = innermost.and_then(|frame| frames.get(frame + 1));
    (error[0] == "AssertionError").then(|| {
        format!(
            "`{}` failed",
            statement.map_or("assert", |line| line.trim())
        )
    })
}
