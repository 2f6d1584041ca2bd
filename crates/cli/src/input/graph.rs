//! A graph file's text, in whatever encoding it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};
use lastmove_search::{Budget, Context, Lease, Result, bad_input};

use super::python::wide_encoding;
use crate::failure::remark;
use crate::output::conflicts::{Stream, reading};

const BYTES_AT_ONCE: u64 = 1 << 20;

/// There is none if nothing has this path. A pipe will do, such as `/dev/stdin`.
pub fn read_graph(path: &str, budget: &Budget) -> Result<Option<(String, Lease)>> {
    if !Path::new(path).exists() {
        return Ok(None);
    }
    reading(Stream::Named("the graph file", path.into()))?;
    let unreadable = |error| bad_input(format!("cannot read {path}: {error}"));
    let mut file = File::open(path).map_err(unreadable)?;
    let (mut bytes, mut lease) = (Vec::new(), Lease::new(budget));
    while let count @ 1.. =
        (&mut file).take(BYTES_AT_ONCE).read_to_end(&mut bytes).map_err(unreadable)?
    {
        lease.grow(count).and_then(|()| budget.poll_now()).at(|| path.into())?;
    }
    let text = match Encoding::for_bom(&bytes).map(|it| it.0).or(wide_encoding(&bytes)) {
        Some(encoding) => match encoding.decode(&bytes) {
            (text, _, false) => text.into_owned(),
            _ => return Err(bad_input(format!("{path} is not a text file"))),
        },
        // Every byte is a letter of this encoding, so different names stay different.
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            remark("note", &format!("{path} is not UTF-8, so it was read as Windows-1252"));
            WINDOWS_1252.decode(error.as_bytes()).0.into_owned()
        }),
    };
    Ok(Some((text, lease)))
}
