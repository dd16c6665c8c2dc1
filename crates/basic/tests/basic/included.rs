//! Binary files in a REM.

use zeddy_basic::listing::{self, BuildError, BuildOptions, Built};

use crate::{errors, first_line};

/// Each file holds its name's first byte and a NEWLINE.
fn build(text: &str) -> Result<Built, BuildError> {
    let read_file = |name: &str| match name {
        "half" => Ok(vec![0; 30_000]),
        _ => Ok(vec![name.as_bytes()[0], 0x76]),
    };
    listing::build_with_files(text.as_bytes(), &BuildOptions::default(), &read_file)
}

#[test]
fn a_file_goes_after_the_remarks_text_or_where_its_bracket_is() {
    for (text, codes) in [
        ("#!include a\n1 REM", &[b'a', 0x76][..]),
        ("#!include=\"a b\"\n1 REM  \n2 CLS", &[b'a', 0x76]),
        (
            "#!include a\n#!include b\n1 REM Z",
            &[0x3F, b'a', 0x76, b'b', 0x76],
        ),
        (
            "1 REM Z[!include a][!include b][201]",
            &[0x3F, b'a', 0x76, b'b', 0x76, 201],
        ),
        ("1 REM[!include a] Z", &[b'a', 0x76, 0, 0x3F]),
    ] {
        assert_eq!(
            first_line(&build(text).unwrap()),
            [&[0xEA], codes].concat(),
            "{text}"
        );
    }
}

#[test]
fn a_file_with_no_remark_or_no_room_is_refused() {
    for (text, cause) in [
        ("#!include a\n1 CLS", "only in a REM"),
        ("1 PRINT \"[!include a]\"", "only in a REM"),
        ("1 REM\n#!include a", "no REM below"),
        ("#!include a\n@code:\nREM", "only in a REM"),
        ("#!include\n1 REM", "expected a file's name"),
        ("#!include half\n#!include half\n1 REM", "48K"),
    ] {
        assert!(
            build(text).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
    assert!(errors("#!include a\n1 REM").contains("opened as a file"));
}
