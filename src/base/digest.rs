//! Content hashes that name files. They are part of the corpus format and must never change.

use sha2::{Digest, Sha256};

/// Returns sixteen hex digits. Lengths are hashed too, so that text cannot slide from one part to the next.
pub(crate) fn digest<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// A hash that tells a run's inputs apart, far more quickly than `digest`. Campaigns store it.
pub(crate) fn fingerprint(input: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(input.as_bytes())
}
