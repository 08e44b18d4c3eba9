//! Runs `javac` on a copy that has the name it wants.

use crate::build::{Build, BuildFolder, COPY_STEM, File, Located, cache};
use crate::error::{Error, Result};
use crate::text::pattern;

pub(super) const CLASS_FOLDER: &str = "boardfuzz_classes";

const HOST_FILE: &str = "BoardfuzzHost.java";
const HOST_SOURCE: &str = include_str!("BoardfuzzHost.java");

const OPTIONS: &[&str] = &[
    // These three make `javac` itself start sooner.
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-Duser.language=en",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-proc:none",
    "-cp",
    CLASS_FOLDER,
    "-d",
    CLASS_FOLDER,
    // Without this, every new class loader would generate code to join strings.
    "-XDstringConcat=inline",
];

/// The class files of the program and of the warm host.
pub(super) fn compile(build: Build<'_>, javac: &Located) -> Result<Vec<File>> {
    let ingredients = [
        &*build.source.text,
        HOST_SOURCE,
        &javac.identity(),
        &OPTIONS.join(" "),
    ];
    cache::get_or_build(&ingredients, || {
        // A public class needs a file of its own name. A wrong guess at that only costs time,
        // since the compiler then names the right one.
        let guess = pattern(r"(?m)^public\s+class\s+(\w+)").captures(&build.source.text);
        let stem = guess.map_or(COPY_STEM, |guess| {
            guess.get(1).map_or(COPY_STEM, |name| name.as_str())
        });
        compile_as(build, javac, stem).or_else(|error| match wanted_stem(&error) {
            Some(wanted) => compile_as(build, javac, wanted),
            None => Err(error),
        })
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

fn compile_as(build: Build<'_>, javac: &Located, stem: &str) -> Result<Vec<File>> {
    let copy_name = format!("{stem}.java");
    let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
    folder.write(HOST_FILE, HOST_SOURCE)?;
    let (root, classes) = (folder.path(), folder.path().join(CLASS_FOLDER));
    std::fs::create_dir(&classes).map_err(Error::io("create", &classes))?;
    folder.run(
        javac.command(OPTIONS.iter().copied().chain([&*copy_name, HOST_FILE])),
        &[],
    )?;
    let read = |class: walkdir::DirEntry| {
        folder.read(class.path().strip_prefix(&root).unwrap_or(class.path()))
    };
    cache::files_below(&classes).map(read).collect()
}
