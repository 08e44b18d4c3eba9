//! Which class to start, and whether it can run warm, as the compiler's own output tells.

use std::cmp::Reverse;

use cafebabe::attributes::AttributeData;
use cafebabe::constant_pool::ConstantPoolItem;
use cafebabe::{ClassAccessFlags, ClassFile, MethodAccessFlags, MethodInfo, ParseOptions};

use crate::base::text::pattern;
use crate::program::build::File;

pub(super) struct MainClass {
    /// The name that `java` takes, with the package and any enclosing classes.
    pub name: String,
    /// What its stack frames call the source.
    pub source_file: Option<String>,
}

/// A `main` method that a launcher can start, in rising order of preference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    /// An instance method or one with no parameter, which need Java 25.
    Compact,
    Classic,
}

fn parse(files: &[File]) -> Vec<ClassFile<'_>> {
    let mut options = ParseOptions::default();
    options.parse_bytecode(false);
    let parsed = files
        .iter()
        .map(|file| cafebabe::parse_class_with_options(&file.bytes, &options));
    parsed.flatten().collect()
}

/// Methods that reach state of the whole virtual machine, which the warm host cannot put back.
const IRREVERSIBLE: [&str; 7] = [
    r"java/lang/Runtime\.(addShutdownHook|load)",
    r"java/lang/System\.(setSecurityManager|console|load)",
    r"java/lang/ThreadGroup\.",
    r"java/lang/String\.intern",
    r"java/lang/reflect/\w+\.(setAccessible|trySetAccessible)",
    r"java/(util/logging/|util/prefs/|net/|security/Security\.)",
    r"(javax|jdk|sun|com/sun)/",
];

pub(super) fn may_change_the_jvm(files: &[File]) -> bool {
    let irreversible = pattern(&format!("^(?:{})", IRREVERSIBLE.join("|")));
    let is_irreversible = |item: ConstantPoolItem<'_>| match item {
        ConstantPoolItem::MethodRef(method) | ConstantPoolItem::InterfaceMethodRef(method) => {
            let (class, name) = (method.class_name, method.name_and_type.name);
            irreversible.is_match(&format!("{class}.{name}"))
        }
        _ => false,
    };
    parse(files)
        .iter()
        .any(|class| class.constantpool_iter().any(is_irreversible))
}

/// Chooses among the classes that have a `main`. The one called `Main` wins, as on the judge, then
/// the public one, and then the first in the source.
pub(super) fn main_class(files: &[File]) -> Option<MainClass> {
    let classes = parse(files);
    let preference = |class: &ClassFile<'_>| {
        let is_nested = class.this_class.contains('$');
        let is_public = class.access_flags.contains(ClassAccessFlags::PUBLIC) && !is_nested;
        let is_called = |name| class.this_class.rsplit('/').next() == Some(name);
        let is_called_main = (is_called(super::call::MAIN_CLASS), is_called("Main"));
        let main = main_of(class, &classes)?;
        let earliness = Reverse(line_of_main(class));
        Some((is_called_main, is_public, main, earliness))
    };
    let startable = classes.iter().filter(|class| preference(class).is_some());
    let class = startable.max_by_key(|class| preference(class))?;
    let source_file = class
        .attributes
        .iter()
        .find_map(|attribute| match &attribute.data {
            AttributeData::SourceFile(name) => Some(name.to_string()),
            _ => None,
        });
    Some(MainClass {
        name: class.this_class.replace('/', "."),
        source_file,
    })
}

/// The oldest release of Java that can load a class file. Release 8 writes major version 52.
pub(super) fn release_of(class: &File) -> u32 {
    match class.bytes.get(6..8) {
        Some(&[high, low]) => u32::from(u16::from_be_bytes([high, low])).saturating_sub(44),
        _ => 0,
    }
}

/// The first line of the class's own `main`, or the largest number if it has none.
fn line_of_main(class: &ClassFile<'_>) -> u16 {
    let mains = class
        .methods
        .iter()
        .filter(|method| as_main(method).is_some());
    let mut first = u16::MAX;
    for attribute in mains.flat_map(|method| &method.attributes) {
        let AttributeData::Code(code) = &attribute.data else {
            continue;
        };
        for attribute in &code.attributes {
            if let AttributeData::LineNumberTable(lines) = &attribute.data {
                first = lines
                    .iter()
                    .fold(first, |first, entry| first.min(entry.line_number));
            }
        }
    }
    first
}

/// The best `main` that the class has or inherits.
fn main_of(class: &ClassFile<'_>, all: &[ClassFile<'_>]) -> Option<Main> {
    let own = class.methods.iter().filter_map(as_main).max();
    let parent = all
        .iter()
        .find(|other| Some(&other.this_class) == class.super_class.as_ref());
    own.max(parent.and_then(|parent| main_of(parent, all)))
}

fn as_main(method: &MethodInfo<'_>) -> Option<Main> {
    if method.name != "main" || method.access_flags.contains(MethodAccessFlags::PRIVATE) {
        return None;
    }
    let is_static = method.access_flags.contains(MethodAccessFlags::STATIC);
    match method.descriptor.to_string().as_str() {
        "([Ljava/lang/String;)V" if is_static => Some(Main::Classic),
        "([Ljava/lang/String;)V" | "()V" => Some(Main::Compact),
        _ => None,
    }
}
