//! Where the places that an instrumented build counts are in the user's source.

use std::collections::{BTreeMap, BTreeSet};

/// A place in a program: an address in compiled code, or the number of a probe.
pub(crate) type Site = i64;

/// The user's lines in each block, by the site that the block begins at. A block ends where the
/// next begins. It is empty if the build does not say.
pub(crate) struct Sites(pub BTreeMap<Site, Vec<u32>>);

impl Sites {
    pub fn lines_at(&self, site: Site) -> Option<&Vec<u32>> {
        Some(self.0.range(..=site).next_back()?.1)
    }

    /// False for a library's code that was compiled with the program, as templates are.
    pub fn is_own(&self, site: Site) -> bool {
        self.lines_at(site).is_none_or(|lines| !lines.is_empty())
    }

    pub fn lines_outside(&self, blocks: impl Iterator<Item = Site>) -> Option<BTreeSet<u32>> {
        let mut lines: BTreeSet<u32> = self.0.values().flatten().copied().collect();
        lines.first()?;
        for line in blocks.filter_map(|site| self.lines_at(site)).flatten() {
            lines.remove(line);
        }
        Some(lines)
    }
}
