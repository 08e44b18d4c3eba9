//! C#, on the .NET SDK or else on Mono. It needs no project file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Language, Sanitizer, SeveralFiles, crash, java};
use crate::base::error::{Error, Result};
use crate::base::folder::entries;
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{
    Build, BuildFolder, COPY_STEM, Environment, Executable, File, Located, Tool, cache,
    judge_launch,
};
use crate::program::outcome::{Crash, SanitizerReport};
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch, Widening};

static DOTNET: Tool = Tool {
    flag: "dotnet",
    variable: "BOARDFUZZ_DOTNET",
    help: "The .NET command, or `mono`, for C#",
    commands: &["dotnet", "mono"],
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["cs"],
    tools: &[&DOTNET],
    runtimes: &["dotnet", "mono"],
    is_rarely_installed: true,
    several_files: SeveralFiles::Unsupported,
    empty_program: "class Empty { static void Main() {} }",
    build: |build| compile(build, "-optimize+"),
    read_crash,
    has_lost_a_thread: |_| false,
    sanitizer: Some(&UNOPTIMIZED),
    instrumentation: None,
    profiler: None,
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: None,
};

/// Optimized code has one place for all its failed index checks, so only this build knows the line.
static UNOPTIMIZED: Sanitizer = Sanitizer {
    build: |build| compile(build, "-optimize-"),
    read_report,
    terse: &[],
    only_locates_crashes: true,
};

const RUNTIME_MEMORY: u64 = 112 << 20;

const ASSEMBLY: &str = "boardfuzz_program.dll";

const OPTIONS: &[&str] = &[
    "-nologo",
    "-warn:0",
    "-unsafe",
    "-codepage:65001",
    "-target:exe",
    "-define:ONLINE_JUDGE;BOJ",
];

/// A project on the judge has these usings implicitly.
const USINGS_FILE: &str = "boardfuzz_usings.cs";
const USINGS: &str =
    "global using System; global using System.Collections.Generic; global using System.IO;
global using System.Linq; global using System.Threading; global using System.Threading.Tasks;";

const ENVIRONMENT: Environment = &[
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", Some("1")),
    ("DOTNET_EnableDiagnostics", Some("0")),
    // This feature would make a file that is far larger than a program may write.
    ("DOTNET_EnableWriteXorExecute", Some("0")),
    // By default, garbage piles up in proportion to the processor's cache.
    ("DOTNET_GCgen0size", Some("1000000")),
];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c_sharp::LANGUAGE.into(),
    roles: &[
        (Role::Function, "local_function_statement global_statement"),
        (Role::Call, "invocation_expression"),
        (Role::Subscript, "element_access_expression"),
        (Role::Member, "member_access_expression"),
        (Role::Update, "postfix_unary_expression"),
        (Role::Unary, "prefix_unary_expression"),
        (Role::Declaration, "local_declaration_statement"),
        (Role::Dimension, "array_rank_specifier"),
        (Role::Loop, "foreach_statement"),
        (Role::List, "initializer_expression"),
        (Role::Number, "real_literal"),
        (Role::Inert, "using_directive attribute_list"),
    ],
    is_indented: false,
    terminator: ";",
    checks_assignment: true,
    slips: &[
        ("WriteLine", "Write"),
        ("Write", "WriteLine"),
        ("MaxValue", "MinValue"),
        ("MinValue", "MaxValue"),
    ],
    extremes: &["System.Math.Max", "System.Math.Min"],
    resets: &["{}.Clear();", "System.Array.Clear({}, 0, ({}).Length);"],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[("int", "long"), ("float", "double"), ("ToInt32", "ToInt64")],
        cast: "(long){}",
        suffix: "L",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: "BoardfuzzSwitch.Edit",
        mark: "BoardfuzzSwitch.Mark({});",
        choice: Choice::Ternary,
        has_dynamic_globals: true,
    }),
};

const SWITCH: &str = r#"
static class BoardfuzzSwitch {
    public static readonly int Edit = int.Parse(System.Environment.GetCommandLineArgs()[1]);
    static readonly bool[] Marked = new bool[1 << 16];
    public static void Mark(int statement) {
        if (!Marked[statement]) System.Console.Error.WriteLine("\nboardfuzz_mark " + statement);
        Marked[statement] = true;
    }
}
"#;

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    // Mono prints the whole report a second time.
    let (stderr, _) = stderr.split_once("[ERROR] FATAL").unwrap_or((stderr, ""));
    // Optimized code gives the wrong line for an index that is out of range.
    let stderr = pattern(r"(?s)(IndexOutOfRangeException.*?\.cs):line \d+").replace(stderr, "$1");
    let stderr = pattern(r"\.cs:line (\d)").replace_all(&stderr, ".cs:$1");
    // A frame has the folder that the copy was compiled in, before the user's name for the file.
    let stderr = pattern(r" in .*boardfuzz-\w+[/\\]work[/\\]").replace_all(&stderr, " in ");
    let stderr = pattern(r" \[0x[0-9a-f]+\]").replace_all(&stderr, "");
    Crash {
        is_uncaught: stderr.contains("Unhandled exception.")
            || stderr.contains("Unhandled Exception:"),
        out_of_memory: stderr.contains("System.OutOfMemoryException"),
        ..crash::from_stack_trace(exit, &stderr, " at System.")
    }
}

