//! `--checkpoint`: the file in which a long run keeps its Grundy values.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use clap::Args;
use lastmove_search::{Result, Ruleset, Turn, bad_input};
use lastmove_solver::{Checkpoint, Solver};
use tempfile::NamedTempFile;

use crate::failure::{Done, remark};
use crate::output::Destination;

/// The time between saves is a quarter of the run so far, within these bounds.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// On a slow disk it is longer still, so that saving takes a small share of the time.
const WAIT_FOR_EACH_SAVE: u32 = 20;

#[derive(Args)]
pub struct Resuming {
    /// Keep the Grundy values of a take-and-break game in FILE, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Resuming {
    pub fn is_on(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Runs `work` from the checkpoint, and saves to it however the work ends.
    pub fn around(
        &self,
        solver: &mut Solver,
        games: &[Rc<dyn Ruleset>],
        turn: Turn,
        work: impl FnOnce(&mut Solver) -> Done,
    ) -> Done {
        let Some(path) = &self.checkpoint else { return work(solver) };
        let file = Rc::new(CheckpointFile::open(path)?);
        solver.resume(games, turn, file.clone())?;
        let done = work(solver);
        file.is_last_save.set(true);
        solver.save_checkpoint();
        match file.failure.take() {
            Some(failure) if done.is_ok() => Err(io::Error::other(failure).into()),
            failure => {
                failure.inspect(|it| remark("warning", &format!("cannot save {it}")));
                done
            }
        }
    }
}

struct CheckpointFile {
    name: String,
    /// With links followed, so that a save replaces the file and not a link to it.
    path: PathBuf,
    began: Instant,
    due: Cell<Instant>,
    is_last_save: Cell<bool>,
    /// Why the latest save failed.
    failure: RefCell<Option<String>>,
}

impl CheckpointFile {
    fn open(path: &Path) -> Result<Self> {
        Destination::open(path)?;
        let began = Instant::now();
        let file = Self {
            name: path.display().to_string(),
            path: fs::canonicalize(path).unwrap_or_else(|_| path.into()),
            began,
            due: (began + SHORTEST_WAIT).into(),
            is_last_save: false.into(),
            failure: None.into(),
        };
        let problem = match fs::metadata(path) {
            Ok(known) if !known.is_file() => "it is not a plain file".into(),
            _ if path.file_name().is_none() => "that is not the name of a file".into(),
            _ => match file.temporary() {
                Ok(_) => return Ok(file),
                Err(error) => error.kind().to_string(),
            },
        };
        Err(bad_input(format!("cannot keep a checkpoint in {}: {problem}", file.name)))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// It is beside the checkpoint, since only a rename within one file system is atomic.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        builder
            .prefix(".lastmove-")
            .suffix(".partial")
            .make_in(self.folder(), |it| File::create_new(it))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut temporary = self.temporary()?;
        if let Ok(old) = fs::metadata(&self.path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(&self.path)?;
        // Not every system can sync a folder. The file is then the old one or the new, and whole.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Checkpoint for CheckpointFile {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |it| it.len())
    }

    fn load(&self) -> Result<Option<Vec<u8>>> {
        match fs::read(&self.path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(bad_input(format!("cannot read {}: {error}", self.name))),
        }
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.due.get()
    }

    fn save(&self, bytes: &[u8]) -> bool {
        let (start, saved) = (Instant::now(), self.replace(bytes));
        let wait = (self.began.elapsed() / 4).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        self.due.set(Instant::now() + wait.max(WAIT_FOR_EACH_SAVE * start.elapsed()));
        let failure =
            saved.as_ref().err().map(|it| format!("{}: {it}; it is left as it was", self.name));
        if let (None, Some(failure)) = (self.failure.replace(failure.clone()), failure)
            && !self.is_last_save.get()
        {
            remark("warning", &format!("cannot save {failure}, and the work goes on"));
        }
        saved.is_ok()
    }
}
