//! Runs `javac` on a copy that has the name it wants.

use super::{JAVA, JAVAC, call, classes};
use crate::base::error::{Error, Result};
use crate::base::folder::files_below;
use crate::base::text::pattern;
use crate::program::build::{Build, BuildFolder, COPY_STEM, File, Located, cache};

pub(crate) const CLASS_FOLDER: &str = "boardfuzz_classes";

/// The name and the text of each file.
type Sources = &'static [(&'static str, &'static str)];

const HOST: Sources = &[
    ("BoardfuzzHost.java", include_str!("BoardfuzzHost.java")),
    ("CaseLoader.java", include_str!("CaseLoader.java")),
    ("ClassFile.java", include_str!("ClassFile.java")),
    ("Sampler.java", include_str!("Sampler.java")),
];

const OPTIONS: &[&str] = &[
    // These three make `javac` itself start sooner.
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-Xmaxerrs",
    "10000",
    "-proc:none",
    "-cp",
    CLASS_FOLDER,
    "-d",
    CLASS_FOLDER,
    // Without this, every new class loader would generate code to join strings.
    "-XDstringConcat=inline",
];

/// The judge's release of Java. Later libraries and keywords break some programs that it accepts.
const JUDGE_RELEASE: u32 = 11;

pub(super) fn compile_host(build: Build<'_>) -> Result<Vec<File>> {
    let mut files = compile(build, HOST)?;
    files.retain(|file| file.path.starts_with(CLASS_FOLDER));
    Ok(files)
}

/// The class files of the program and of `others`, for a release that `java` can run.
pub(super) fn compile(build: Build<'_>, others: Sources) -> Result<Vec<File>> {
    let source = &*build.source.completed(call::complete);
    let build = Build { source, ..build };
    let (javac, java) = (&build.locate(&JAVAC)?, &build.locate(&JAVA)?);
    let tools = [javac.identity(), java.identity(), OPTIONS.join(" ")];
    let mut ingredients = vec![&*build.source.text];
    ingredients.extend(others.iter().map(|(_, text)| text));
    ingredients.extend(build.source.linked.iter().map(|source| &*source.text));
    ingredients.extend(tools.iter().map(String::as_str));
    let compile_for = |release| {
        // A public class needs a file of its own name. A wrong guess at the name only costs time,
        // since the compiler then gives the right one.
        let guess = pattern(r"(?m)^\s*public\s+class\s+(\w+)").captures(&build.source.text);
        let guess = guess.as_ref().map_or(COPY_STEM, |guess| &guess[1]);
        let compile_as = |stem: &str| run_javac(build, others, javac, release, stem);
        compile_as(guess).or_else(|error| match wanted_stem(&error) {
            Some(wanted) => compile_as(wanted),
            None => Err(error),
        })
    };
    cache::get_or_build(build, &ingredients, || {
        let files = build.first_that_compiles([None, Some(JUDGE_RELEASE)], compile_for, |_| 0)?;
        let needed = files.iter().map(classes::release_of).max();
        match release_of(build, java) {
            Some(runtime) if Some(runtime) < needed => {
                let why = format!("`java` is of release {runtime}, which is older than `javac`");
                compile_for(Some(runtime)).map_err(|error| error.at(why))
            }
            _ => Ok(files),
        }
    })
}

fn release_of(build: Build<'_>, java: &Located) -> Option<u32> {
    let mut folder = BuildFolder::new(build, COPY_STEM, "").ok()?;
    // This form answers without starting the virtual machine.
    folder.run(java.command(["-fullversion"]), &[]).ok()?;
    pattern(r#"version "(?:1\.)?(\d+)"#).captures(&folder.stderr())?[1]
        .parse()
        .ok()
}

/// The name that `javac` says the file must have.
fn wanted_stem(error: &Error) -> Option<&str> {
    let Error::Compile { messages, .. } = error else {
        return None;
    };
    let complaint =
        pattern(r"(?:class|interface|enum|record) (\S+) is public, should be declared in a file");
    Some(complaint.captures(messages)?.get(1)?.as_str())
}

fn run_javac(
    build: Build<'_>,
    others: Sources,
    javac: &Located,
    release: Option<u32>,
    stem: &str,
) -> Result<Vec<File>> {
    let copy_name = format!("{stem}.java");
    let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
    let (root, classes) = (folder.path(), folder.path().join(CLASS_FOLDER));
    std::fs::create_dir(&classes).map_err(Error::io("create", &classes))?;
    let mut words: Vec<String> = OPTIONS.iter().map(|&option| option.to_owned()).collect();
    words.extend(release.map(|release| format!("--release={release}")));
    words.push(copy_name);
    for &(name, text) in others {
        folder.write(name, text)?;
        words.push(name.to_owned());
    }
    for source in &build.source.linked {
        folder.write(&source.file_name(), &source.text)?;
        words.push(format!("./{}", source.file_name()));
    }
    folder.run(javac.command(words), &[])?;
    files_below(&classes)
        .map(|class| folder.read(class.strip_prefix(&root).unwrap_or(&class)))
        .collect()
}
