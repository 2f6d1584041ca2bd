//! Files that a command writes.

use std::io;
use std::path::Path;

use lastmove_notation::expected;
use lastmove_render::plot::Format;
use lastmove_search::{Result, bad_input};

/// The kind of picture that a file's name asks for.
pub fn picture_format(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Format::Svg),
        Some("png") => Ok(Format::Png),
        _ => Err(expected("FILE.svg or FILE.png after --plot", &path.to_string_lossy())),
    }
}

/// A path that was checked before the work. It is not touched until there is something to write.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let problem = match folder {
            Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
            _ if path.is_dir() => "it is a folder".into(),
            _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py")) => {
                "that is the name of a rules file".into()
            }
            _ => return Ok(Self(path)),
        };
        Err(bad_input(format!("cannot write {}: {problem}", path.display())))
    }

    pub fn fill(self, bytes: &[u8]) -> io::Result<()> {
        std::fs::write(self.0, bytes)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.0.display())))
    }
}
