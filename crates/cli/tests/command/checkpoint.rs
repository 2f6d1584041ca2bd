//! `--checkpoint`: stopping, going on, and files that must be left alone.

use std::fs;
use std::path::PathBuf;

use crate::heaps::{bfile, plain_values};
use crate::run::{Ran, run_words};

struct Place {
    folder: tempfile::TempDir,
    file: PathBuf,
}

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { file: folder.path().join("my run.ckpt"), folder }
    }

    fn words<'a>(&'a self, arguments: &'a str) -> Vec<&'a str> {
        arguments.split(' ').chain(["--checkpoint", self.file.to_str().unwrap()]).collect()
    }

    fn run(&self, arguments: &str) -> Ran {
        run_words(&self.words(arguments), "")
    }

    /// The last pile of officers that the file has.
    fn reach(&self) -> usize {
        let law = self.run("law officers --to 0 --json").json();
        law["checked_to"].as_str().unwrap().parse().unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(self.folder.path()).unwrap().count()
    }
}

#[test]
fn every_command_goes_on_from_where_another_stopped() {
    let place = Place::new();
    place.run("law officers --to 300").answer();
    assert_eq!(place.reach(), 300);
    place.run("solve octal:0.6 600 + nim 3").answer();
    place.run("count officers --to 900").answer();
    assert!(place.reach() >= 900);
    let table = place.run("table officers --to 2000 --format bfile").answer();
    assert_eq!(table, bfile(&plain_values("0.6", 2000)));
    place.run("solve officers 10^15 --time-limit 0.5").refused(3, &["time limit"]);
    assert!(place.reach() > 2000 && place.files() == 1);
}

#[test]
fn a_proved_period_is_kept_and_search_does_not_use_it() {
    let place = Place::new();
    let first = place.run("law kayles --json").json();
    assert_eq!(place.run("law examples/kayles.py --to 0 --json").json()["period"], first["period"]);
    let saved = fs::read(&place.file).unwrap();
    assert_eq!(place.run("solve kayles 500 --method search --json").json()["basis"], "search");
    assert_eq!(fs::read(&place.file).unwrap(), saved);
}

#[test]
fn a_file_that_is_not_this_games_is_refused_and_left_alone() {
    let place = Place::new();
    place.run("law officers --to 300").answer();
    let good = fs::read(&place.file).unwrap();
    let mut flipped = good.clone();
    flipped[200] ^= 1;
    for (game, bytes, fault) in [
        ("treblecross", &good[..], "another game"),
        ("officers", &flipped, "damaged"),
        ("officers", &good[..100], "cut short"),
        ("officers", b"my notes\n", "not a checkpoint"),
    ] {
        fs::write(&place.file, bytes).unwrap();
        place.run(&format!("law {game} --to 500")).refused(2, &["my run.ckpt", fault]);
        assert_eq!(fs::read(&place.file).unwrap(), bytes);
    }
}

#[test]
fn a_checkpoint_that_would_hold_nothing_is_refused() {
    let place = Place::new();
    place.run("table bash:3").refused(2, &["not known to be one"]);
    place.run("solve kayles 5 --misere").refused(2, &["misère"]);
    place.run("solve kayles 5 + officers 5").refused(2, &["several"]);
    assert_eq!(place.files(), 0);
    run_words(&["law", "kayles", "--checkpoint", "absent/a"], "").refused(2, &["no folder absent"]);
}

#[cfg(unix)]
mod signals {
    use std::io::Read;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::run::{LASTMOVE, isolated};

    /// The command, with SIGINT as in a terminal. A background job inherits it ignored, and neither
    /// a shell nor safe Rust can undo that.
    fn interruptible() -> Command {
        let script = "import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
signal.pthread_sigmask(signal.SIG_SETMASK, [])
os.execv(sys.argv[1], sys.argv[1:])";
        let mut command = isolated("python3");
        command.args(["-c", script, LASTMOVE]);
        command
    }

    /// Starts a run that goes on until it is interrupted, and waits for its first save.
    fn start_long_run(place: &Place) -> Child {
        let mut command = interruptible();
        command.args(place.words("law officers --time-limit 600 --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !place.file.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(20));
        }
        child
    }

    #[test]
    fn the_work_outlives_a_kill_and_ctrl_c() {
        for signal in [Signal::KILL, Signal::INT] {
            let place = Place::new();
            let child = start_long_run(&place);
            kill_process(Pid::from_child(&child), signal).unwrap();
            let ended = child.wait_with_output().unwrap();
            assert_eq!(ended.status.code(), (signal == Signal::INT).then_some(130));
            let printed = ended.stdout;
            if let Ok(law) = serde_json::from_slice::<serde_json::Value>(&printed) {
                assert_eq!(law["checked_to"], place.reach().to_string());
            }
            let last = place.reach().min(1500);
            let table = place.run(&format!("table officers --to {last} --format bfile")).answer();
            assert!(last > 0 && table == bfile(&plain_values("0.6", last)));
        }
    }

    /// Runs `meanwhile` after a run of officers has read the checkpoint, and before it saves.
    fn with_a_slow_run(place: &Place, meanwhile: impl FnOnce()) -> Ran {
        // The run cannot end until its long table has been read.
        let mut command = isolated(LASTMOVE);
        command.args(place.words("table officers --to 3000 --json --grundy"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        // On a busy machine it may have saved already.
        let _ = fs::remove_file(&place.file);
        meanwhile();
        child.wait_with_output().unwrap().into()
    }

    #[test]
    fn a_slower_run_does_not_lower_what_another_has_saved() {
        let place = Place::new();
        with_a_slow_run(&place, || drop(place.run("law officers --to 5000").answer())).answer();
        assert_eq!((place.reach(), place.files()), (5000, 1));
    }

    #[test]
    fn a_run_does_not_replace_what_became_another_games_file() {
        let place = Place::new();
        let mut saved = Vec::new();
        let slow = with_a_slow_run(&place, || {
            place.run("law treblecross --to 300").answer();
            saved = fs::read(&place.file).unwrap();
        });
        assert!(slow.status == 0 || slow.status == 2 && slow.err.contains("another game"));
        assert_eq!((fs::read(&place.file).unwrap(), place.files()), (saved, 1));
    }

    #[test]
    fn runs_that_start_together_leave_the_most_values() {
        let place = Place::new();
        let runs = [900, 2400, 300, 1500, 2100, 600].map(|to| {
            let mut command = isolated(LASTMOVE);
            command.args(place.words(&format!("law officers --to {to}")));
            command.stdout(Stdio::null()).spawn().unwrap()
        });
        assert!(runs.into_iter().all(|mut it| it.wait().unwrap().success()));
        assert_eq!((place.reach(), place.files()), (2400, 1));
    }

    #[test]
    fn a_save_that_finds_no_room_leaves_the_last_good_one() {
        let place = Place::new();
        place.run("law officers --to 300").answer();
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\"";
        let mut command = isolated("sh");
        command.args(["-c", script, LASTMOVE]).args(place.words("law officers --to 3000"));
        let ran = command.output().unwrap();
        assert_eq!(ran.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&ran.stdout).contains("up to n = 3000"));
        assert!(String::from_utf8_lossy(&ran.stderr).contains("my run.ckpt"));
        assert_eq!((place.reach(), place.files()), (300, 1));
    }
}
