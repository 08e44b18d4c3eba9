//! JavaScript, on Node. A syntax error is a compile error.

use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::os::{self, Exit, IS_WINDOWS};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Executable, File, Located, Site, Tool, Warm,
    judge_launch, stack_size,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Grammar, Switch};

static NODE: Tool = Tool {
    flag: "node",
    variable: "BOARDFUZZ_NODE",
    help: "The JavaScript runtime",
    commands: &["node", "nodejs"],
};

static FACTS: Facts = Facts {
    extensions: &["js", "cjs", "mjs"],
    tools: &[&NODE],
    runtimes: &["node"],
    empty_program: "",
    is_rarely_installed: false,
};

const ALLOWANCE: Allowance = Allowance {
    time_factor: 3,
    extra_seconds: 2,
    memory_factor: 2,
    extra_mebibytes: 0,
};

/// Node itself, and the young generation of its heap.
const RUNTIME_MEMORY: u64 = 112 << 20;

/// What `node.exe` was linked with.
const STACK_ON_WINDOWS: u64 = 8 << 20;

/// testcase-ac sets Node no memory limit. This one is only there to end a runaway.
const RUNAWAY_MEMORY: u64 = 1 << 30;

/// Without the second, some versions would open files where no watch can see it.
const ENVIRONMENT: &[(&str, Option<&str>)] = &[
    ("NODE_EXTRA_CA_CERTS", None),
    ("UV_USE_IO_URING", Some("0")),
];

const HOST: &str = "boardfuzz_host.cjs";
const NEIGHBOURS: &str = "boardfuzz_neighbours.cjs";
const DEV_STDIN: &str = "boardfuzz_dev_stdin.cjs";

/// What Node prints last when nothing has caught an error.
const SIGN_OFF: &str = "\nNode.js v";

/// The two ways in which Node can read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    CommonJs,
    Module,
}

impl Form {
    fn copy_name(self) -> String {
        match self {
            Self::CommonJs => format!("{COPY_STEM}.cjs"),
            Self::Module => format!("{COPY_STEM}.mjs"),
        }
    }

    /// Asks Node: a script is a module if that is the only way in which it parses.
    fn of(build: Build<'_>, node: &Located) -> Result<Self> {
        let check = |form: Self| {
            let mut argv = node.command(["--check"]);
            argv.push(form.copy_name().into());
            let mut folder = BuildFolder::new(build, &form.copy_name(), &build.source.text)?;
            folder.run(argv, ENVIRONMENT).map(|_| form)
        };
        if build.source.has_extension("mjs") {
            return check(Self::Module);
        }
        match check(Self::CommonJs) {
            Err(Error::Compile { messages, .. }) if messages.contains("ES module") => {
                check(Self::Module)
            }
            Err(error @ Error::Compile { .. }) => check(Self::Module).or(Err(error)),
            checked => checked,
        }
    }
}

/// Whether it may import, in the way of ES modules, more than Node's usual ones. The hook that
/// finds the rest can double the time that Node takes to start.
fn imports_files(source: &str) -> bool {
    let usual =
        pattern(r#"^["'](node:|(assert|events|fs|os|path|process|readline|stream|util)["'/])"#);
    pattern(r#"\bimport\s*\(\s*(.{0,12})|\b(?:from|import)\s*(["'].{0,12})"#)
        .captures_iter(source)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .any(|specifier| !usual.is_match(specifier.as_str()))
}

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    roles: &[],
    is_indented: false,
    terminator: ";",
    checks_assignment: false,
    slips: &[
        ("()", "((a, b) => a - b)"),
        ("(\" \")", "(\" \").map(Number)"),
        ("(' ')", "(' ').map(Number)"),
        ("===", "=="),
        ("!==", "!="),
        ("Number", "BigInt"),
        ("Infinity", "-Infinity"),
        ("shift", "pop"),
        ("pop", "shift"),
    ],
    resets: &[],
    deep_recursion: None,
    widening: None,
    switch: Switch::Loader(|_| include_str!("loader.cjs").to_owned()),
};

pub(super) struct JavaScript;

impl Language for JavaScript {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let node = build.locate(&NODE)?;
        let form = Form::of(build, &node)?;
        let (copy_name, mut limits) = (form.copy_name(), build.options.limits(ALLOWANCE));
        if build.options.judge.site == Site::TestcaseAc && build.options.memory_limit.is_none() {
            limits.memory = limits.memory.max(RUNAWAY_MEMORY);
        }
        // Half of the real stack, and a heap so small that garbage is collected before it counts.
        let largest = if IS_WINDOWS {
            Some(STACK_ON_WINDOWS)
        } else {
            os::largest_stack()
        };
        let stack = stack_size(limits).min(largest.unwrap_or(u64::MAX));
        let stack_kibibytes = ((stack / 2) >> 10).clamp(984, 65536);
        let heap_mebibytes = (limits.memory >> 20).clamp(32, 1 << 17);
        let launch = |scripts: &[&str]| {
            let mut argv = node.command([
                format!("--stack-size={stack_kibibytes}"),
                format!("--max-old-space-size={heap_mebibytes}"),
                "--max-semi-space-size=16".to_owned(),
            ]);
            if IS_WINDOWS {
                argv.extend(["--require".into(), format!("./{DEV_STDIN}").into()]);
            }
            if build.source.folder.is_some() {
                argv.extend(["--require".into(), format!("./{NEIGHBOURS}").into()]);
            }
            argv.extend(scripts.iter().map(Into::into));
            let mut launch = judge_launch(argv, ENVIRONMENT, limits);
            let imports = imports_files(&build.source.text).then(|| "1".into());
            launch.env.extend([
                build.source.neighbours_variable(),
                ("BOARDFUZZ_IMPORTS".to_owned(), imports),
            ]);
            launch
        };
        Ok(Executable {
            true_places: Vec::new(),
            cold: launch(&[&copy_name]),
            warm: match form {
                Form::CommonJs if pattern(r"\bimport\s*\(").is_match(&build.source.text) => {
                    Warm::Unable("it imports an ES module")
                }
                Form::CommonJs => Warm::Host(launch(&[HOST, &copy_name])),
                Form::Module => Warm::Unable("it is an ES module"),
            },
            files: vec![
                File::text(&copy_name, &build.source.text),
                File::text(HOST, include_str!("host.cjs")),
                File::text(NEIGHBOURS, include_str!("neighbours.cjs")),
                File::text(DEV_STDIN, include_str!("dev_stdin.cjs")),
            ],
            copy_name: Some(copy_name),
            limits,
            runtime_memory: RUNTIME_MEMORY,
        })
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let out_of_memory = stderr.contains("JavaScript heap out of memory");
        // Before version 17, Node does not sign off, but it does point at the line.
        let signs = [SIGN_OFF, "^\n\n", "--trace-uncaught"];
        let before_sign_off = stderr
            .rsplit_once(SIGN_OFF)
            .map_or(stderr, |(before, _)| before);
        (exit != Exit::SUCCESS).then(|| Crash {
            is_uncaught: out_of_memory || signs.iter().any(|sign| stderr.contains(sign)),
            out_of_memory,
            may_be_stack_overflow: exit.is_bad_access()
                || stderr.contains("Maximum call stack size exceeded"),
            ..crash::from_excerpt(
                exit,
                crash::stack_trace_excerpt(before_sign_off, "node:internal"),
            )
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
