//! No output replaces an input or another output, and every file is replaced atomically.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

use crate::run::{LASTMOVE, Ran, isolated};

const RULES: &str = "def moves(n):\n    return range(max(n - 3, 0), n)\n";
const GRAPH: &str = "digraph { a -> b; b -> c }\n";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in [
            ("rules.txt", RULES),
            ("rules.svg", RULES),
            ("game.py", RULES),
            ("g.dot", GRAPH),
            ("sum.svg", "{2|1}\n"),
            ("old.dot", "old\n"),
        ] {
            fs::write(folder.path(name), text).unwrap();
        }
        fs::create_dir(folder.path("sub")).unwrap();
        for (link, file) in [
            ("soft.dot", "g.dot"),
            ("soft.svg", "game.py"),
            ("sub/up.dot", "../old.dot"),
            ("dangling.dot", "new.dot"),
            ("here", "."),
            ("circle.dot", "circle.dot"),
        ] {
            symlink(file, folder.path(link)).unwrap();
        }
        fs::hard_link(folder.path("g.dot"), folder.path("hard.dot")).unwrap();
        fs::hard_link(folder.path("game.py"), folder.path("hard.png")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a line of the shell there.
    fn run(&self, line: &str) -> Ran {
        let script = format!("lastmove() {{ \"$LASTMOVE\" \"$@\"; }}; {line}");
        let mut shell = isolated("sh");
        shell.args(["-c", &script]).env("LASTMOVE", LASTMOVE).current_dir(self.0.path());
        shell.output().unwrap().into()
    }

    fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|it| it.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    #[track_caller]
    fn refuses(&self, arguments: &[&str], phrase: &str) {
        let before = self.contents();
        for arguments in arguments {
            self.run(&format!("lastmove {arguments}")).refused(2, &[phrase]);
            assert!(self.contents() == before, "{arguments}");
        }
    }
}

#[test]
fn an_output_does_not_replace_an_input() {
    let folder = Folder::new();
    let lines = [
        "solve graph g.dot a --dot g.dot",
        "solve graph g.dot a --dot ./sub/../g.dot",
        "solve graph g.dot a --dot here/g.dot",
        "solve graph g.dot a --dot soft.dot",
        "solve graph soft.dot a --dot g.dot",
        "solve graph g.dot a --dot hard.dot",
        "solve nim 1 + graph g.dot a --dot g.dot",
        "solve graph /dev/stdin a --dot g.dot < g.dot",
        "solve graph g.dot a --dot >> g.dot",
        "solve graph g.dot a --dot=/dev/fd/3 3>> g.dot",
        "solve 'rules.txt 5' --dot=rules.txt",
        "law rules.txt --certificate rules.txt",
        "law rules.txt --dot=./rules.txt",
        "count rules.txt --to 9 --checkpoint rules.txt",
        "table rules.svg --plot rules.svg",
        "table game.py --plot hard.png",
        "value - --plot sum.svg < sum.svg",
        "value 1 --compare 'rules.svg 3' --plot rules.svg",
        "solve nim --batch < old.dot >> old.dot",
    ];
    folder.refuses(&lines, "would write over");
    folder.refuses(&["table nim --plot soft.svg"], "a link to the rules file");
}

#[test]
fn two_outputs_do_not_share_a_file() {
    let folder = Folder::new();
    folder.run("lastmove law officers --to 50 --checkpoint kept.svg").answer();
    let lines = [
        "law game.py --dot new.dot --certificate new.dot",
        "law game.py --dot new.dot --certificate here/sub/../new.dot",
        "law game.py --dot dangling.dot --certificate new.dot",
        "law game.py --dot old.dot --certificate sub/up.dot",
        "law game.py --dot g.dot --certificate hard.dot",
        "law game.py --certificate old.dot >> old.dot",
        "law game.py --dot --certificate old.dot >> old.dot",
        "solve officers 5 --dot new.dot --checkpoint new.dot",
        "solve officers 5 --dot=kept.svg --checkpoint kept.svg",
        "table officers --plot kept.svg --checkpoint ./kept.svg",
        "table officers --format bfile --checkpoint kept.svg >> kept.svg",
    ];
    folder.refuses(&lines, "are the same file");
}

#[test]
fn what_cannot_be_written_is_refused_before_anything_is() {
    let folder = Folder::new();
    folder.refuses(&["solve nim 1 --dot circle.dot"], "circle");
    folder.refuses(&["solve nim 1 --dot=absent/"], "not the name of a file");
    folder.refuses(&["solve officers 5 --dot old.dot --checkpoint g.dot"], "not a checkpoint");
}

#[test]
fn a_file_is_replaced_through_its_link_and_keeps_its_permissions() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("old.dot"), fs::Permissions::from_mode(0o660)).unwrap();
    for (link, file, expected) in
        [("sub/up.dot", "old.dot", 0o660), ("dangling.dot", "new.dot", 0o644)]
    {
        folder.run(&format!("umask 022; lastmove solve nim 1 --dot {link}")).answer();
        assert!(folder.path(link).is_symlink() && folder.read(file).contains("digraph"));
        assert_eq!(mode(file), expected);
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = Folder::new();
    let before = folder.contents();
    for arguments in [
        "solve nim 4 4 --dot old.dot",
        "law game.py --certificate old.dot",
        "table nim --plot sum.svg",
        "value '{2|1}' --plot sum.svg",
    ] {
        let ran = folder.run(&format!("trap '' XFSZ; ulimit -f 1; lastmove {arguments}"));
        assert!(ran.status == 3 && folder.contents() == before, "{ran:?}");
    }
}

#[test]
fn devices_pipes_and_descriptors_are_written_and_not_replaced() {
    let folder = Folder::new();
    folder.run("lastmove law game.py --dot=/dev/null --certificate /dev/null >/dev/null").answer();
    let graph = folder.run("lastmove solve nim 1 --dot").answer();
    let both = graph.clone() + &folder.run("lastmove solve nim 1").answer();
    for (line, expected) in [
        ("lastmove solve nim 1 --dot=/dev/stdout", both.clone()),
        ("lastmove solve nim 1 --dot=/dev/stdout > out; cat out", both.clone()),
        ("lastmove solve nim 1 --dot=/dev/stdout >> old.dot; cat old.dot", format!("old\n{both}")),
        (
            "mkfifo pipe; lastmove solve nim 1 --dot=pipe >/dev/null & cat pipe; wait; test -p pipe",
            graph,
        ),
    ] {
        assert_eq!(folder.run(line).answer(), expected, "{line}");
    }
}

#[test]
fn a_file_that_is_not_read_may_be_written() {
    let folder = Folder::new();
    // The second time, a file has the game's name.
    for _ in 0..2 {
        folder.run("lastmove law kayles --checkpoint kayles").answer();
    }
    folder.run("lastmove solve nim 1 --dot old.dot < old.dot > log 2>&1").answer();
    assert!(folder.read("old.dot").contains("digraph"));
}
