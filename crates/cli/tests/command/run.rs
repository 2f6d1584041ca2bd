use std::io::Write;
use std::process::{Command, Output, Stdio};

pub const LASTMOVE: &str = env!("CARGO_BIN_EXE_lastmove");

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A program as a test starts it: in the checkout, with no standard input, and with none of the
/// variables that would change what `lastmove`, a shell or Python does.
pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).stdin(Stdio::null());
    let prefixes = ["LASTMOVE_", "CLICOLOR", "NO_COLOR", "PYTHON", "BASH_", "SHELLOPTS", "COLUMNS"];
    for (name, _) in std::env::vars_os() {
        // Some installations of Python cannot start without PYTHONHOME.
        if name != "PYTHONHOME" && prefixes.iter().any(|it| name.to_string_lossy().starts_with(it))
        {
            command.env_remove(name);
        }
    }
    command.env("PYTHONUTF8", "1");
    command
}

pub fn run_words<S: AsRef<str>>(words: &[S], input: impl AsRef<[u8]>) -> Ran {
    let mut child = isolated(LASTMOVE)
        .args(words.iter().map(AsRef::as_ref))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may rightly stop reading early.
    std::thread::spawn(move || pipe.write_all(&input));
    child.wait_with_output().unwrap().into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Self { status, out: text(output.stdout), err: text(output.stderr) }
    }
}

/// `arguments` are split at spaces, and a `_` on its own stands for an empty argument.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let words = arguments.split(' ').map(|word| if word == "_" { "" } else { word });
    run_words(&words.collect::<Vec<_>>(), input)
}

/// A rules file that lasts as long as the value does.
pub struct Rules(tempfile::TempPath);

impl Rules {
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let mut file =
            tempfile::Builder::new().prefix("My game ").suffix(".py").tempfile().unwrap();
        file.write_all(text.as_ref()).unwrap();
        Self(file.into_temp_path())
    }

    pub fn path(&self) -> &str {
        self.0.to_str().unwrap()
    }

    /// `arguments` are split at spaces, and `@` stands for the file.
    pub fn run(&self, arguments: &str) -> Ran {
        self.run_on(arguments, "")
    }

    pub fn run_on(&self, arguments: &str, input: &str) -> Ran {
        let words = arguments.split(' ').map(|word| if word == "@" { self.path() } else { word });
        run_words(&Vec::from_iter(words), input)
    }
}

/// Lines written with `/` for each line's end.
pub fn lines(text: &str) -> String {
    if text.is_empty() { String::new() } else { text.replace('/', "\n") + "\n" }
}

impl Ran {
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.status == 0 && self.err.is_empty(), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    /// The JSON of a check that found a counterexample.
    #[track_caller]
    pub fn refutation(self) -> serde_json::Value {
        assert_eq!(self.status, 1, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks that nothing was answered, and that the message has each of `phrases`.
    #[track_caller]
    pub fn refused(&self, status: i32, phrases: &[&str]) {
        assert!(self.status == status && self.out.is_empty(), "{self:?}");
        assert!(phrases.iter().all(|phrase| self.err.contains(phrase)), "{phrases:?} {self:?}");
    }
}

/// A clean text, and the ways in which people save it.
pub fn as_people_save(clean: &str) -> Vec<Vec<u8>> {
    let full_width = |c: char| match c {
        '0'..='9' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        ' ' => '，',
        other => other,
    };
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let bracketed = clean.lines().map(|line| format!("[{}]\n", line.replace(' ', ", ")));
    let texts = [
        clean.to_owned(),
        clean.trim_end().to_owned(),
        clean.replace('\n', "\r"),
        format!("\n  {}\u{1a}", clean.replace(' ', " \t").replace('\n', " \n\n")),
        clean.replace(' ', ",").replace('\n', ",,\n,,\n"),
        clean.chars().map(full_width).collect(),
        bracketed.collect(),
        marked.clone(),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}
