//! Compiles a program together with the warm host, in the first dialect that takes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::dialects::{self, Dialect};
use super::{call, standard_headers};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::base::text::pattern;
use crate::os::Limits;
use crate::program::build::{
    Build, BuildFolder, COPY_STEM, Executable, File, Warm, cache, executable_name,
};

const LINKED: &str = "linked";
const OWN_HEADERS: &str = "boardfuzz_headers";
pub(crate) const RUNTIME_FILE: &str = "runtime.c";
const RUNTIME_OBJECT: &str = "runtime.o";
pub(crate) const HOST_FILE: &str = "fork_server.c";
pub(crate) const HOST_SOURCE: &str =
    concat!(include_str!("rewind.c"), include_str!("fork_server.c"));
pub(super) const EMPTY_PROGRAM: &str = "int main(void) { return 0; }";

const JUDGE_FLAGS: &[&str] = &["-DONLINE_JUDGE", "-DBOJ", "-w", "-pipe", "-pthread"];

pub(super) const STATIC: &[&str] = &[
    "-static",
    "-Wl,--gc-sections",
    "-DBOARDFUZZ_STATIC",
    // Some C++ libraries refer to these only weakly. Left out, they would crash a program with threads.
    "-Wl,-u,pthread_create,-u,pthread_join,-u,pthread_detach,-u,pthread_once",
    "-Wl,-u,pthread_cond_wait,-u,pthread_cond_signal,-u,pthread_cond_broadcast,-u,pthread_cond_destroy",
];

/// What sets one build of a program apart from its others.
#[derive(Clone, Copy)]
pub(super) struct Recipe<'a> {
    pub flags: &'a [&'a str],
    pub limits: Limits,
    /// C code to link in, such as the probes. The flags do not apply to it.
    pub runtime: Option<&'static str>,
}

/// Builds the program with the warm host linked in. The host does nothing in a cold run.
pub(super) fn compile(build: Build<'_>, recipe: Recipe<'_>) -> Result<Executable> {
    let dialects = &dialects::to_try(build);
    let (copy_name, program) = (format!("{COPY_STEM}.src"), executable_name());
    let linked = &build.source.linked;
    let mut includes = [build.source.folder.as_slice(), &build.options.include].concat();
    includes.extend(linked.iter().filter_map(|source| source.folder.clone()));
    let linked_names = Vec::from_iter(
        linked
            .iter()
            .map(|source| format!("{LINKED}/{}", source.file_name())),
    );
    let flags = [JUDGE_FLAGS, recipe.flags].concat();
    let (host, headers) = (host_source(build), standard_headers::text());
    let sources = compiler_inputs(build, dialects, &includes);
    let all_flags = flags.join(" ");
    let mut ingredients = vec![&*host, &headers, &all_flags];
    ingredients.extend(sources.iter().map(String::as_str));
    ingredients.extend(recipe.runtime);
    let caller = (build.source.function.as_ref()).map(|it| call::caller(&copy_name, it));
    ingredients.extend(caller.as_deref());

    let files = cache::get_or_build(build, &ingredients, || {
        let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
        folder.write(HOST_FILE, &host)?;
        folder.write(
            &format!("{OWN_HEADERS}/{}", standard_headers::PATH),
            &headers,
        )?;
        let mut words: Vec<&Path> = flags.iter().map(Path::new).collect();
        // These folders come after the system's, so that a stray file cannot replace <queue>.
        words.extend(["-idirafter", OWN_HEADERS].map(Path::new));
        for include in &includes {
            words.extend([Path::new("-idirafter"), include]);
        }
        // The host comes first, since Apple's linker runs constructors in the order of the files.
        let mut files = vec![
            HOST_FILE,
            caller.as_ref().map_or(&copy_name, |_| call::FILE),
        ];
        if let Some(caller) = &caller {
            folder.write(call::FILE, caller)?;
        }
        for (name, source) in linked_names.iter().zip(linked) {
            folder.write(name, &source.text)?;
            files.push(name);
        }
        files.extend(["-x", "none", "-o", &program, "-lm"]);
        if let Some(runtime) = recipe.runtime {
            folder.write(RUNTIME_FILE, runtime)?;
            let words = [
                "-O2",
                "-w",
                "-x",
                "c",
                "-c",
                RUNTIME_FILE,
                "-o",
                RUNTIME_OBJECT,
            ];
            folder.run(build.locate(dialects[0].compiler())?.command(words), &[])?;
            files.push(RUNTIME_OBJECT);
        }
        let compile_as = |dialect: &Dialect| {
            let rest = [dialect.flags(), files.clone()].concat();
            let rest = rest.into_iter().map(Path::new);
            let compiler = build.locate(dialect.compiler())?;
            folder.run(compiler.command(words.iter().copied().chain(rest)), &[])?;
            Ok(vec![folder.read(&program)?])
        };
        let built = build.first_that_compiles(dialects, compile_as, error_to_show);
        built.map_err(|error| missing_library(build, &error).unwrap_or(error))
    })?;
    let mut executable = Executable::native(files, &copy_name, &[], recipe.limits);
    executable.warm = Warm::by_forking(executable.cold.clone());
    Ok(executable)
}

