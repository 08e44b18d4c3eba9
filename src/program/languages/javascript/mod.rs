//! JavaScript, on Node. A syntax error is a compile error.

mod call;

use super::{Language, SeveralFiles, crash};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::os::{self, Exit, IS_WINDOWS, Launch, Limits};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Environment, Executable, File, Located, Site, Tool,
    Warm, judge_launch, stack_size,
};
use crate::program::feedback::{Instrumentation, Probes, build_with_probes};
use crate::program::outcome::Crash;
use crate::program::profile::Sampling;
use crate::program::syntax::{Grammar, Switch};

static NODE: Tool = Tool {
    flag: "node",
    variable: "BOARDFUZZ_NODE",
    help: "The JavaScript runtime",
    commands: &["node", "nodejs"],
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    tools: &[&NODE],
    runtimes: &["node"],
    is_rarely_installed: false,
    several_files: SeveralFiles::Imported,
    empty_program: "",
    build,
    read_crash,
    has_lost_a_thread: |_| false,
    sanitizer: None,
    instrumentation: Some(Instrumentation::Rewritten(&PROBES)),
    profiler: Some(profile),
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: Some(&call::CALLING),
};

const ALLOWANCE: Allowance = Allowance {
    time_factor: 3,
    extra_seconds: 2,
    memory_factor: 2,
    extra_mebibytes: 0,
};

/// This covers Node itself, and the young generation of its heap.
const RUNTIME_MEMORY: u64 = 112 << 20;

/// The size of the stack that `node.exe` was linked with.
const STACK_ON_WINDOWS: u64 = 8 << 20;

/// testcase-ac sets Node no memory limit. This one is only there to end a runaway.
const RUNAWAY_MEMORY: u64 = 1 << 30;

/// With io_uring, some versions of Node would open files where boardfuzz cannot watch them.
const ENVIRONMENT: Environment = &[
    ("NODE_EXTRA_CA_CERTS", None),
    ("UV_USE_IO_URING", Some("0")),
];

const HOST: &str = "boardfuzz_host.cjs";
const NEIGHBOURS: &str = "boardfuzz_neighbours.cjs";
const SAMPLER: &str = "boardfuzz_sampler.cjs";
const DEV_STDIN: &str = "boardfuzz_dev_stdin.cjs";

/// What Node prints last when nothing has caught an error.
const FOOTER: &str = "\nNode.js v";

/// Returns the name of the copy, whose extension tells Node how to read it. A script is an ES
/// module if it parses only as one.
fn check_syntax(build: Build<'_>, node: &Located) -> Result<String> {
    let check = |extension: &str| {
        let copy_name = format!("{COPY_STEM}.{extension}");
        let mut argv = node.command(["--check"]);
        argv.push((&copy_name).into());
        BuildFolder::new(build, &copy_name, &build.source.text)?.run(argv, ENVIRONMENT)?;
        Ok(copy_name)
    };
    if build.source.has_extension("mjs") {
        return check("mjs");
    }
    match check("cjs") {
        Err(Error::Compile { messages, .. }) if messages.contains("ES module") => check("mjs"),
        Err(error @ Error::Compile { .. }) => check("mjs").or(Err(error)),
        checked => checked,
    }
}

