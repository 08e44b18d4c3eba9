//! A folder as testcase-ac lays it out: files that are named after their parts, and `metadata.yaml`.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use super::listing::{Listing, is_source};
use super::{description_in, yaml};
use crate::base::error::{Error, Result};
use crate::base::text::Leniency;
use crate::package::compare::OwnRule;
use crate::package::known::{KnownFile, KnownInput};
use crate::package::layout::{Layout, Metadata};
use crate::program::build::Site;
use crate::program::languages;

pub(super) const METADATA: &str = "metadata.yaml";

/// Languages that these folders use and boardfuzz does not build.
const FOREIGN_EXTENSIONS: [&str; 2] = [".sh", ".rb"];

/// The judge whose allowances we know. A problem that names no judge gets them too.
const BAEKJOON: [&str; 2] = ["acmicpc.net", "boj.kr"];

pub(super) fn read(folder: &Path) -> Result<Layout> {
    let listing = Listing::of(folder)?;
    let mut correct = programs(&listing, "correct")?.into_iter();
    let Some(reference) = correct.next() else {
        return Err(Error::NoProblemFolder(folder.to_owned()));
    };
    let generators = programs(&listing, "generator")?;
    let path = folder.join(METADATA);
    let fields = if path.exists() {
        yaml::read(&path)?
    } else {
        Value::Null
    };
    let metadata = metadata(&fields, folder).map_err(|cause| Error::Damaged { path, cause })?;
    let mut known = known_files(&listing);
    if fields["outputOnly"] == true {
        known.push(KnownFile {
            input: KnownInput::Empty,
            answer: None,
        });
    }
    Ok(Layout {
        name: problem_name(folder)?,
        home: folder.to_owned(),
        reference: Some(reference),
        other_references: correct.collect(),
        generators: generators.into_iter().map(Into::into).collect(),
        description: description_in(folder),
        validators: Vec::from_iter(single_program(&listing, "validator")),
        checker: single_program(&listing, "checker"),
        known,
        metadata,
        ..Layout::default()
    })
}

/// The folder's name, or its path below `testcase` in a checkout, where names repeat.
fn problem_name(folder: &Path) -> Result<String> {
    let folder = folder.canonicalize().map_err(Error::io("find", folder))?;
    let checkout = folder
        .ancestors()
        .skip(1)
        .find(|above| above.ends_with("testcase"));
    let root = checkout.or(folder.parent());
    let below = root.and_then(|root| folder.strip_prefix(root).ok());
    Ok(format!("folder:{}", below.unwrap_or(&folder).display()).replace(MAIN_SEPARATOR, "/"))
}

/// The source files for a part. It is an error if the only ones are in a foreign language.
fn programs(listing: &Listing<'_>, part: &str) -> Result<Vec<PathBuf>> {
    let sources = listing.starting_with(part).filter(|name| is_source(name));
    let mut paths: Vec<PathBuf> = sources.map(|name| listing.folder.join(name)).collect();
    paths.sort_by_key(|path| is_rarely_installed(path));
    let is_foreign = |name: &&String| FOREIGN_EXTENSIONS.iter().any(|end| name.ends_with(end));
    match listing.starting_with(part).find(is_foreign) {
        Some(name) if paths.is_empty() => Err(Error::CannotRun {
            file: listing.folder.join(name).display().to_string(),
            cause: "its language is not one that boardfuzz builds".to_owned(),
        }),
        _ => Ok(paths),
    }
}

/// A file that cannot be run is taken too, and is an error later. Leaving out a validator or a
/// checker would change what counts as right.
fn single_program(listing: &Listing<'_>, part: &str) -> Option<PathBuf> {
    listing
        .starting_with(part)
        .filter(|name| Path::new(name).file_stem().is_some_and(|stem| stem == part))
        .min_by_key(|name| (!is_source(name), is_rarely_installed(Path::new(name))))
        .map(|name| listing.folder.join(name))
}

