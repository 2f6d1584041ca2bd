//! The first byte picks a judge or a batch, and the rest is the command's standard input. It gives
//! the same answers once that is saved on Windows, in UTF-8 or UTF-16.

#![no_main]

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::LazyLock;

use lastmove_fuzz::saved_on_windows;
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

const JUDGES: [&str; 5] = ["P2197", "P1247", "P4301", "P4279", "P14059"];
const BATCHES: [&str; 14] = [
    "--layout lines",
    "nim --layout lines",
    "wythoff --layout t-lines",
    "nim --layout t-counted",
    "staircase --layout counted",
    "bash:3 --layout counted-0",
    "bash:3 --layout contest",
    "ring --layout contest",
    "ruler --layout counted",
    "nim 1 + bash:2 --layout contest",
    "list.py --layout contest",
    "list.py --layout lines",
    "string.py --layout contest",
    "string.py --layout counted",
];
const FILES: [(&str, &str); 2] = [
    ("list.py", "def moves(p: tuple, k):\n    if p and k: yield p[1:], k - 1\n"),
    ("string.py", "def moves(s: str):\n    if s: yield s[1:]\n"),
];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target");
const LIMITS: &str = "--time-limit 0.02 --memory-limit 8MB";
const LIMIT_REACHED: u8 = 3;

fn command(pick: u8) -> String {
    let judges = JUDGES.iter().map(|name| format!("judge {name}"));
    let batches = BATCHES.iter().map(|it| format!("solve {it} --batch"));
    let all = Vec::from_iter(judges.chain(batches));
    format!("lastmove {} {LIMITS}", all[usize::from(pick) % all.len()])
}

/// The real standard error, which the command's messages are kept from and a panic gets back.
static STDERR: LazyLock<OwnedFd> =
    LazyLock::new(|| io::stderr().as_fd().try_clone_to_owned().unwrap());

/// The exit status and the output.
fn run(command: &str, input: &[u8]) -> io::Result<(u8, String)> {
    let (mut source, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
    source.write_all(input)?;
    source.rewind()?;
    dup2_stdin(&source)?;
    dup2_stdout(&output)?;
    dup2_stderr(File::create("/dev/null")?)?;
    let placed =
        |word: &str| if word.ends_with(".py") { format!("{FOLDER}/{word}") } else { word.into() };
    let status = lastmove_cli::main(command.split(' ').map(placed).map(OsString::from));
    dup2_stderr(&*STDERR)?;
    // What was left unread would reach the next run.
    io::copy(&mut io::stdin(), &mut io::sink())?;
    let mut answers = String::new();
    output.rewind()?;
    output.read_to_string(&mut answers)?;
    Ok((status, answers))
}

fn set_up() {
    LazyLock::force(&STDERR);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        dup2_stderr(&*STDERR).unwrap();
        report(panic);
    }));
    fs::create_dir_all(FOLDER).unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(format!("{FOLDER}/{name}"), text).unwrap());
}

libfuzzer_sys::fuzz_target!(init: set_up(), |bytes: &[u8]| {
    // A line may name a file, and without a slash it stays in this folder.
    let Some((&pick, input)) = bytes.split_first().filter(|it| !it.1.contains(&b'/')) else {
        return;
    };
    let command = command(pick);
    let plain = run(&command, input).unwrap();
    let text = str::from_utf8(input).ok().filter(|text| !text.contains(['\r', '\u{feff}']));
    if let Some(saved) = text.filter(|_| plain.0 == 0).map(saved_on_windows) {
        let saved = match input.len() % 2 {
            0 => saved.into_bytes(),
            _ => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let again = run(&command, &saved).unwrap();
        assert!(again == plain || again.0 == LIMIT_REACHED, "{command}: {plain:?}, {again:?}");
    }
});
