//! Bytes to text, in the encodings that editors really save.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or CP949, drops a byte order mark and turns every line ending into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    // Ctrl-Z is the end-of-file mark of Windows consoles.
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A byte order mark overrides this guess.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero = |first: usize| {
        let zeros = bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        zeros * 4 > bytes.len()
    };
    let is_korean = || EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    // In CP949 a run of Windows-1252 no-break spaces would pass for a syllable.
    let only_no_break_spaces = || bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xa0);
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else if only_no_break_spaces() {
        WINDOWS_1252
    } else if is_korean() {
        EUC_KR
    } else {
        // Mixed or cut-off encodings. UTF-8 never swallows an ASCII byte after a bad one.
        UTF_8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "int 벽 = 1; // 미로\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            EUC_KR.encode(text).0.into_owned(),
            text.replace('\n', "\r\n").into_bytes(),
        ] {
            assert_eq!(decode(&bytes), text);
        }
        assert_eq!(decode(b"\xa0\xa04\xa04"), "\u{a0}\u{a0}4\u{a0}4");
    }
}