fn is_rarely_installed(path: &Path) -> bool {
    languages::of(path).is_some_and(|language| language.is_rarely_installed)
}

fn known_files(listing: &Listing<'_>) -> Vec<KnownFile> {
    let is_input = |name: &&String| {
        (name.ends_with(".in") || name.contains(".in.") || name.starts_with("testcase"))
            && !name.contains(".out")
            && !is_source(name)
    };
    let texts = listing.names.iter().filter(is_input).map(|name| KnownFile {
        input: KnownInput::Text(listing.folder.join(name)),
        answer: answer_to(listing, name),
    });
    let programs = listing
        .starting_with("singlegen")
        .filter(|name| is_source(name));
    let printed = programs.map(|name| KnownFile {
        input: KnownInput::Program(listing.folder.join(name)),
        answer: listing.existing(&format!("{name}.out")),
    });
    texts.chain(printed).collect()
}

fn answer_to(listing: &Listing<'_>, input: &str) -> Option<PathBuf> {
    input
        .split_once(".in")
        .and_then(|(before, after)| listing.existing(&format!("{before}.out{after}")))
        .or_else(|| listing.existing(Path::new(input).with_extension("out").to_str()?))
}

/// Every key is optional. The error says what is wrong with the file.
fn metadata(fields: &Value, folder: &Path) -> Result<Metadata, String> {
    if !fields.is_object() && !fields.is_null() {
        return Err("expected lines such as `timeLimitMs: 2000`".to_owned());
    }
    let mut metadata = Metadata {
        own_rule: Some(OwnRule::TestcaseAc),
        ..Metadata::default()
    };
    let judge = &mut metadata.judge_rules;
    judge.site = Site::TestcaseAc;
    if let Some(milliseconds) = limit(fields, "timeLimitMs")? {
        judge.limits.time = Duration::from_millis(milliseconds);
        judge.is_time_assumed = false;
    }
    if let Some(mebibytes) = limit(fields, "memoryLimitMb")? {
        judge.limits.memory = mebibytes << 20;
    }
    for (file, tag) in fields["codes"].as_object().into_iter().flatten() {
        if let Some(tag) = tag.as_str() {
            judge.tags.push((folder.join(file), tag.to_owned()));
        }
    }
    if let Some(link) = fields["externalLink"]
        .as_str()
        .filter(|link| !link.is_empty())
    {
        judge.gives_allowances = BAEKJOON.iter().any(|host| link.contains(host));
        // A link marks one of testcase-ac's own problems, whose checkers were written for that site.
        metadata.trims_for_checker = true;
    }
    metadata.is_special_judge = fields["isSpecialJudge"] == true;
    metadata.leniency = leniency(fields)?;
    Ok(metadata)
}

fn limit(fields: &Value, key: &str) -> Result<Option<u64>, String> {
    match fields[key].as_u64() {
        None if fields[key].is_null() => Ok(None),
        Some(0) => Ok(None),
        Some(value @ ..=100_000_000) => Ok(Some(value)),
        _ => Err(format!("`{key}` must be a whole number above zero")),
    }
}

fn leniency(fields: &Value) -> Result<Leniency, String> {
    let given = |key: &str| fields.get(key).filter(|value| !value.is_null());
    let mut leniency = Leniency::NONE;
    if let Some(value) = given("tolerance") {
        let tolerance = value
            .as_f64()
            .filter(|&number| Leniency::is_tolerance(number));
        let wrong = || format!("`tolerance` must be {}", Leniency::TOLERANCES);
        leniency.tolerance = Some(tolerance.ok_or_else(wrong)?);
    }
    if let Some(value) = ["ignoreCase", "ignore-case", "ignore_case"]
        .into_iter()
        .find_map(given)
    {
        leniency.ignores_case = value
            .as_bool()
            .ok_or("`ignoreCase` must be true or false")?;
    }
    Ok(leniency)
}
