//! Bytes to text. A byte order mark is honoured and dropped, and every line ends in `\n`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes an input, an answer or any other file that is not source code.
pub(crate) fn decode(bytes: &[u8]) -> String {
    with_plain_line_ends(&UTF_8.decode(bytes).0)
}

pub(crate) fn decode_source(bytes: &[u8]) -> String {
    with_plain_line_ends(&decode_with_line_ends(bytes))
}

/// Decodes source code and keeps its line ends, as a patch must.
pub(crate) fn decode_with_line_ends(bytes: &[u8]) -> String {
    encoding_of_source(bytes).decode(bytes).0.into_owned()
}

/// Editors still save source code in a country's own encoding, and most of the judge's users are
/// in Korea. A byte order mark overrules the guess.
pub(crate) fn encoding_of_source(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"kr"), Utf8Detection::Allow)
}

fn with_plain_line_ends(text: &str) -> String {
    // Ctrl-Z is the end-of-file mark of Windows consoles.
    let text = text.trim_end_matches('\u{1a}');
    let mut pieces = text.split('\r');
    let mut plain = String::with_capacity(text.len());
    plain.extend(pieces.next());
    for piece in pieces {
        plain.push('\n');
        plain.push_str(piece.strip_prefix('\n').unwrap_or(piece));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "int 벽 = 1; // 미로\n";

    #[test]
    fn a_byte_order_mark_and_any_line_end_give_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            TEXT.replace('\n', "\r\n").into_bytes(),
        ] {
            assert_eq!([decode(&bytes), decode_source(&bytes)], [TEXT; 2]);
        }
    }

    #[test]
    fn source_in_cp949_is_korean_however_little_of_it_there_is() {
        for text in [TEXT, "x = '벽'", "x = '똠'", "puts(\"예\");"] {
            assert_eq!(decode_source(&encoding_rs::EUC_KR.encode(text).0), text);
        }
    }
}
