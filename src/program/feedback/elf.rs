//! Finds the blocks of a compiled program, and their lines, in its ELF file.

use std::collections::{BTreeMap, BTreeSet};

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, NativeEndian, SectionId};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};

use super::sites::{Site, Sites};
use crate::program::build::{Executable, executable_name};

/// The compiler begins each block with a call of this function. Sites count from its address.
const BLOCK_PROBE: &str = "__sanitizer_cov_trace_pc";

/// `None` unless the program was linked with its relocations, which are what shows those calls.
pub(super) fn sites(executable: &Executable) -> Option<Sites> {
    let mut files = executable.files.iter();
    let program = files.find(|file| file.path.as_os_str() == &*executable_name())?;
    let elf = object::File::parse(&*program.bytes).ok()?;
    let probe = elf.symbol_by_name(BLOCK_PROBE)?;
    let calls: BTreeSet<u64> = (elf.section_by_name(".text")?.relocations())
        .filter(|(_, relocation)| relocation.target() == RelocationTarget::Symbol(probe.index()))
        .map(|(address, _)| address)
        .collect();
    let functions = elf
        .symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text);
    let mut starts: BTreeSet<u64> = functions.map(|symbol| symbol.address()).collect();
    starts.extend(&calls);

    let section = |id: SectionId| {
        let section = elf.section_by_name(id.name());
        let bytes = section.map_or(Ok(&[][..]), |section| section.data());
        bytes.map(|bytes| EndianSlice::new(bytes, NativeEndian::default()))
    };
    let context = Context::from_dwarf(Dwarf::load(section).ok()?).ok()?;
    let source = executable.copy_name.as_deref()?;
    let mut blocks = BTreeMap::new();
    for (&start, &end) in starts.iter().zip(starts.iter().skip(1)) {
        let mut lines = Vec::new();
        if calls.contains(&start) {
            // A relocation may be one byte into its call, which is the next block's.
            let places = context.find_location_range(start, end - 1).ok()?;
            let own =
                places.filter(|(.., place)| place.file.is_some_and(|file| file.ends_with(source)));
            lines.extend(own.filter_map(|(.., place)| place.line));
        }
        blocks.insert(start.wrapping_sub(probe.address()) as Site, lines);
    }
    let has_lines = blocks.values().any(|lines| !lines.is_empty());
    has_lines.then_some(Sites(blocks))
}
