//! One run of the user's command, which may crash, hang or never stop printing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use lastmove_search::{Budget, Context, Error, Result, bad_input};
use process_wrap::std::{ChildWrapper, CommandWrap};

const MAX_OUTPUT: u64 = 16_000_000;
/// How much of the end of standard error is kept.
const COMPLAINT_BYTES: u64 = 2000;
const COMPLAINT_LINES: usize = 6;
const LONGEST_NAP: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub elapsed: Duration,
    pub output: String,
    /// The end of standard error.
    pub complaint: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl Ending {
    /// Whether the program was killed or had to be, and did not merely report an error.
    pub fn is_violent(self) -> bool {
        // A shell reports a signal as 128 and its number, and Windows a crash as a negative status.
        let Self::Exited(status) = self else { return true };
        status.code().is_none_or(|code| code < 0 || (129..160).contains(&code))
    }
}

/// The shell and whatever it has started. Dropping it ends them all.
struct ProcessTree(Box<dyn ChildWrapper>);

pub fn run(command: &str, input: &str, timeout: Duration, budget: &Budget) -> Result<Run> {
    // Files cannot fill up and block either side, as pipes can.
    let (input, mut output, mut errors) = files(input).map_err(cannot_run)?;
    let spawned = || {
        let mut shell = shell(command, timeout);
        shell.command_mut().stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        shell.spawn()
    };
    let (mut tree, started) = (ProcessTree(spawned().map_err(cannot_run)?), Instant::now());
    let length = |file: &File| file.metadata().map_or(0, |it| it.len());
    let ending = loop {
        // Only the shell is waited for. What it leaves running is ended below.
        let exited = tree.0.inner_mut().try_wait().map_err(cannot_run)?;
        if length(&output) > MAX_OUTPUT || length(&errors) > 16 * MAX_OUTPUT {
            break Ending::Flooded;
        }
        match exited {
            Some(status) => break Ending::Exited(status),
            None if started.elapsed() > timeout => break Ending::TimedOut,
            None => budget.poll_now().reword(|limit| match started.elapsed().as_secs() {
                0 => limit,
                waited => limit + format!(" while a run of the program had taken {waited} s"),
            })?,
        }
        std::thread::sleep(LONGEST_NAP.min(started.elapsed() / 16));
    };
    let elapsed = started.elapsed();
    drop(tree);
    let complaint = tail(&mut errors, COMPLAINT_BYTES).map_err(cannot_run)?;
    let lines: Vec<_> = complaint.trim_end().lines().collect();
    let complaint = lines[lines.len().saturating_sub(COMPLAINT_LINES)..].join("\n");
    Ok(Run {
        ending,
        elapsed,
        output: tail(&mut output, MAX_OUTPUT).map_err(cannot_run)?,
        complaint,
    })
}

fn files(text: &str) -> io::Result<(File, File, File)> {
    let mut input = tempfile::tempfile()?;
    input.write_all(text.as_bytes())?;
    input.rewind()?;
    Ok((input, tempfile::tempfile()?, tempfile::tempfile()?))
}

fn tail(file: &mut File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn cannot_run(error: io::Error) -> Error {
    bad_input(format!("cannot run the program: {error}"))
}

#[cfg(unix)]
fn shell(command: &str, timeout: Duration) -> CommandWrap {
    // Should we be killed ourselves, a program that spins still ends.
    let cpu_seconds = timeout.as_secs().min(1 << 24) * 16 + 30;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("ulimit -c 0; ulimit -t {cpu_seconds} 2>/dev/null; {command}"));
    let mut shell = CommandWrap::from(shell);
    shell.wrap(process_wrap::std::ProcessGroup::leader());
    shell
}

#[cfg(windows)]
fn shell(command: &str, _: Duration) -> CommandWrap {
    use std::os::windows::process::CommandExt;

    use process_wrap::std::{JobObject, KillOnDrop};

    // With /S, cmd removes exactly the outer pair of quotes. Without our pair it would take the
    // first and the last of the user's own. /D skips the registry's AutoRun commands.
    let mut shell = Command::new("cmd");
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
    // `KillOnDrop` ends the job when its handle closes, even if we are killed ourselves.
    let mut shell = CommandWrap::from(shell);
    shell.wrap(KillOnDrop).wrap(JobObject);
    shell
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
    }
}
