//! Replacing a file so that a reader, or a crash, sees either the old contents or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// Linux gives up on a chain of symbolic links at the same length.
const MAX_LINKS: usize = 40;

/// What a path leads to.
pub enum Target {
    /// A regular file, or the place for a new one. Symbolic links have been followed, so that the
    /// file is replaced and not a link to it.
    File(PathBuf),
    /// A device, a pipe, or an open descriptor such as `/dev/stdout`. It cannot be replaced.
    Stream,
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_device(path) {
            return Ok(Self::Stream);
        }
        // `fs::canonicalize` would fail on a link to a file that does not exist yet.
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if is_descriptor(&path) {
                return Ok(Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder_of(&path).join(next),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its symbolic links go round in a circle"))
    }
}

fn is_device(path: &Path) -> bool {
    // Windows has no metadata for a device such as NUL, but expands its name to `\\.\NUL`.
    let is_in_device_namespace = |it: PathBuf| it.to_string_lossy().starts_with(r"\\.\");
    fs::metadata(path).is_ok_and(|it| !it.is_file())
        || cfg!(windows) && std::path::absolute(path).is_ok_and(is_in_device_namespace)
}

fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path))
        .is_ok_and(|it| it.ends_with("fd") && (it.starts_with("/proc") || it.starts_with("/dev")))
}

/// The folder that holds `path`. For a bare name that is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty file in the same folder, since only a rename within one file system is atomic.
pub fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where `tempfile` would give private ones.
    tempfile::Builder::new()
        .prefix(".lastmove-")
        .suffix(".partial")
        .make_in(folder_of(path), |it| File::create_new(it))
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Replacement::write(path, bytes)?.commit()
}

/// New contents that are safely on disk, but not yet in place. Dropping it removes them.
pub struct Replacement<'a> {
    path: &'a Path,
    temporary: TempPath,
}

impl<'a> Replacement<'a> {
    /// It gets the permissions of the file at `path`, if there is one.
    pub fn write(path: &'a Path, bytes: &[u8]) -> io::Result<Self> {
        let (mut file, temporary) = temporary_beside(path)?.into_parts();
        if let Ok(old) = fs::metadata(path) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, but any member may keep its group.
                let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())));
            }
            if file.metadata()?.permissions() != old.permissions() {
                file.set_permissions(old.permissions())?;
            }
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(Self { path, temporary })
    }

    pub fn commit(mut self) -> io::Result<()> {
        // Unlike `TempPath::persist`, this can replace a file that is open on Windows.
        fs::rename(&self.temporary, self.path)?;
        self.temporary.disable_cleanup(true);
        sync_folder_of(self.path);
        Ok(())
    }

    /// As [`commit`](Self::commit), but fails with `AlreadyExists` if there is a file to replace.
    pub fn commit_new(self) -> io::Result<()> {
        self.temporary.persist_noclobber(self.path)?;
        sync_folder_of(self.path);
        Ok(())
    }
}

fn sync_folder_of(path: &Path) {
    // Not every system can sync a folder. The file is then the old one or the new, and whole.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
