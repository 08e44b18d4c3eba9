//! Java, whatever its class, package and file are called.

mod classes;
mod compile;

use std::ffi::OsString;
use std::thread;

use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::{Error, Result};
use crate::base::sync::join;
use crate::base::text::pattern;
use crate::os::{self, Exit};
use crate::program::build::{
    Allowance, Build, BuildOptions, Executable, File, Purpose, Source, Tool, Warm, judge_launch,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Switch, Widening};
pub(super) use compile::CLASS_FOLDER;

static JAVAC: Tool = Tool {
    flag: "javac",
    variable: "BOARDFUZZ_JAVAC",
    help: "The Java compiler",
    commands: &["javac"],
};
static JAVA: Tool = Tool {
    flag: "java",
    variable: "BOARDFUZZ_JAVA",
    help: "The Java runtime",
    commands: &["java"],
};

static FACTS: Facts = Facts {
    extensions: &["java"],
    tools: &[&JAVAC, &JAVA],
    runtimes: &["java"],
    empty_program: "public class Main { public static void main(String[] args) {} }",
    is_rarely_installed: false,
};

pub(super) const ALLOWANCE: Allowance = Allowance {
    time_factor: 2,
    extra_seconds: 1,
    memory_factor: 2,
    extra_mebibytes: 16,
};

/// All that is not the heap, with room for a deep stack. It is only there to end a runaway.
const RUNTIME_MEMORY: u64 = 768 << 20;

const HOST_CLASS: &str = "boardfuzz.BoardfuzzHost";

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_java::LANGUAGE.into(),
    roles: &[],
    is_indented: false,
    terminator: ";",
    checks_assignment: true,
    slips: &[
        ("println", "print"),
        ("print", "println"),
        ("nextLine", "next"),
        ("next", "nextLine"),
        ("MAX_VALUE", "MIN_VALUE"),
        ("MIN_VALUE", "MAX_VALUE"),
    ],
    resets: &[
        "{}.clear();",
        "java.util.Arrays.fill({}, 0);",
        "java.util.Arrays.fill({}, false);",
    ],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[
            ("int", "long"),
            ("float", "double"),
            ("Integer", "Long"),
            ("parseInt", "parseLong"),
            ("nextInt", "nextLong"),
        ],
        cast: "(long) {}",
        suffix: "L",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: "BoardfuzzSwitch.EDIT",
        mark: "BoardfuzzSwitch.mark({});",
        choice: Choice::Ternary,
        has_dynamic_globals: true,
    }),
};

/// Static fields are set before `main` gets its arguments, so these are read from the command line.
const SWITCH: &str = r#"
class BoardfuzzSwitch {
    static final String COMMAND = java.lang.System.getProperty("sun.java.command");
    static final int EDIT = java.lang.Integer.parseInt(COMMAND.substring(COMMAND.lastIndexOf(' ') + 1));
    static final java.util.BitSet MARKED = new java.util.BitSet();
    static void mark(int statement) {
        if (!MARKED.get(statement)) java.lang.System.err.println("\nboardfuzz_mark " + statement);
        MARKED.set(statement);
    }
}
"#;

pub(super) struct Java;

impl Language for Java {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        on_the_jvm(build, || compile::compile(build, &[]), &[])
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let out_of_memory = stderr.contains("java.lang.OutOfMemoryError");
        // It exits with 0 when the thread that died was not the main one.
        let lost_a_thread = stderr.contains("Exception in thread \"");
        (exit != Exit::SUCCESS || lost_a_thread).then(|| Crash {
            is_uncaught: lost_a_thread || out_of_memory,
            out_of_memory,
            ..crash::from_excerpt(exit, crash::stack_trace_excerpt(stderr, "java.base/"))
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

fn host_classes(build: Build<'_>) -> Result<Vec<File>> {
    let source = &Source::in_memory(&build.source.name, "");
    let options = &BuildOptions {
        purpose: Purpose::Trial,
        ..build.options.clone()
    };
    let build = Build {
        source,
        options,
        ..build.quietly()
    };
    let mut files = compile::compile(build, compile::HOST)?;
    files.retain(|file| file.path.starts_with(CLASS_FOLDER));
    Ok(files)
}

/// Codeforces sets this property to `true` and Baekjoon to `1`. A program that cares gets the one
/// that it names nearest to where it asks.
fn online_judge(source: &str) -> &'static str {
    let asked_at = source.find("\"ONLINE_JUDGE\"").unwrap_or(0);
    let distance = |sign: &str| {
        let sign = pattern(sign);
        let places = sign.find_iter(source).map(|found| found.start());
        places
            .map(|at| at.abs_diff(asked_at))
            .min()
            .unwrap_or(usize::MAX)
    };
    if distance(r#""1"|getInteger"#) < distance(r#""true"|(get|parse|to)Boolean|Boolean\."#) {
        "1"
    } else {
        "true"
    }
}

/// `compile` gives the program's classes, in `CLASS_FOLDER`, and the `libraries`.
pub(super) fn on_the_jvm(
    build: Build<'_>,
    compile: impl FnOnce() -> Result<Vec<File>>,
    libraries: &[&str],
) -> Result<Executable> {
    let (files, host) = thread::scope(|scope| {
        let host = scope.spawn(|| host_classes(build));
        (compile(), join(host))
    });
    let (files, host_files, java) = (files?, host?, build.locate(&JAVA)?);
    let class_path = [&[CLASS_FOLDER], libraries]
        .concat()
        .join(os::PATH_LIST_SEPARATOR);
    let main = classes::main_class(&files).ok_or_else(|| Error::CannotRun {
        file: build.source.name.clone(),
        cause: "no class in it has a `main` method".to_owned(),
    })?;

    // It is the heap that is limited. The young generation comes on top, and is small, so that
    // one array can have all the rest.
    let limits = build.options.limits(ALLOWANCE);
    let old = (limits.memory >> 20).clamp(8, 1 << 16);
    let (young, stack) = ((old / 16).clamp(4, 32), (old / 4).clamp(16, 256));
    let sizes = [
        format!("-Xmx{}m", old + young),
        format!("-Xmn{young}m"),
        format!("-Xss{stack}m"),
    ];
    let online_judge = format!("-DONLINE_JUDGE={}", online_judge(&build.source.text));
    let options = [
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        &online_judge,
        "-DBOJ=1",
        "-cp",
        &class_path,
    ];
    let launch = |rest: &[&str]| {
        let mut argv = java.command(sizes.iter().map(String::as_str).chain(options));
        argv.extend(rest.iter().map(OsString::from));
        judge_launch(argv, &[], limits)
    };
    // Cases are too short, and classes thrown away too soon, for the optimizing compiler to pay.
    let host = [
        "-XX:TieredStopAtLevel=1",
        HOST_CLASS,
        CLASS_FOLDER,
        &main.name,
    ];
    Ok(Executable {
        cold: launch(&[&main.name]),
        warm: if classes::may_change_the_machine(&files) {
            Warm::Unable("it may change the Java virtual machine for good")
        } else {
            Warm::Host(launch(&host))
        },
        files: [files, host_files].concat(),
        true_places: Vec::new(),
        copy_name: main.source_file,
        limits,
        runtime_memory: RUNTIME_MEMORY,
    })
}
