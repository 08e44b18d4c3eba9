//! Versioned JSON files, and plain ones, that are either whole or absent.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::base::error::{Error, Result};
use crate::os;

/// Room for a case, an answer and an output of the largest size, shrunk and not.
const LARGEST_FILE: u64 = 1 << 30;

const PARTIAL_PREFIX: &str = ".partial-";

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_whole(path, |writer| {
        serde_json::to_writer_pretty(&mut *writer, value)?;
        writer.write_all(b"\n")
    })
}

pub(crate) fn write_text(path: &Path, text: &str) -> Result<()> {
    write_bytes(path, text.as_bytes())
}

pub(crate) fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |writer| writer.write_all(bytes))
}

/// Writes beside `path`, flushes to the disk and renames, so no crash leaves half a file.
fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let folder = path
        .parent()
        .filter(|parent| parent != &Path::new(""))
        .unwrap_or(Path::new("."));
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = os::shareable_temporary_file(PARTIAL_PREFIX, folder)?;
        let mut writer = BufWriter::new(file.as_file_mut());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        file.as_file().sync_all()?;
        os::replace_file(path, file)?;
        // Some network file systems cannot flush a folder; the file itself is safe by now.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(Error::io("write", path))
}

/// Removes what a killed writer left. Only for a folder that no other process is writing to.
pub(crate) fn remove_partial_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .starts_with(PARTIAL_PREFIX)
        {
            // A leftover is ignored by every reader, so it may as well stay.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Opening a pipe can block for ever, and a device can have no end.
pub(crate) fn refuse_special_file(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(Error::NotRegularFile(path.to_owned())),
        _ => Ok(()),
    }
}

/// A kind of stored file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub newest: u64,
    /// Brings the fields that an earlier release wrote up to date.
    pub migrate: fn(&mut Map<String, Value>),
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, format: Format) -> Result<T> {
    refuse_special_file(path)?;
    read_named_json(path, format)
}

/// For a path that the user gave, which may well be a pipe.
pub(crate) fn read_named_json<T: DeserializeOwned>(path: &Path, format: Format) -> Result<T> {
    let file = File::open(path).map_err(Error::io("read", path))?;
    parse_json(path, file.take(LARGEST_FILE), format)
}

/// Looks at `format` first: a newer file may have any shape, and is not damaged for that.
pub(crate) fn parse_json<T: DeserializeOwned>(
    path: &Path,
    bytes: impl Read,
    format: Format,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: std::num::NonZeroU64,
    }
    let damaged = |error: serde_json::Error| match error.is_io() {
        true => Error::io("read", path)(error.into()),
        false => Error::Damaged {
            path: path.into(),
            cause: error.to_string(),
        },
    };
    let text = BufReader::new(DecodeReaderBytes::new(bytes));
    let mut fields: Map<String, Value> = serde_json::from_reader(text).map_err(damaged)?;
    let found = Header::deserialize(&fields).map_err(damaged)?.format.get();
    if found > format.newest {
        return Err(Error::NewerFormat {
            path: path.to_owned(),
            found,
            supported: format.newest,
        });
    }
    (format.migrate)(&mut fields);
    T::deserialize(fields).map_err(damaged)
}
