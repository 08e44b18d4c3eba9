//! Kotlin, on Java's virtual machine and in its warm host.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::Path;

use regex_lite::Captures;
use zip::ZipArchive;

use super::java::{self, CLASS_FOLDER};
use super::{Language, SeveralFiles};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{
    Build, BuildFolder, COPY_STEM, Environment, Executable, File, Tool, cache,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch};

static KOTLINC: Tool = Tool {
    flag: "kotlinc",
    variable: "BOARDFUZZ_KOTLINC",
    help: "The Kotlin compiler",
    commands: &["kotlinc"],
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["kt"],
    tools: &[&KOTLINC],
    runtimes: &["kotlin"],
    is_rarely_installed: true,
    several_files: SeveralFiles::Unsupported,
    empty_program: "fun main() {}",
    build,
    read_crash,
    has_lost_a_thread: java::has_lost_a_thread,
    sanitizer: None,
    instrumentation: None,
    profiler: Some(java::profile),
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: None,
};

/// This archive holds the program and Kotlin's own library.
const JAR: &str = "boardfuzz_program.jar";

/// These options make the compiler itself start sooner.
const ENVIRONMENT: Environment = &[(
    "JAVA_OPTS",
    Some("-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8"),
)];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_kotlin_ng::LANGUAGE.into(),
    roles: &[
        (Role::Parameters, "function_value_parameters"),
        (Role::Arguments, "value_arguments"),
        (Role::Member, "navigation_expression"),
        (Role::Binary, "infix_expression"),
        (Role::Declaration, "property_declaration"),
        (Role::Binding, "variable_declaration parameter"),
        (Role::Loop, "do_while_statement"),
        (Role::Jump, "return_expression"),
        (Role::Inert, "import package_header file_annotation"),
    ],
    is_indented: false,
    terminator: "",
    checks_assignment: true,
    slips: &[
        ("until", ".."),
        ("..", " until "),
        ("toInt", "toLong"),
        ("minOf", "maxOf"),
        ("maxOf", "minOf"),
    ],
    extremes: &["maxOf", "minOf"],
    resets: &["{}.clear()", "{}.fill(0)", "{}.fill(false)"],
    deep_recursion: None,
    widening: None,
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: "BoardfuzzSwitch.edit",
        mark: "BoardfuzzSwitch.mark({});",
        choice: Choice::IfElse,
        has_dynamic_globals: true,
    }),
};

const SWITCH: &str = r#"
object BoardfuzzSwitch {
    @JvmField val edit = System.getProperty("sun.java.command").substringAfterLast(' ').toInt()
    private val marked = HashSet<Int>()
    fun mark(statement: Int) {
        if (marked.add(statement)) System.err.println("\nboardfuzz_mark $statement")
    }
}
"#;

fn build(build: Build<'_>) -> Result<Executable> {
    let (kotlinc, copy_name) = (build.locate(&KOTLINC)?, format!("{COPY_STEM}.kt"));
    let options = ["-nowarn", "-include-runtime", "-no-reflect", "-d", JAR];
    let words = [&[&*copy_name][..], &options].concat();
    let ingredients = [&*build.source.text, &kotlinc.identity(), &words.join(" ")];
    let compile = || {
        let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
        folder.run(kotlinc.command(words), ENVIRONMENT)?;
        let jar = folder.read(JAR)?;
        let classes = own_classes(&jar).map_err(Error::io("unpack", &jar.path))?;
        Ok([classes, vec![jar]].concat())
    };
    let cached = || cache::get_or_build(build, &ingredients, compile);
    let mut executable = java::on_the_jvm(build, cached, &[JAR])?;
    executable.source_map = inlined_lines(&executable.files, &copy_name);
    Ok(executable)
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let is_own = |line: &&str| !line.trim_start().starts_with("at kotlin.");
    let lines: Vec<&str> = stderr.lines().filter(is_own).collect();
    java::read_crash(exit, &lines.join("\n"))
}

/// Inlined code, such as `first { }`, has lines past the end of the file. A class's source map says
/// where it was called. Where two classes disagree, a frame is left with no line.
fn inlined_lines(files: &[File], copy_name: &str) -> Vec<(String, String)> {
    let mut callers: BTreeMap<u32, Option<u32>> = BTreeMap::new();
    let classes = files
        .iter()
        .filter(|file| file.path.starts_with(CLASS_FOLDER));
    for (lines, caller) in classes.flat_map(source_map) {
        for line in lines {
            let known = callers.entry(line).or_insert(Some(caller));
            *known = known.filter(|&known| known == caller);
        }
    }
    let replacement = |(line, caller): (u32, Option<u32>)| {
        let caller = caller.map_or(String::new(), |caller| format!(":{caller}"));
        (
            format!("({copy_name}:{line})"),
            format!("({copy_name}{caller})"),
        )
    };
    callers.into_iter().map(replacement).collect()
}

/// Each range of made-up lines in a class, with the line of the call that was inlined there.
fn source_map(class: &File) -> Vec<(Range<u32>, u32)> {
    let text = String::from_utf8_lossy(&class.bytes);
    let Some(table) = pattern(r"(?s)\*S KotlinDebug\n.*?\*L\n(.*?)\*E").captures(&text) else {
        return Vec::new();
    };
    let read_row = |row: Captures<'_>| {
        let number = |group| row.get(group)?.as_str().parse::<u32>().ok();
        let (caller, first, count) = (number(1)?, number(2)?, number(3).unwrap_or(1));
        Some((first..first + count, caller))
    };
    let row = pattern(r"(\d+)#1:(\d+)(?:,(\d+))?");
    row.captures_iter(&table[1]).filter_map(read_row).collect()
}

/// Unpacks the program's own classes. The host loads these for each case, and the library once.
fn own_classes(jar: &File) -> io::Result<Vec<File>> {
    let mut archive = ZipArchive::new(Cursor::new(&jar.bytes))?;
    let mut classes = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let is_own = |path: &Path| {
            path.extension() == Some("class".as_ref())
                && !path.starts_with("kotlin")
                && !path.starts_with("META-INF")
        };
        if let Some(path) = entry.enclosed_name().filter(|path| is_own(path)) {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            classes.push(File {
                path: Path::new(CLASS_FOLDER).join(path),
                bytes,
            });
        }
    }
    Ok(classes)
}
