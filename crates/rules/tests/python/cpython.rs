use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use lastmove_rules::Text;
use lastmove_rules::{Compile, Formula, Script};
use lastmove_search::{Budget, Result};

/// The `repr` of what the program's function `case` returns.
pub fn ours(program: &str) -> Result<String> {
    let budget = Budget::default();
    let script = Script::run(Text::new("case.py", program), &[], &budget)?;
    Formula::new("--test", "case()", &[], Some(&script), Compile::Never, &budget)?
        .repr(&[], &budget)
}

pub fn outcomes_in(python: &str, programs: &[String]) -> Vec<String> {
    let mut python = Command::new(python)
        .args(["-I", "-c", include_str!("oracle.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need python3, 3.10 or later");
    python.stdin.take().unwrap().write_all(programs.join("\0").as_bytes()).unwrap();
    let output = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(output.lines().count(), programs.len());
    output.lines().map(String::from).collect()
}

/// How the programs of a comparison came out.
#[derive(Debug, Default)]
pub struct Tally {
    pub values: usize,
    /// Refused as unsupported, though no version of CPython that was tried gave another value.
    pub refusals: Vec<String>,
}

/// Holds each program to CPython: the same value, or the same exception. Gives how many had a value.
pub fn compare(programs: &[String]) -> usize {
    let Tally { values, refusals } = compare_or_refuse(programs);
    assert!(refusals.is_empty(), "{} were refused:\n{}", refusals.len(), refusals[0]);
    values
}

/// The same, but a program may be refused, and must be if versions of CPython give different values.
/// `LASTMOVE_PYTHONS=python3.10,python3.14` names the versions to try.
pub fn compare_or_refuse(programs: &[String]) -> Tally {
    let pythons = std::env::var("LASTMOVE_PYTHONS").unwrap_or("python3".into());
    let outcomes = Vec::from_iter(pythons.split(',').map(|it| outcomes_in(it, programs)));
    let (mut tally, mut differences) = (Tally::default(), Vec::new());
    for (index, program) in programs.iter().enumerate() {
        let truths: BTreeSet<&str> =
            outcomes.iter().map(|it| &*it[index]).filter(|&it| it != "is too old").collect();
        let values = Vec::from_iter(truths.iter().filter(|it| !it.starts_with("raises ")));
        let raised = || truths.iter().filter_map(|it| it.strip_prefix("raises"));
        let result = ours(program).map_err(|error| error.to_string());
        let report = || {
            format!(
                "{program}\nCPython:  {truths:?}\nlastmove: {}\n",
                result.as_ref().unwrap_or_else(|it| it)
            )
        };
        match &result {
            _ if truths.is_empty() => {}
            Ok(value) if values == [value] => tally.values += 1,
            Err(error) if raised().any(|name| error.contains(name)) => {}
            Err(error) if error.contains("Unsupported") => {
                tally.refusals.extend((values.len() < 2).then(report))
            }
            _ => differences.push(report()),
        }
    }
    differences.sort_by_key(String::len);
    let shortest = differences[..differences.len().min(8)].join("\n");
    assert!(differences.is_empty(), "{} programs differ:\n{shortest}", differences.len());
    tally
}
