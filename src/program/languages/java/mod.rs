//! Java, whatever its class, package and file are called.

mod call;
mod classes;
mod compile;

use std::thread;

use super::{Language, SeveralFiles, crash};
use crate::base::error::{Error, Result};
use crate::base::sync::join;
use crate::base::text::pattern;
use crate::os::{self, Exit, Launch, Limits};
use crate::program::build::{Allowance, Build, Executable, File, Tool, Warm, judge_launch};
use crate::program::feedback::{Instrumentation, Probes};
use crate::program::outcome::Crash;
use crate::program::profile::Sampling;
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

pub(super) static LANGUAGE: Language = Language {
    extensions: &["java"],
    tools: &[&JAVAC, &JAVA],
    runtimes: &["java"],
    is_rarely_installed: false,
    several_files: SeveralFiles::Linked,
    empty_program: "public class Main { public static void main(String[] args) {} }",
    build: |build| on_the_jvm(build, || compile::compile(build, &[]), &[]),
    read_crash,
    has_lost_a_thread,
    sanitizer: None,
    instrumentation: Some(Instrumentation::Rewritten(&PROBES)),
    profiler: Some(profile),
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: Some(&call::CALLING),
};

pub(super) const ALLOWANCE: Allowance = Allowance {
    time_factor: 2,
    extra_seconds: 1,
    memory_factor: 2,
    extra_mebibytes: 16,
};

/// This covers all that is not the heap, with room for a deep stack. It only ends a runaway.
const RUNTIME_MEMORY: u64 = 768 << 20;

const HOST_CLASS: &str = "boardfuzz.BoardfuzzHost";

static PROBES: Probes = Probes {
    runtime: include_str!("BoardfuzzProbes.java"),
    prefix: "BoardfuzzProbes.",
    around_body: [
        "BoardfuzzProbes.enter(); try {",
        "} finally { BoardfuzzProbes.leave(); }",
    ],
    abrupt_exit: Some("System.exit"),
    environment: &[],
};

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
    extremes: &["Math.max", "Math.min"],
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

/// Static fields are set before `main` gets its arguments, so the edit is read from a property.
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

pub(super) fn has_lost_a_thread(stderr: &str) -> bool {
    stderr.contains("Exception in thread \"")
}

pub(super) fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let out_of_memory = stderr.contains("java.lang.OutOfMemoryError");
    Crash {
        is_uncaught: has_lost_a_thread(stderr) || out_of_memory,
        out_of_memory,
        ..crash::from_stack_trace(exit, stderr, "java.base/")
    }
}

/// Codeforces sets this property to `true` and Baekjoon to `1`. A program that cares gets the one
/// that it names nearest to where it asks.
fn online_judge(source: &str) -> &'static str {
    let asked_at = source.find("\"ONLINE_JUDGE\"").unwrap_or(0);
    let distance = |sign: &str| {
        let sign = pattern(sign);
        let places = sign.find_iter(source).map(|found| found.start());
        let nearest = places.map(|at| at.abs_diff(asked_at)).min();
        nearest.unwrap_or(usize::MAX)
    };
    if distance(r#""1"|getInteger"#) < distance(r#""true"|(get|parse|to)Boolean|Boolean\."#) {
        "1"
    } else {
        "true"
    }
}

/// Builds a program of any language that runs on the Java virtual machine. `compile` gives the
/// program's classes, in `CLASS_FOLDER`, and the files that `libraries` names.
pub(super) fn on_the_jvm(
    build: Build<'_>,
    compile: impl FnOnce() -> Result<Vec<File>>,
    libraries: &[&str],
) -> Result<Executable> {
    let (files, host_files) = thread::scope(|scope| {
        let host = scope.spawn(|| build.internal("", compile::compile_host));
        (compile(), join(host))
    });
    let (files, host_files) = (files?, host_files?);
    let limits = build.options.limits(ALLOWANCE);
    let launch = launch_java(build, libraries, limits)?;
    let main = classes::main_class(&files).ok_or_else(|| Error::CannotRun {
        file: build.source.name.clone(),
        cause: "no class in it has a `main` method".to_owned(),
    })?;
    let warm = if classes::may_change_the_jvm(&files) {
        Warm::Unable("it may change the Java virtual machine for good")
    } else {
        // Cases are too short, and classes thrown away too soon, for the optimizing compiler to pay.
        let quick_start = "-XX:TieredStopAtLevel=1";
        Warm::Host(launch.with_arguments(&[quick_start, HOST_CLASS, CLASS_FOLDER, &main.name]))
    };
    Ok(Executable {
        warm,
        files: [files, host_files].concat(),
        copy_name: main.source_file,
        ..Executable::new(launch.with_arguments(&[&main.name]), limits, RUNTIME_MEMORY)
    })
}

pub(super) fn profile(sampling: Sampling<'_>) -> Option<Vec<u32>> {
    let mut executable = sampling.plain();
    let options = [
        "-Djava.system.class.loader=boardfuzz.Sampler",
        &format!("-Dboardfuzz.source={}", executable.copy_name.as_ref()?),
        // A stack can be read only at a safepoint. These leave one in every loop and every call.
        "-XX:TieredStopAtLevel=1",
        "-XX:-Inline",
    ];
    executable.cold.argv.splice(1..1, options.map(Into::into));
    let samples = sampling.run(executable)?;
    Some(
        samples
            .lines()
            .filter_map(|line| line.parse().ok())
            .collect(),
    )
}

/// All of the command but the class to start.
fn launch_java(build: Build<'_>, libraries: &[&str], limits: Limits) -> Result<Launch> {
    // The memory limit is that of the old generation, so that one array can fill it. A small young
    // generation comes on top.
    let old = (limits.memory >> 20).clamp(8, 1 << 16);
    let (young, stack) = ((old / 16).clamp(4, 32), (old / 4).clamp(16, 256));
    let class_path = [&[CLASS_FOLDER], libraries].concat();
    let argv = build.locate(&JAVA)?.command([
        &format!("-Xmx{}m", old + young),
        &format!("-Xmn{young}m"),
        &format!("-Xss{stack}m"),
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        &format!("-DONLINE_JUDGE={}", online_judge(&build.source.text)),
        "-DBOJ=1",
        "-cp",
        &class_path.join(os::PATH_LIST_SEPARATOR),
    ]);
    Ok(judge_launch(argv, &[], limits))
}
