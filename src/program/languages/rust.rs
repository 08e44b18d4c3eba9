//! Rust.

use std::ffi::OsStr;

use super::c_family::{
    HOST_FILE, HOST_SOURCE, KEEP_RELOCATIONS, PROBES_SOURCE, RUNTIME_FILE, SAMPLER_SOURCE,
};
use super::{Language, SeveralFiles, crash};
use crate::base::error::Result;
use crate::os::{Exit, IS_LINUX, IS_WINDOWS};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Environment, Executable, File, Tool, Warm, cache,
    executable_name, stack_size,
};
use crate::program::elf::Elf;
use crate::program::feedback::Instrumentation;
use crate::program::outcome::Crash;
use crate::program::profile::Sampling;
use crate::program::syntax::{Branches, Choice, Grammar, Switch, Widening};

static RUSTC: Tool = Tool {
    flag: "rustc",
    variable: "BOARDFUZZ_RUSTC",
    help: "The Rust compiler",
    commands: &["rustc"],
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["rs"],
    tools: &[&RUSTC],
    runtimes: &[],
    is_rarely_installed: false,
    several_files: SeveralFiles::Unsupported,
    empty_program: "fn main() {}",
    build: |build| build_with(build, &[], ""),
    read_crash,
    has_lost_a_thread: |_| false,
    sanitizer: None,
    instrumentation: Some(Instrumentation::Compiled(build_instrumented)),
    profiler: if IS_LINUX { Some(profile) } else { None },
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: None,
};

const ALLOWANCE: Allowance = Allowance {
    extra_mebibytes: 16,
    ..Allowance::NONE
};

/// A statically linked program forks sooner, since it has far fewer pages to map.
const STATIC: &[&str] = &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

/// These make LLVM insert the calls that `probes.c` takes, in code that is left unoptimized.
const COVERAGE: &[&str] = &[
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Cdebuginfo=line-tables-only",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

const ENVIRONMENT: Environment = &[("RUST_BACKTRACE", None)];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_rust::LANGUAGE.into(),
    roles: &[],
    is_indented: false,
    terminator: ";",
    checks_assignment: true,
    slips: &[("println", "print"), ("print", "println")],
    extremes: &["std::cmp::max", "std::cmp::min"],
    resets: &["{}.clear();"],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[
            ("i32", "i64"),
            ("u32", "u64"),
            ("f32", "f64"),
            ("i64", "i128"),
            ("u64", "u128"),
        ],
        cast: "({} as i64)",
        suffix: "",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: concat!("crate", "::boardfuzz_edit()"),
        mark: concat!("crate", "::boardfuzz_mark({});"),
        choice: Choice::IfElse,
        has_dynamic_globals: false,
    }),
};

const SWITCH: &str = r#"
static BOARDFUZZ_EDIT: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
static BOARDFUZZ_MARKED: std::sync::Mutex<[bool; 1 << 16]> = std::sync::Mutex::new([false; 1 << 16]);
fn boardfuzz_edit() -> i32 {
    *BOARDFUZZ_EDIT.get_or_init(|| std::env::args().nth(1).unwrap().parse().unwrap())
}
fn boardfuzz_mark(statement: usize) {
    if !std::mem::replace(&mut BOARDFUZZ_MARKED.lock().unwrap()[statement], true) {
        eprintln!("\nboardfuzz_mark {}", statement)
    }
}
"#;

fn build_instrumented(build: Build<'_>) -> Result<Executable> {
    let mut linking = vec!["-O2", "-DBOARDFUZZ_RUST", RUNTIME_FILE];
    linking.extend(IS_LINUX.then_some(KEEP_RELOCATIONS));
    let linking = format!("-Clink-args={}", linking.join(" "));
    build_with(build, &[COVERAGE, &[&linking]].concat(), PROBES_SOURCE)
}

fn profile(sampling: Sampling<'_>) -> Option<Vec<u32>> {
    // The unwinder comes again, since the linker has passed it by the time that it meets the sampler.
    let linking = format!("-Clink-args={RUNTIME_FILE} -lgcc_eh");
    let flags = ["-Cdebuginfo=line-tables-only", &linking];
    let executable = build_with(sampling.build, &flags, SAMPLER_SOURCE).ok()?;
    Elf::of(&executable)?.sampled_lines(&sampling.run(executable.clone())?)
}

