//! Unpacks a package that comes as a ZIP file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::base::error::{Error, Result};
use crate::os::{self, ScratchFolder};

/// The most bytes and files that an archive may hold once it is unpacked.
const LARGEST_CONTENT: u64 = 4 << 30;
const MOST_FILES: usize = 100_000;

/// In bytes.
const LONGEST_LINK: u64 = 4096;
const LARGEST_EXECUTABLE: u64 = 64 << 10;

pub(crate) fn is_archive(path: &Path) -> bool {
    let is_its = |extension: &std::ffi::OsStr| {
        ["zip", "kpp"]
            .iter()
            .any(|own| extension.eq_ignore_ascii_case(own))
    };
    path.extension().is_some_and(is_its) && path.is_file()
}

pub(super) fn unpack(path: &Path) -> Result<ScratchFolder> {
    let damaged = |error| Error::damaged(path, error);
    let mut archive =
        ZipArchive::new(File::open(path).map_err(Error::io("read", path))?).map_err(damaged)?;
    if archive.len() > MOST_FILES {
        return Err(Error::unsupported(
            path,
            format!("an archive of more than {MOST_FILES} files"),
        ));
    }
    let mut bytes = 0_u64;
    for index in 0..archive.len() {
        bytes = bytes.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    if bytes > LARGEST_CONTENT {
        let what = format!("the content of {}", path.display());
        return Err(Error::TooLarge {
            what,
            limit: LARGEST_CONTENT,
        });
    }

    let scratch = ScratchFolder::new().map_err(Error::io("unpack", path))?;
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let below = inside(Path::new(""), &name).ok_or_else(|| leads_outside(path, &name))?;
        let (target, size) = (scratch.path().join(&below), entry.size());
        if entry.is_symlink() {
            let to =
                io::read_to_string(entry.take(LONGEST_LINK)).map_err(Error::io("unpack", path))?;
            let to = inside(below.parent().unwrap_or(&below), &to)
                .ok_or_else(|| leads_outside(path, &name))?;
            links.push((target, scratch.path().join(to)));
        } else if !entry.is_dir() {
            let is_script = entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0)
                && size <= LARGEST_EXECUTABLE;
            // An entry may hold more than it declares.
            let written = write(&target, &mut (&mut entry).take(size), is_script);
            if written
                .and_then(|()| entry.read(&mut [0]))
                .map_err(Error::io("unpack", &path.join(&name)))?
                > 0
            {
                return Err(Error::damaged(
                    path,
                    format!("{name} is larger than it declares"),
                ));
            }
        }
    }
    // No symbolic link is ever made, so nothing can be written through one.
    for (link, file) in links {
        let made = make_parent(&link).and_then(|()| fs::hard_link(file, &link));
        let name = link.strip_prefix(scratch.path()).unwrap_or(&link);
        made.map_err(Error::io("follow the link", &path.join(name)))?;
    }
    Ok(scratch)
}

/// Follows a path of the archive from one of its folders. `None` if it leaves the archive.
fn inside(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut place = folder.to_owned();
    if path.starts_with(['/', '\\']) || os::IS_WINDOWS && path.contains(':') {
        return None;
    }
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => place.pop().then_some(())?,
            name => place.push(name),
        }
    }
    Some(place)
}

fn leads_outside(archive: &Path, name: &str) -> Error {
    Error::damaged(
        archive,
        format!("its entry {name} leads outside the package"),
    )
}

fn write(path: &Path, content: &mut impl Read, is_script: bool) -> io::Result<()> {
    make_parent(path)?;
    if is_script {
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        return os::write_executable(path, &bytes);
    }
    io::copy(content, &mut File::create(path)?).map(drop)
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
