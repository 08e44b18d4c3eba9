//! Reads a YAML file within stated limits. A few lines of aliases can stand for gigabytes.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use crate::base::error::{Error, Result};
use crate::base::text::decode;

/// In bytes.
const LARGEST_FILE: u64 = 64 << 10;
const DEEPEST_NESTING: usize = 16;

/// In bytes of text, with one more for each value.
const LARGEST_EXPANSION: usize = 256 << 10;

/// The first document.
pub(super) fn read(path: &Path) -> Result<Yaml> {
    let damaged = |cause: String| Error::Damaged {
        path: path.to_owned(),
        cause,
    };
    if !path.is_file() {
        return Err(damaged("it is not a regular file".to_owned()));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(damaged(format!(
            "it is larger than the limit of {} KiB",
            LARGEST_FILE >> 10
        )));
    }
    let text = decode(&bytes).replace('\u{a0}', " ");
    check_limits(&text).map_err(damaged)?;
    let documents = YamlLoader::load_from_str(&text).map_err(|error| damaged(error.to_string()))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// Goes through the events, which builds nothing.
fn check_limits(text: &str) -> Result<(), String> {
    let mut parser = Parser::new_from_str(text);
    // For each open list or map, its anchor and the size so far when it began.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut anchored_sizes, mut size) = (HashMap::new(), 0);
    loop {
        match parser.next_token().map_err(|error| error.to_string())?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size));
                size += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored_sizes.extend(open.pop().map(|(anchor, before)| (anchor, size - before)));
            }
            Event::Scalar(value, _, anchor, _) => {
                anchored_sizes.insert(anchor, value.len() + 1);
                size += value.len() + 1;
            }
            Event::Alias(anchor) => size += anchored_sizes.get(&anchor).unwrap_or(&1),
            _ => {}
        }
        if open.len() > DEEPEST_NESTING {
            return Err(format!(
                "it is nested deeper than the limit of {DEEPEST_NESTING} levels"
            ));
        }
        if size > LARGEST_EXPANSION {
            return Err(format!(
                "its aliases stand for more than the limit of {} KiB",
                LARGEST_EXPANSION >> 10
            ));
        }
    }
}
