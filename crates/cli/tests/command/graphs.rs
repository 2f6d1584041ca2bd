//! Graph files, and the games on them.

use serde_json::{Value, json};

use crate::run::{Ran, as_people_save, run, run_words};

struct File(tempfile::TempPath);

impl File {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let path =
            tempfile::Builder::new().prefix("My graph ").tempfile().unwrap().into_temp_path();
        std::fs::write(&path, text).unwrap();
        Self(path)
    }

    /// `arguments` are split at spaces, and `@` stands for the file.
    fn run(&self, arguments: &str, input: &str) -> Ran {
        let path = self.0.to_str().unwrap();
        run_words(
            &Vec::from_iter(arguments.split(' ').map(|it| if it == "@" { path } else { it })),
            input,
        )
    }
}

const LOOP: &str = "5 5\n1 2\n2 3\n3 1\n3 4\n4 5\n";

#[test]
fn a_file_gives_one_table_however_it_was_saved() {
    for text in as_people_save(LOOP) {
        let ran = File::new(&text).run("table graph @ --format csv", "");
        assert_eq!(
            ran.out, "vertex,winner,plies\n1,draw,\n2,draw,\n3,draw,\n4,first,1\n5,second,0\n",
            "{ran:?}"
        );
        assert!(
            ran.err.contains("was read as a header") && ran.err.contains("--header no"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_table_has_draws_and_the_length_of_play() {
    let table = run("table graph a-b,b-a,b-c,d-d --json", "").json();
    assert_eq!(table["positions"][0], json!({"position": ["a"], "winner": "second", "plies": 2}));
    assert_eq!(table["positions"][3], json!({"position": ["d"], "winner": "draw"}));
    run("table graph a-b,b-a --grundy", "").refused(2, &["can repeat"]);
    run("table graph a-b --to 3", "").refused(2, &["every vertex"]);
    run("table graph", "").refused(2, &["expected a graph"]);
}

#[test]
fn the_header_flag_follows_a_move() {
    let file = File::new("3 2\n1 2\n2 4\n");
    let answer = file.run("solve graph @ 2 --header no --json", "").json();
    assert_eq!(answer["moves"][0]["to"].as_array().unwrap()[2..], ["4", "--header", "no"]);
    file.run("solve graph @ 9 --header no", "").refused(2, &["no vertex `9`"]);
    run("solve nim 1 --header no", "").refused(2, &["--header"]);
}

#[test]
fn odd_names_survive_every_move() {
    let names =
        ["New York", "-x", "+", "cut", "empty", "a-b", "\"\"q\"\"", "=1+1", "<&>", "--JSON", "to"];
    let file = File::new(String::from_iter(
        names.windows(2).map(|it| format!("\"{}\",\"{}\"\n", it[0], it[1])),
    ));
    let path = file.0.to_str().unwrap();
    for game in ["graph", "geography", "green-hackenbush"] {
        for start in
            names.map(|it| if it == "+" { "\"+\"".into() } else { it.replace("\"\"", "\"") })
        {
            let solve = |words: &[&str]| {
                run_words(&[&["solve", "--json", "--header", "no"], words].concat(), "").json()
            };
            let answer = solve(&["--", game, path, &start]);
            for made in answer["moves"].as_array().unwrap() {
                let to =
                    Vec::from_iter(made["to"].as_array().unwrap().iter().filter_map(Value::as_str));
                let after = run_words(&[&["solve", "--json"], &to[..]].concat(), "").json();
                assert_eq!(after["winner"], "second", "{to:?}");
            }
        }
    }
    assert!(file.run("table graph @ --format csv --header no", "").answer().contains("\n'=1+1,"));
    assert!(
        file.run("solve graph @ =1+1 --dot --header no", "").answer().contains("label=\"<&amp;>\"")
    );
}

#[test]
fn a_direction_that_the_game_does_not_share_is_noted() {
    let ran = File::new("graph { a -- b }").run("solve graph @ a --json", "");
    assert!(ran.out.contains("draw") && ran.err.contains("both ways"), "{ran:?}");
    let ran = File::new("digraph { a -> b }").run("solve geography @ b --json", "");
    assert!(ran.out.contains("first") && ran.err.contains("ignores the direction"), "{ran:?}");
}

#[test]
fn a_batch_reads_the_graph_once() {
    let ran = File::new(LOOP).run("solve graph @ --batch", "1\n4\n4 4\n");
    assert_eq!((&*ran.out, ran.err.lines().count()), ("draw\nfirst\nsecond\n", 1));
    assert_eq!(run("solve geography --batch", "path:2 1\npath:3 1\n").answer(), "first\nsecond\n");
}

#[test]
fn mistakes_are_named() {
    run("solve graph no/such.txt a", "").refused(2, &["there is no file"]);
    run("solve graph a-b", "").refused(2, &["the vertex of each token"]);
    run("solve graph path:1e12 1", "").refused(3, &["at most"]);
    run("solve geography a-b a b a", "").refused(2, &["visited twice"]);
    run("solve green-hackenbush a-b,b-c a cut a-c", "").refused(2, &["no edge a-c"]);
    run("solve green-hackenbush a-b a cut a-b b-a", "").refused(2, &["already cut"]);
    File::new("a b\nb c\nc\n").run("solve graph @ a", "").refused(2, &["line 3"]);
}

#[test]
fn each_game_can_be_played() {
    for (position, typed) in [
        ("graph a-b,b-c,c-d,a-c a", "d\nc\n"),
        ("graph a-b,b-c,c-d a c", "a-b\nmove c to d\nb c\nc d\n"),
        ("geography a-b,b-c,c-a,c-d a", "a\nb\nd\n"),
        ("green-hackenbush a-b,b-c a", "a c\ncut b a\n"),
    ] {
        let ran = run(&format!("play {position}"), typed);
        assert!(ran.status == 0 && ran.out.trim_end().ends_with("win."), "{ran:?}");
    }
}