fn read_report(stderr: &str, file: &str) -> Option<SanitizerReport> {
    let failure = pattern(r"(?s)System\.IndexOutOfRangeException.*?\.cs:line (\d+)");
    Some(SanitizerReport {
        file: file.to_owned(),
        line: failure.captures(stderr)?[1].parse().ok()?,
        cause: "an index is out of bounds".to_owned(),
        is_stack_overflow: false,
        finder: "an unoptimized build finds",
    })
}

fn compile(build: Build<'_>, optimization: &str) -> Result<Executable> {
    let options = [OPTIONS, &[optimization]].concat();
    let (runtime, copy_name) = (build.locate(&DOTNET)?, format!("{COPY_STEM}.cs"));
    let is_mono = runtime.path.file_stem().is_some_and(|name| name == "mono");
    let ingredients = [&*build.source.text, &runtime.identity(), &options.join(" ")];
    let files = cache::get_or_build(build, &ingredients, || {
        let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
        let mut words: Vec<OsString> = options.iter().map(Into::into).collect();
        words.extend([format!("-out:{ASSEMBLY}").into(), (&copy_name).into()]);
        words.extend(runtime.flags.iter().cloned());
        if is_mono {
            with_mono(&mut folder, &runtime, words)
        } else {
            with_dotnet(build, &mut folder, &runtime, &words)
        }
    })?;
    let limits = build.options.limits(java::ALLOWANCE);
    let verb = if is_mono { "--debug" } else { "exec" };
    let argv = vec![runtime.path.into(), verb.into(), ASSEMBLY.into()];
    let launch = judge_launch(argv, ENVIRONMENT, limits);
    Ok(Executable {
        files,
        copy_name: Some(copy_name),
        ..Executable::new(launch, limits, RUNTIME_MEMORY)
    })
}

fn with_mono(
    folder: &mut BuildFolder<'_>,
    mono: &Located,
    words: Vec<OsString>,
) -> Result<Vec<File>> {
    let mcs = mono.path.with_file_name("mcs");
    let start = vec![mcs.into(), "-debug".into(), "-r:System.Numerics".into()];
    folder.run([start, words].concat(), &[])?;
    let symbols = folder.read(format!("{ASSEMBLY}.mdb"))?;
    Ok(vec![folder.read(ASSEMBLY)?, symbols])
}

/// Runs the SDK's compiler directly, which takes a tenth of the time of a project's build.
fn with_dotnet(
    build: Build<'_>,
    folder: &mut BuildFolder<'_>,
    dotnet: &Located,
    words: &[OsString],
) -> Result<Vec<File>> {
    let list_sdks = vec![(&dotnet.path).into(), "--list-sdks".into()];
    let listing = folder.run(list_sdks, ENVIRONMENT)?;
    let Some(sdk) = listing.lines().rev().find_map(Sdk::listed_as) else {
        return Err(Error::MissingLibrary {
            file: build.source.name.clone(),
            library: "the .NET SDK",
            advice: "and `dotnet` has only a runtime. Install the SDK, or use Mono with --dotnet mono",
        });
    };
    folder.write(USINGS_FILE, USINGS)?;
    folder.write("references.rsp", &sdk.references)?;
    let framework = json!({"name": "Microsoft.NETCore.App", "version": sdk.runtime_version});
    let settings = json!({"runtimeOptions": {"framework": framework}}).to_string();
    let settings = File::text(&format!("{COPY_STEM}.runtimeconfig.json"), &settings);
    let compile = |usings: Option<&str>| {
        let mut argv = vec![(&dotnet.path).into(), (&sdk.compiler).into()];
        argv.extend(["@references.rsp".into(), "-debug:embedded".into()]);
        argv.extend(usings.map(Into::into));
        folder.run([&argv, words].concat(), ENVIRONMENT)?;
        Ok(vec![folder.read(ASSEMBLY)?, settings.clone()])
    };
    build.first_that_compiles([Some(USINGS_FILE), None], compile, |_| 0)
}

struct Sdk {
    runtime_version: String,
    compiler: PathBuf,
    /// The compiler's options that name the SDK's libraries, one on each line.
    references: String,
}

impl Sdk {
    /// Reads a line such as `8.0.100 [/usr/share/dotnet/sdk]`.
    fn listed_as(line: &str) -> Option<Self> {
        let (version, folder) = line.trim_end().strip_suffix(']')?.split_once(" [")?;
        let (folder, major) = (Path::new(folder), version.split('.').next()?);
        let packs = folder.with_file_name("packs");
        let pack = entries(&packs.join("Microsoft.NETCore.App.Ref"))
            .map(|pack| pack.join(format!("ref/net{major}.0")))
            .find(|pack| pack.is_dir())?;
        Some(Self {
            runtime_version: format!("{major}.0.0"),
            compiler: folder.join(version).join("Roslyn/bincore/csc.dll"),
            references: entries(&pack)
                .filter(|file| file.extension() == Some("dll".as_ref()))
                .map(|library| format!("-r:\"{}\"\n", library.display()))
                .collect(),
        })
    }
}
