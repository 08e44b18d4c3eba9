//! The tree of tests under `data`, with the flags that each group inherits.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::members;
use crate::base::error::{Error, Result};
use crate::package::layout::ValidatorFlags;
use crate::package::readers::yaml;
use crate::package::test_data::{Test, TestInput};

/// A link may lead back to a folder above it.
const DEEPEST_NESTING: usize = 12;

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

#[derive(Default)]
pub(super) struct Data {
    pub tests: Vec<Test>,
    pub validator_flags: Vec<ValidatorFlags>,
    /// The same for all tests.
    pub output_flags: Vec<String>,
}

#[derive(Clone)]
struct Flags {
    input: ValidatorFlags,
    output: Vec<String>,
}

impl Data {
    pub fn read(folder: &Path, is_legacy: bool) -> Result<Self> {
        let none = Flags {
            input: ValidatorFlags::ForAll(Vec::new()),
            output: Vec::new(),
        };
        let (mut data, inherited) = (Self::default(), none.of_group(folder)?);
        let mut found = Vec::new();
        for name in ["sample", "secret"] {
            collect(&folder.join(name), name, &inherited, is_legacy, &mut found)?;
        }
        if found.is_empty() {
            let flags = inherited.of_group(&folder.join("secret"))?;
            (data.validator_flags, data.output_flags) = (vec![flags.input], flags.output);
        }
        for (test, flags) in found {
            if !data.tests.is_empty() && flags.output != data.output_flags {
                let what = "tests that differ in the output validator's flags";
                return Err(Error::unsupported(&folder.join(&test.name), what));
            }
            data.output_flags = flags.output;
            data.validator_flags.push(flags.input);
            data.validator_flags.dedup();
            data.tests.push(test);
        }
        Ok(data)
    }
}

fn collect(
    folder: &Path,
    name: &str,
    inherited: &Flags,
    is_legacy: bool,
    found: &mut Vec<(Test, Flags)>,
) -> Result<()> {
    if name.matches('/').count() > DEEPEST_NESTING {
        return Err(Error::unsupported(
            folder,
            format!("groups nested more than {DEEPEST_NESTING} deep"),
        ));
    }
    let flags = inherited.clone().of_group(folder)?;
    for path in members(folder) {
        let below = |name_here: Option<&std::ffi::OsStr>| {
            format!("{name}/{}", name_here.unwrap_or_default().display())
        };
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("files") if path.is_dir() => {
                return Err(Error::unsupported(&path, "a test that has files"));
            }
            _ if path.is_dir() => {
                collect(&path, &below(path.file_name()), &flags, is_legacy, found)?
            }
            Some("in") => {
                let own =
                    Some(path.with_extension("yaml")).filter(|own| !is_legacy && own.is_file());
                let flags = flags.clone().overridden_by(own)?;
                let test = Test {
                    flags: flags.input.clone(),
                    name: below(path.file_stem()),
                    answer: Some(path.with_extension("ans")).filter(|answer| answer.exists()),
                    input: TestInput::File(path),
                };
                found.push((test, flags));
            }
            _ => {}
        }
    }
    Ok(())
}

impl Flags {
    fn of_group(self, folder: &Path) -> Result<Self> {
        let mut files = GROUP_FILES.into_iter().map(|name| folder.join(name));
        self.overridden_by(files.find(|file| file.is_file()))
    }

    fn overridden_by(mut self, file: Option<PathBuf>) -> Result<Self> {
        let Some(path) = &file else { return Ok(self) };
        let fields = yaml::read_map(path)?;
        if !yaml::words(&fields, "args", path)?.is_empty() {
            return Err(Error::unsupported(path, "`args` for the submissions"));
        }
        for key in ["input_validator_flags", "input_validator_args"] {
            self.input = match &fields[key] {
                Value::Null => continue,
                map @ Value::Object(_) => by_name(map, path)?,
                _ => ValidatorFlags::ForAll(yaml::words(&fields, key, path)?),
            };
        }
        for key in ["output_validator_flags", "output_validator_args"] {
            self.output = match &fields[key] {
                Value::Null => continue,
                map @ Value::Object(_) => yaml::words(map, "flags", path)?,
                _ => yaml::words(&fields, key, path)?,
            };
        }
        Ok(self)
    }
}

/// The legacy format has `name` and `flags`, and the newer one a key for each validator.
fn by_name(map: &Value, path: &Path) -> Result<ValidatorFlags> {
    if let (Some(name), false) = (map["name"].as_str(), map["flags"].is_null()) {
        return Ok(ValidatorFlags::ByName(
            [(name.to_owned(), yaml::words(map, "flags", path)?)].into(),
        ));
    }
    let names = map.as_object().into_iter().flat_map(|map| map.keys());
    let named = names.map(|name| Ok((name.clone(), yaml::words(map, name, path)?)));
    named.collect::<Result<_>>().map(ValidatorFlags::ByName)
}
