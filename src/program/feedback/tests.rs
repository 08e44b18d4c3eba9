use std::path::Path;

use super::report::Block;
use super::*;
use crate::program::languages;

#[test]
fn a_report_is_read_after_the_programs_own_output_and_only_if_it_is_whole() {
    let report = "7\nboardfuzz_feedback 9 9 2\n-4 3\n5 2 -1 8\nend\nflushed late";
    let feedback = Feedback::read(report).unwrap();
    assert_eq!(feedback.blocks, [Block { site: -4, count: 3 }]);
    assert_eq!(feedback.comparisons[0].sides, [-1, 8]);
    assert!(feedback.was_cut_short() && feedback.depth == 2);
    for end in 0..report.find("end").unwrap() {
        assert_eq!(Feedback::read(&report[..end]), None);
    }
}

/// Without the runtime, and with the lines of the probes' statements.
fn rewritten(file: &str, text: &str) -> (String, Vec<u32>) {
    let language = languages::of(Path::new(file)).unwrap();
    let Some(Instrumentation::Rewritten(probes)) = language.instrumentation else {
        panic!("{file} is not rewritten");
    };
    let (text, sites) = rewrite::with_probes(&Tree::parse(text, language.grammar).unwrap(), probes);
    let is_sound = |text| {
        Tree::parse(text, language.grammar)
            .unwrap()
            .root()
            .is_well_formed()
    };
    assert!(is_sound(&text), "{text}");
    let text = text
        .replace(probes.runtime, "RUNTIME")
        .replace(probes.prefix, "");
    (text, sites.0.into_values().flatten().collect())
}

#[test]
fn python_keeps_its_future_imports_first_and_each_comparison_of_a_chain_is_probed() {
    let text =
        "'doc'\nfrom __future__ import annotations\ndef f(x):\n  if 1 < x < 9: return x\nf(2)\n";
    let (text, lines) = rewritten("a.py", text);
    assert!(text.starts_with("'doc'\nfrom __future__ import annotations\n"));
    assert!(
        text.contains("if  left(2, 1) <  left(1,  right(2, x)) <  right(1, 9): reach(3);return x"),
        "{text}"
    );
    assert!(text.ends_with("RUNTIME\nreach(4);\nf(2)\n"), "{text}");
    assert_eq!(lines, [4, 4, 5]);
}

#[test]
fn java_keeps_a_constructors_call_first_and_a_label_on_its_loop() {
    let text = "class A { A() { this(1); } void f() {\n\
                out: for (;;)\n\
                if (a) continue out;\n\
                else System.exit(0); } }";
    let (text, lines) = rewritten("A.java", text);
    assert!(
        text.contains("A() { this(1); }") && text.contains("out: for"),
        "{text}"
    );
    assert!(
        text.contains("else {reach(2);System.exit( exiting(0));}"),
        "{text}"
    );
    assert_eq!(lines, [3, 3, 4]);
}

#[test]
fn javascript_stays_strict_and_needs_no_semicolons() {
    let text = "#!/usr/bin/env node\n'use strict'\nconst f = x => { return x === 1 }\nif (f(2)) g()\nelse h()\n";
    let (text, lines) = rewritten("a.js", text);
    assert!(
        text.starts_with("#!/usr/bin/env node\n'use strict'\n\nRUNTIME"),
        "{text}"
    );
    assert_eq!(lines, [3, 3, 4, 4, 5]);
}