/// Whether the source may `import` more than Node's usual modules. The hook that finds the others
/// can double the time that Node takes to start, so it is only installed then.
fn imports_files(source: &str) -> bool {
    let usual =
        pattern(r#"^["'](node:|(assert|events|fs|os|path|process|readline|stream|util)["'/])"#);
    pattern(r#"\bimport\s*\(\s*(.{0,12})|\b(?:from|import)\s*(["'].{0,12})"#)
        .captures_iter(source)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .any(|specifier| !usual.is_match(specifier.as_str()))
}

static PROBES: Probes = Probes {
    runtime: include_str!("probes.cjs"),
    prefix: "boardfuzzProbes.",
    around_body: [
        "boardfuzzProbes.enter(); try {",
        "} finally { boardfuzzProbes.leave(); }",
    ],
    abrupt_exit: None,
    environment: &[],
};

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
    extremes: &["Math.max", "Math.min"],
    resets: &[],
    deep_recursion: None,
    widening: None,
    switch: Switch::Loader(|_| include_str!("loader.cjs").to_owned()),
};

fn build(build: Build<'_>) -> Result<Executable> {
    let source = &*build.source.completed(call::complete);
    let build = Build { source, ..build };
    let node = build.locate(&NODE)?;
    let copy_name = check_syntax(build, &node)?;
    let mut limits = build.options.limits(ALLOWANCE);
    if build.options.judge_rules.site == Site::TestcaseAc && build.options.memory_limit.is_none() {
        limits.memory = limits.memory.max(RUNAWAY_MEMORY);
    }
    let launch = launch_node(build, &node, limits);
    let warm = if copy_name.ends_with(".mjs") {
        Warm::Unable("it is an ES module")
    } else if pattern(r"\bimport\s*\(").is_match(&build.source.text) {
        Warm::Unable("it imports an ES module")
    } else {
        Warm::Host(launch.with_arguments(&[HOST, &copy_name]))
    };
    let cold = launch.with_arguments(&[&copy_name]);
    Ok(Executable {
        warm,
        files: vec![
            File::text(&copy_name, &build.source.text),
            File::text(HOST, include_str!("host.cjs")),
            File::text(NEIGHBOURS, include_str!("neighbours.cjs")),
            File::text(DEV_STDIN, include_str!("dev_stdin.cjs")),
        ],
        copy_name: Some(copy_name),
        ..Executable::new(cold, limits, RUNTIME_MEMORY)
    })
}

fn profile(sampling: Sampling<'_>) -> Option<Vec<u32>> {
    let probes = Probes {
        runtime: "",
        ..PROBES
    };
    let (mut executable, sites) = build_with_probes(sampling.build, &LANGUAGE, &probes)?;
    (executable.files).push(File::text(SAMPLER, include_str!("sampler.cjs")));
    (executable.cold.argv).insert(1, format!("--require=./{SAMPLER}").into());
    let line_of = |site: &str| sites.lines_at(site.parse().ok()?)?.first().copied();
    Some(
        sampling
            .run(executable)?
            .lines()
            .filter_map(line_of)
            .collect(),
    )
}

/// All of the command but the script to run.
fn launch_node(build: Build<'_>, node: &Located, limits: Limits) -> Launch {
    // Node may use half of the real stack. Its heap is so small that garbage is collected before
    // it counts against the limit.
    let largest_stack = IS_WINDOWS
        .then_some(STACK_ON_WINDOWS)
        .or(os::largest_stack());
    let stack = stack_size(limits).min(largest_stack.unwrap_or(u64::MAX));
    let stack_kibibytes = ((stack / 2) >> 10).clamp(984, 65536);
    let heap_mebibytes = (limits.memory >> 20).clamp(32, 1 << 17);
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
    let mut launch = judge_launch(argv, ENVIRONMENT, limits);
    let imports = imports_files(&build.source.text).then(|| "1".into());
    launch.env.push(build.source.neighbours_variable());
    launch.env.push(("BOARDFUZZ_IMPORTS".to_owned(), imports));
    launch
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let out_of_memory = stderr.contains("JavaScript heap out of memory");
    // Before version 17, Node prints no footer, but it does point at the line.
    let signs = [FOOTER, "^\n\n", "--trace-uncaught"];
    let (report, _) = stderr.rsplit_once(FOOTER).unwrap_or((stderr, ""));
    Crash {
        is_uncaught: out_of_memory || signs.iter().any(|sign| stderr.contains(sign)),
        out_of_memory,
        may_be_stack_overflow: exit.is_bad_access()
            || stderr.contains("Maximum call stack size exceeded"),
        ..crash::from_stack_trace(exit, report, "node:internal")
    }
}
