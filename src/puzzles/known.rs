//! The known cases of the built-in puzzles, which are built into the binary.

use include_dir::{Dir, include_dir};

use crate::base::error::Result;
use crate::corpus::Record;
use crate::problem::KnownCase;

static KNOWN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus/known");

pub(super) fn embedded(problem: &str) -> Result<Vec<KnownCase>> {
    let folder = KNOWN.get_dir(problem);
    let mut files = Vec::from_iter(folder.into_iter().flat_map(Dir::files));
    files.sort_by_key(|file| file.path());
    let mut cases = Vec::new();
    for (position, file) in files.into_iter().enumerate() {
        let record = Record::parse(file.path(), file.contents())?;
        cases.push(KnownCase {
            // A name such as `cannot-stand-still` in a report would read as a diagnosis.
            name: position.to_string(),
            input: record.original.input,
            heavy: record.heavy,
        });
    }
    Ok(cases)
}
