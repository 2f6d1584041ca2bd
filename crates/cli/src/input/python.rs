//! A Python file's text, in whatever encoding an editor saved it.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use lastmove_rules::MAX_BYTES;
use lastmove_search::{Result, bad_input, too_large};

use crate::output::conflicts::{Stream, reading};

/// Bytes that fit no encoding become U+FFFD, which the rules allow only where it means nothing.
pub fn read_python(path: &str) -> Result<String> {
    reading(Stream::Named("the rules file", path.into()))?;
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| {
        bad_input(match error.kind() {
            io::ErrorKind::NotFound => format!("there is no file {path}"),
            _ => format!("cannot read {path}: {error}"),
        })
    })?;
    if bytes.len() > MAX_BYTES {
        let megabytes = MAX_BYTES / 1_000_000;
        return Err(too_large(format!("{path}: a rules file has at most {megabytes} MB")));
    }
    let encoding = wide_encoding(&bytes).or_else(|| declared_encoding(&bytes)).unwrap_or(UTF_8);
    // A byte-order mark overrides the encoding.
    Ok(encoding.decode(&bytes).0.into_owned())
}

/// UTF-16 without a byte-order mark.
pub(super) fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// What a comment such as `# -*- coding: gbk -*-` says, on either of the first two lines.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    bytes.split(|&byte| byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(line);
        let (_, rest) = line.trim_start().strip_prefix('#')?.split_once("coding")?;
        let label = rest.strip_prefix([':', '='])?.split_whitespace().next()?.to_lowercase();
        let label = label.replace("latin-1", "latin1").replace("cp936", "gbk");
        Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible())
    })
}
