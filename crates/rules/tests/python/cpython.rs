use std::io::Write;
use std::process::{Command, Stdio};

use lastmove_rules::{Compile, Formula, Script};
use lastmove_search::{Budget, Result};

/// The `repr` of what the program's function `case` returns.
pub fn ours(program: &str) -> Result<String> {
    let budget = Budget::default();
    let script = Script::run("case.py", program, &[], &budget)?;
    Formula::new("--test", "case()", &[], Some(&script), Compile::Never, &budget)?
        .repr(&[], &budget)
}

fn cpythons(programs: &[String]) -> Vec<String> {
    let mut python = Command::new("python3")
        .args(["-I", "-c", include_str!("oracle.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need python3, 3.10 or later");
    python.stdin.take().unwrap().write_all(programs.join("\0").as_bytes()).unwrap();
    let output = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(String::from).collect()
}

/// Holds each program to CPython: the same value, or the same exception. Gives how many had a value.
pub fn compare(programs: &[String]) -> usize {
    let truths = cpythons(programs);
    assert_eq!(truths.len(), programs.len());
    let mut differences: Vec<String> = Vec::new();
    for (program, truth) in programs.iter().zip(&truths) {
        match (ours(program), truth.strip_prefix("raises ")) {
            (Ok(value), None) if value == *truth => {}
            (Err(error), Some(name)) if error.to_string().contains(&format!(" {name}")) => {}
            (result, _) => {
                let result = result.unwrap_or_else(|error| error.to_string());
                differences.push(format!("{program}\nCPython:  {truth}\nlastmove: {result}\n"));
            }
        }
    }
    differences.sort_by_key(String::len);
    let shortest = differences[..differences.len().min(8)].join("\n");
    assert!(differences.is_empty(), "{} programs differ:\n{shortest}", differences.len());
    truths.iter().filter(|truth| !truth.starts_with("raises ")).count()
}
