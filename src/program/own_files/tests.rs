use super::*;

fn python(source: &str) -> OwnFiles {
    redirect(source, "py").unwrap()
}

#[test]
fn a_replaced_stdin_is_redirected_however_its_path_is_built() {
    let own = python("import sys\nsys.stdin = open(os.path.join(HOME,\n 'a', 'b'), 'r')\n");
    assert_eq!(
        own.source,
        "import sys\nsys.stdin = open(\"/dev/stdin\"\n, 'r')\n"
    );
    assert_eq!(own.first_line, Some(2));
}

#[test]
fn relative_paths_are_linked_and_absolute_ones_rewritten() {
    assert_eq!(
        python("f = open('data/case')").links,
        [PathBuf::from("data/case")]
    );
    assert_eq!(
        python("p = '/home/me/in.txt'\nf = open(p)").source,
        "p = '/dev/stdin'\nf = open(p)"
    );
}

#[test]
fn a_path_built_from_an_absolute_folder_is_refused() {
    let source = "x = 1\nhome = '/home/me/'\nname = 'input.txt'\nf = open(home + name)";
    assert_eq!(redirect(source, "py").unwrap_err(), Unredirectable(2));
}

#[test]
fn a_joined_path_is_replaced_whole_and_an_existing_file_is_never_read() {
    assert_eq!(
        python("f = open(FOLDER + '/input.txt')").source,
        "f = open(\"/dev/stdin\")"
    );
    let existing = concat!(env!("CARGO_MANIFEST_DIR"), "/LICENSE");
    assert_eq!(
        python(&format!("p = '{existing}'\nopen(p)")).source,
        "p = '/dev/stdin'\nopen(p)"
    );
    assert_eq!(
        python("open('/home/me/out.txt', 'w')").source,
        "open(\"output\", 'w')"
    );
}

#[test]
fn innocent_code_is_left_alone() {
    for source in [
        "# sys.stdin = open('/a/input.txt')\nprint('/a/input.txt')",
        "sys.stdin = open(0)\ndata = open('/dev/stdin').read()",
        "if os.path.exists('input.txt'):\n    sys.stdin = open('input.txt')",
        "try:\n    sys.stdin = open('input.txt')",
        "out = open(1, 'w')",
    ] {
        let own = python(source);
        assert_eq!(
            (own.source.as_str(), own.first_line, own.links.len()),
            (source, None, 0)
        );
    }
}

#[test]
fn code_that_the_judge_skips_earns_no_warning() {
    let source = "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif";
    assert_eq!(redirect(source, "cpp").unwrap().first_line, None);
}
