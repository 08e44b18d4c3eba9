//! Runs `javac` on a copy that has the name it wants.

use super::{JAVA, JAVAC, classes};
use crate::base::error::{Error, Result};
use crate::base::folder::files_below;
use crate::base::text::pattern;
use crate::program::build::{Build, BuildFolder, COPY_STEM, File, Located, cache};

pub(crate) const CLASS_FOLDER: &str = "boardfuzz_classes";

/// The name and the text of each.
type Sources = &'static [(&'static str, &'static str)];

pub(super) const HOST: Sources = &[
    ("BoardfuzzHost.java", include_str!("BoardfuzzHost.java")),
    ("CaseLoader.java", include_str!("CaseLoader.java")),
    ("ClassFile.java", include_str!("ClassFile.java")),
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

/// The judge's. Later libraries and keywords break some programs that it accepts.
const JUDGE_RELEASE: u32 = 11;

/// The class files of the program and of `others`, for a release that `java` can run.
pub(super) fn compile(build: Build<'_>, others: Sources) -> Result<Vec<File>> {
    let (javac, java) = (&build.locate(&JAVAC)?, &build.locate(&JAVA)?);
    let tools = [javac.identity(), java.identity(), OPTIONS.join(" ")];
    let mut ingredients = vec![&*build.source.text];
    ingredients.extend(others.iter().map(|(_, text)| text));
    ingredients.extend(tools.iter().map(String::as_str));
    cache::get_or_build(build, &ingredients, || {
        let compile = |release| compile_for(build, others, javac, release);
        let files =
            build.in_first_way_that_compiles([None, Some(JUDGE_RELEASE)], compile, |_| 0)?;
        match release_of(build, java) {
            Some(runtime)
                if files
                    .iter()
                    .any(|class| classes::release_of(class) > runtime) =>
            {
                compile_for(build, others, javac, Some(runtime)).map_err(|error| {
                    error.at(format!(
                        "`java` is of release {runtime}, which is older than `javac`"
                    ))
                })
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

fn compile_for(
    build: Build<'_>,
    others: Sources,
    javac: &Located,
    release: Option<u32>,
) -> Result<Vec<File>> {
    // A public class needs a file of its own name. A wrong guess at that only costs time, since
    // the compiler then names the right one.
    let guess = pattern(r"(?m)^\s*public\s+class\s+(\w+)").captures(&build.source.text);
    let stem = guess
        .and_then(|guess| guess.get(1))
        .map_or(COPY_STEM, |name| name.as_str());
    compile_as(build, others, javac, release, stem).or_else(|error| match wanted_stem(&error) {
        Some(wanted) => compile_as(build, others, javac, release, wanted),
        None => Err(error),
    })
}

fn wanted_stem(error: &Error) -> Option<&str> {
    let Error::Compile { messages, .. } = error else {
        return None;
    };
    let complaint =
        pattern(r"(?:class|interface|enum|record) (\S+) is public, should be declared in a file");
    Some(complaint.captures(messages)?.get(1)?.as_str())
}

fn compile_as(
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
    folder.run(javac.command(words), &[])?;
    files_below(&classes)
        .map(|class| folder.read(class.strip_prefix(&root).unwrap_or(&class)))
        .collect()
}
