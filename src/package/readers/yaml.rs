//! Reads a YAML file within stated limits, since a few lines of aliases can stand for gigabytes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{Error as YamlError, NonFiniteFloatPolicy};

use crate::base::error::{Error, Result};
use crate::base::text::decode;

const MOST_FILE_BYTES: usize = 64 << 10;
const DEEPEST_NESTING: usize = 16;

/// The limit on the text, and on the number of values, once the aliases are written out.
const LARGEST_EXPANSION: usize = 256 << 10;

/// The file's first document, or null if it has none.
pub(super) fn read(path: &Path) -> Result<Value> {
    let damaged = |cause: String| Error::Damaged {
        path: path.to_owned(),
        cause,
    };
    if !path.is_file() {
        return Err(damaged("it is not a regular file".to_owned()));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            file.take(MOST_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(Error::io("read", path))?;
    if bytes.len() > MOST_FILE_BYTES {
        let limit = MOST_FILE_BYTES >> 10;
        return Err(damaged(format!(
            "it is larger than the limit of {limit} KiB"
        )));
    }
    let options = serde_saphyr::options! {
        strict_booleans: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
        budget: serde_saphyr::budget! {
            max_depth: DEEPEST_NESTING,
            max_nodes: LARGEST_EXPANSION,
            max_total_scalar_bytes: LARGEST_EXPANSION,
            enforce_alias_anchor_ratio: false,
        },
    };
    let text = decode(&bytes).replace('\u{a0}', " ");
    let documents = serde_saphyr::from_multiple_with_options(&text, options)
        .map_err(|error| damaged(explain(&error)))?;
    Ok(documents.into_iter().next().unwrap_or_default())
}

fn explain(error: &YamlError) -> String {
    match error {
        YamlError::AliasError { error, .. } => explain(error),
        YamlError::Budget {
            breach: BudgetBreach::Depth { .. },
            ..
        } => {
            format!("it is nested deeper than the limit of {DEEPEST_NESTING} levels")
        }
        YamlError::Budget { .. } => {
            let limit = LARGEST_EXPANSION >> 10;
            format!("its aliases stand for more than the limit of {limit} KiB")
        }
        _ => error.to_string(),
    }
}

/// Like `read`, for a file of keys and values.
pub(super) fn read_map(path: &Path) -> Result<Value> {
    match read(path)? {
        fields @ (Value::Object(_) | Value::Null) => Ok(fields),
        _ => Err(Error::damaged(path, "expected lines such as `key: value`")),
    }
}

pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A key's value, which may be missing, a line of words or a list.
pub(super) fn words(fields: &Value, key: &str, path: &Path) -> Result<Vec<String>> {
    let words = match &fields[key] {
        Value::Null => Some(Vec::new()),
        Value::Array(items) => items.iter().map(scalar).collect(),
        line => scalar(line).map(|line| line.split_whitespace().map(str::to_owned).collect()),
    };
    words.ok_or_else(|| Error::damaged(path, format!("`{key}` must be words or a list of them")))
}