fn host_source(build: Build<'_>) -> String {
    let mut source = HOST_SOURCE.to_owned();
    if build.options.randomizes_clock {
        source += include_str!("random_clock.c");
    }
    if build.options.purpose.is_draft() {
        source += include_str!("switch.c");
    }
    source
}

/// For the cache's key: each dialect with its compiler, and the source with the user's headers.
fn compiler_inputs(build: Build<'_>, dialects: &[Dialect], includes: &[PathBuf]) -> Vec<String> {
    let mut compilers = Vec::new();
    let mut folders = includes.to_vec();
    for dialect in dialects {
        compilers.push(dialect.flags().join(" "));
        if let Ok(compiler) = build.locate(dialect.compiler()) {
            compilers.push(compiler.identity());
            folders.splice(..0, compiler.paths);
        }
    }
    let mut texts = Vec::new();
    for source in [build.source].into_iter().chain(&build.source.linked) {
        texts.push(source.text.clone());
        collect_headers(&source.text, &folders, &mut texts);
    }
    [compilers, texts].concat()
}

/// The first dialect that found all the headers has the most useful errors.
fn error_to_show(errors: &[Error]) -> usize {
    let found_headers = |error| missing_header(error).is_none();
    errors
        .iter()
        .position(found_headers)
        .unwrap_or(errors.len() - 1)
}

/// The header that GCC or clang says it cannot find.
fn missing_header(error: &Error) -> Option<&str> {
    let Error::Compile { messages, .. } = error else {
        return None;
    };
    let complaint = pattern(r"fatal error: '?([^\s']+?)(?:' file not found|: No such file)");
    Some(complaint.captures(messages)?.get(1)?.as_str())
}

/// Libraries that judges have: how their headers begin, their name, and how to get them.
const LIBRARIES: [(&str, &str, &str); 2] = [
    (
        "testlib.h",
        "testlib.h",
        "which is not in its folder, beside that, or in a third_party/testlib above. \
         Download it from https://github.com/MikeMirzayanov/testlib and put it there, \
         or name it with --testlib",
    ),
    (
        "boost/",
        "Boost",
        "which is not installed. Get it with `apt-get install libboost-dev` or \
         `brew install boost`, or name its folder with --cxx -IFOLDER",
    ),
];

fn missing_library(build: Build<'_>, error: &Error) -> Option<Error> {
    let header = missing_header(error)?;
    let (_, library, advice) = LIBRARIES
        .into_iter()
        .find(|(start, ..)| header.starts_with(start))?;
    Some(Error::MissingLibrary {
        file: build.source.name.clone(),
        library,
        advice,
    })
}

/// Tries to link an empty program: Apple's linker refuses, and some systems lack the libraries.
pub(super) fn can_link_statically(build: Build<'_>, dialect: Dialect) -> Result<bool> {
    let compiler = build.locate(dialect.compiler())?;
    let flags = [STATIC, &dialect.flags()].concat();
    // With this lock, programs that are built side by side find the first one's answer in the cache.
    static TRYING: Mutex<()> = Mutex::new(());
    let _trying = lock(&TRYING);
    // The cache's entry holds one empty file if the program links, and none if it does not.
    let files = build.internal(EMPTY_PROGRAM, |build| {
        cache::get_or_build(build, &[&compiler.identity(), &flags.join(" ")], || {
            let copy_name = format!("{COPY_STEM}.src");
            let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
            let rest = [&copy_name, "-x", "none", "-o", "program", "-pthread", "-lm"];
            match folder.run(compiler.command(flags.iter().chain(&rest)), &[]) {
                Ok(_) => Ok(vec![File::text("linked", "")]),
                Err(Error::Compile { .. }) => Ok(Vec::new()),
                Err(error) => Err(error),
            }
        })
    })?;
    Ok(!files.is_empty())
}

/// Adds the text of every header that is included from `folders`, since each is part of the program.
fn collect_headers(source: &str, folders: &[PathBuf], texts: &mut Vec<String>) {
    for include in pattern(r#"#\s*include\s*["<]([^">\n]+)"#).captures_iter(source) {
        let mut places = folders.iter().map(|folder| folder.join(&include[1]));
        let Some(path) = places.find(|path| path.is_file()) else {
            continue;
        };
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        if !texts.contains(&text) {
            texts.push(text.clone());
            let beside = path.parent().map(Path::to_owned);
            collect_headers(&text, &[beside.as_slice(), folders].concat(), texts);
        }
    }
}
