//! Finds the user's lines in a compiled program's ELF file.

use std::collections::{BTreeMap, BTreeSet};

use addr2line::gimli::{Dwarf, EndianSlice, NativeEndian, SectionId};
use addr2line::{Context, Location};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};

use super::build::{Executable, executable_name};

/// The compiler begins each block with a call of this function. Sites count from its address.
const BLOCK_PROBE: &str = "__sanitizer_cov_trace_pc";

/// The addresses of `sampler.c` count from this function's.
const SAMPLER: &str = "boardfuzz_take_sample";

pub(super) struct Elf<'a> {
    file: object::File<'a>,
    context: Context<EndianSlice<'a, NativeEndian>>,
    /// What it calls the user's source.
    source: &'a str,
}

impl<'a> Elf<'a> {
    pub fn of(executable: &'a Executable) -> Option<Self> {
        let mut files = executable.files.iter();
        let program = files.find(|file| file.path.as_os_str() == &*executable_name())?;
        let file = object::File::parse(&*program.bytes).ok()?;
        let section = |id: SectionId| {
            let section = file.section_by_name(id.name());
            let bytes = section.map_or(Ok(&[][..]), |section| section.data());
            bytes.map(|bytes| EndianSlice::new(bytes, NativeEndian::default()))
        };
        Some(Self {
            context: Context::from_dwarf(Dwarf::load(section).ok()?).ok()?,
            source: executable.copy_name.as_deref()?,
            file,
        })
    }

    fn own_line(&self, place: &Location<'_>) -> Option<u32> {
        let is_own = place.file?.ends_with(self.source);
        place.line.filter(|_| is_own)
    }

    /// The user's lines in each block of an instrumented build, by its site. `None` unless the
    /// program was linked with its relocations, which are what shows the probe's calls.
    pub fn blocks(&self) -> Option<BTreeMap<i64, Vec<u32>>> {
        let probe = self.file.symbol_by_name(BLOCK_PROBE)?;
        let target = RelocationTarget::Symbol(probe.index());
        let calls: BTreeSet<u64> = (self.file.section_by_name(".text")?.relocations())
            .filter(|(_, relocation)| relocation.target() == target)
            .map(|(address, _)| address)
            .collect();
        let functions = (self.file.symbols()).filter(|symbol| symbol.kind() == SymbolKind::Text);
        let mut starts: BTreeSet<u64> = functions.map(|symbol| symbol.address()).collect();
        starts.extend(&calls);

        let mut blocks = BTreeMap::new();
        for (&start, &end) in starts.iter().zip(starts.iter().skip(1)) {
            let mut lines = Vec::new();
            if calls.contains(&start) {
                // A relocation may be one byte into its call, which is the next block's.
                let places = self.context.find_location_range(start, end - 1).ok()?;
                lines.extend(places.filter_map(|(.., place)| self.own_line(&place)));
            }
            blocks.insert(start.wrapping_sub(probe.address()) as i64, lines);
        }
        let has_lines = blocks.values().any(|lines| !lines.is_empty());
        has_lines.then_some(blocks)
    }

    /// For each call stack that `sampler.c` wrote, its innermost line that is the user's.
    pub fn sampled_lines(&self, samples: &str) -> Option<Vec<u32>> {
        let origin = self.file.symbol_by_name(SAMPLER)?.address();
        let innermost = |stack: &str| {
            let mut offsets = stack.split(' ').filter_map(|offset| offset.parse().ok());
            offsets.find_map(|offset| self.line_at(origin.wrapping_add_signed(offset)))
        };
        Some(samples.lines().filter_map(innermost).collect())
    }

    /// A library's code that was inlined belongs to the line that called it.
    fn line_at(&self, address: u64) -> Option<u32> {
        // The outermost frame returns to nowhere, and the library cannot take the last address.
        address.checked_add(1)?;
        let mut frames = self.context.find_frames(address).skip_all_loads().ok()?;
        let mut frames = std::iter::from_fn(|| frames.next().ok()?);
        frames.find_map(|frame| self.own_line(&frame.location?))
    }
}
