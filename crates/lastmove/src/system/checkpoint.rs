//! The file in which a long run keeps its Grundy values.

use std::cell::{Cell, RefCell};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use lastmove_heaps::{CheckpointError, CheckpointHead};
use lastmove_search::{Error, Result, Ruleset, Turn, bad_input, unwritten};
use lastmove_solver::{Checkpoint, Engine};
use same_file::Handle;

use super::atomic::{Replacement, Target};
use super::writable_target;
use crate::load::Shared;

/// The time between saves is a quarter of the run so far, within these bounds.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// On a slow disk it is longer still, so that saving takes a small share of the time.
const WAIT_FOR_EACH_SAVE: u32 = 20;
/// How long to wait for another run that is saving. One that has been suspended never finishes.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(5);

pub(crate) struct CheckpointFile {
    shared: Rc<Shared>,
    name: String,
    /// With links followed, so that a save replaces the file and not a link to it.
    path: PathBuf,
    began: Instant,
    due: Cell<Instant>,
    is_last_save: Cell<bool>,
    /// Why the latest save failed.
    failure: RefCell<Option<io::Error>>,
}

impl CheckpointFile {
    /// Has `engine` go on from the file, and save to it.
    pub fn resume(
        path: &Path,
        games: &[Rc<dyn Ruleset>],
        turn: Turn,
        engine: &mut Engine,
        shared: &Rc<Shared>,
    ) -> Result<Rc<Self>> {
        let file = Rc::new(Self::open(path, Rc::clone(shared))?);
        engine.resume(games, turn, file.clone()).and(Ok(file))
    }

    /// Saves for the last time, and gives the reason if that failed.
    pub fn finish(&self, engine: &Engine, has_answer: bool) -> Option<Error> {
        self.is_last_save.set(true);
        engine.save_checkpoint();
        match self.failure.take()? {
            failure if !has_answer => self.shared.note(true, format!("cannot save {failure}")),
            failure if failure.kind() == io::ErrorKind::InvalidData => {
                return Some(bad_input(format!("cannot save {failure}")));
            }
            failure => return Some(unwritten(failure)),
        }
        None
    }

    fn open(path: &Path, shared: Rc<Shared>) -> Result<Self> {
        let name = path.display().to_string();
        let Target::File(path) = writable_target(path)? else {
            return Err(bad_input(format!(
                "cannot keep a checkpoint in {name}: it is not a plain file"
            )));
        };
        let began = Instant::now();
        let due = (began + SHORTEST_WAIT).into();
        Ok(Self {
            shared,
            name,
            path,
            began,
            due,
            is_last_save: false.into(),
            failure: None.into(),
        })
    }

    /// Replaces the file, unless another run has meanwhile saved as many values to it. If it now
    /// holds something else, the error is `InvalidData`.
    ///
    /// The lock lasts only from the comparison to the rename, so that runs can share the file.
    fn extend(&self, bytes: &[u8]) -> io::Result<()> {
        let invalid = |it: CheckpointError| {
            io::Error::new(io::ErrorKind::InvalidData, format!("it has changed, and {it}"))
        };
        let head = CheckpointHead::of(bytes).map_err(invalid)?;
        loop {
            let replacement = Replacement::write(&self.path, bytes)?;
            let Some(current) = lock(&self.path)? else {
                match replacement.commit_new() {
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                    done => return done,
                }
            };
            let mut start = Vec::new();
            current.as_file().take(head.size() as u64).read_to_end(&mut start)?;
            let length = current.as_file().metadata()?.len();
            let is_ahead = head.is_ahead_of(&start, length).map_err(invalid)?;
            return if is_ahead { replacement.commit() } else { Ok(()) };
        }
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(&self.path)?, Vec::new());
        // On Windows, a read fails while another run holds the lock.
        if cfg!(windows) {
            wait_for(|| file.try_lock_shared())?;
        }
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The file at `path`, locked against other runs until it is dropped; or `None` if there is none.
fn lock(path: &Path) -> io::Result<Option<Handle>> {
    loop {
        // NFS locks only a file that is open for writing.
        let opened =
            File::options().read(true).write(true).open(path).or_else(|_| File::open(path));
        let file = match opened {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        wait_for(|| file.try_lock())?;
        // The run that held the lock has probably put another file at this path.
        let locked = Handle::from_file(file)?;
        if locked == Handle::from_path(path)? {
            return Ok(Some(locked));
        }
    }
}

fn wait_for(try_lock: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    let began = Instant::now();
    // Any other error means that the file system has no locks. The comparison is still made there.
    while let Err(TryLockError::WouldBlock) = try_lock() {
        if began.elapsed() > LOCK_TIMEOUT {
            return Err(io::Error::other("another program keeps it locked"));
        }
        std::thread::sleep(LOCK_RETRY);
    }
    Ok(())
}

impl Checkpoint for CheckpointFile {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |it| it.len())
    }

    fn load(&self) -> Result<Option<Vec<u8>>> {
        match self.read() {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(bad_input(format!("cannot read {}: {error}", self.name))),
        }
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.due.get()
    }

    fn save(&self, bytes: &[u8]) -> bool {
        let (start, saved) = (Instant::now(), self.extend(bytes));
        let wait = (self.began.elapsed() / 4).clamp(SHORTEST_WAIT, LONGEST_WAIT);
        self.due.set(Instant::now() + wait.max(WAIT_FOR_EACH_SAVE * start.elapsed()));
        let Err(error) = saved else {
            self.failure.take();
            return true;
        };
        let message = format!("{}: {error}; it is left as it was", self.name);
        let earlier = self.failure.replace(Some(io::Error::new(error.kind(), message.clone())));
        if earlier.is_none() && !self.is_last_save.get() {
            self.shared.note(true, format!("cannot save {message}, and the work goes on"));
        }
        false
    }
}