/// `flags` go after the usual ones, and win over them. They may link in `runtime`, which is C code.
fn build_with(build: Build<'_>, flags: &[&str], runtime: &str) -> Result<Executable> {
    let (copy_name, limits) = (format!("{COPY_STEM}.rs"), build.options.limits(ALLOWANCE));
    let files = compile(build, &copy_name, flags, runtime, stack_size(limits))?;
    let has_host = files.iter().any(|file| file.path.ends_with(HOST_FILE));
    let mut executable = Executable::native(files, &copy_name, ENVIRONMENT, limits);
    if has_host {
        executable.warm = Warm::Forks(executable.cold.clone());
    } else if !IS_WINDOWS {
        executable.warm = Warm::Unable("its linker cannot compile the warm host, which is in C");
    }
    Ok(executable)
}

/// The files include the source of the warm host if that was linked in.
fn compile(
    build: Build<'_>,
    copy_name: &str,
    flags: &[&str],
    runtime: &str,
    stack: u64,
) -> Result<Vec<File>> {
    let (rustc, program) = (build.locate(&RUSTC)?, executable_name());
    let mut words = vec![copy_name, "-o", &program];
    words.extend(["-Awarnings", "--cfg", "ONLINE_JUDGE"]);
    let optimization = if build.options.purpose.is_draft() {
        words.extend(["-Cdebug-assertions=off", "--error-format=short"]);
        "-Copt-level=1"
    } else {
        "-Copt-level=3"
    };
    // Unlike a C compiler, `rustc` refuses an option that is given twice.
    let users_flags = rustc.flags.join(OsStr::new(" "));
    for (option, default) in [("--edition", "--edition=2021"), ("opt-level", optimization)] {
        if !users_flags.to_string_lossy().contains(option) {
            words.push(default);
        }
    }
    words.extend(flags);
    let mut folder = BuildFolder::new(build, copy_name, &build.source.text)?;
    // `rustc` is usually a proxy that stays the same while the compiler behind it changes.
    let version = folder.run(vec![rustc.path.clone().into(), "-vV".into()], ENVIRONMENT)?;
    // On Windows an executable states the size of its own stack.
    let stack = match version.contains("-msvc") {
        true => format!("-Clink-arg=/STACK:{stack}"),
        false => format!("-Clink-arg=-Wl,--stack,{stack}"),
    };
    words.extend(IS_WINDOWS.then_some(&*stack));
    let (text, flags) = (&*build.source.text, [&words, STATIC].concat().join(" "));
    let ingredients = [
        text,
        HOST_SOURCE,
        runtime,
        &version,
        &rustc.identity(),
        &flags,
    ];
    cache::get_or_build(build, &ingredients, || {
        folder.write(HOST_FILE, HOST_SOURCE)?;
        folder.write(RUNTIME_FILE, runtime)?;
        // The linker is a C compiler and can compile the host, unless the user has chosen another.
        let host = format!("-Clink-arg={HOST_FILE}");
        let variants = match IS_WINDOWS {
            true => vec![vec![]],
            false => vec![[&[&*host], STATIC].concat(), vec![&host], vec![]],
        };
        let compile = |linking: Vec<&str>| {
            folder.run(rustc.command(words.iter().chain(&linking)), ENVIRONMENT)?;
            let mut files = vec![folder.read(&program)?];
            if !linking.is_empty() {
                files.push(folder.read(HOST_FILE)?);
            }
            Ok(files)
        };
        build.first_that_compiles(variants, compile, |errors| errors.len() - 1)
    })
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let out_of_memory = stderr.contains("memory allocation of ");
    Crash {
        is_uncaught: out_of_memory || stderr.contains(" panicked at "),
        out_of_memory,
        may_be_stack_overflow: stderr.contains("has overflowed its stack"),
        ..crash::from_stderr(exit, stderr)
    }
}
