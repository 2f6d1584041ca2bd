use lastmove_search::Budget;

use super::{MODULES, Method, all_builtins, can_change, method};
use crate::interpreter::{Args, Value};
use crate::program::Constant;
use crate::{Script, Text};

const SAMPLES: &str = "
from collections import Counter, OrderedDict, deque

def firsts():
    return [2, 0, 1], deque([2, 0, 1]), bytearray([2, 0, 1]), {0, 1}, {0: 1, 1: 2}, Counter([0, 1]), OrderedDict({0: 1, 1: 2})

def others():
    return (), (0,), (2,), (0, 5), (7, 5), ([1, 7],), ({1, 7},), ({7: 1},), (b'a',), ([1, 7], [1])

def state(*values):
    return repr([list(it.items()) if isinstance(it, dict) else it for it in values])
";

/// The compiler runs any other function ahead of time, on constants that the rules share.
#[test]
fn only_a_function_that_says_so_changes_an_argument_and_only_its_first() {
    let budget = Budget::default();
    let script = Script::run(Text::new("samples.py", SAMPLES), &[], &budget).unwrap();
    let vm = script.vm(&budget);
    let call =
        |name, values: &[Value]| vm.call_with(&script.global(name).unwrap(), values).ok().unwrap();
    let state = |values: &[Value]| call("state", values).text().ok().unwrap().to_owned();
    let members = MODULES.iter().flat_map(|module| module.names().filter_map(|it| module.get(it)));
    let functions =
        members.filter_map(|it| if let Constant::Builtin(it) = it { Some(it) } else { None });
    let mut seen_changing = 0;
    for builtin in functions.chain(all_builtins()).chain(method::all()) {
        let mut has_changed = false;
        for (first, others) in (0..7).flat_map(|first| (0..10).map(move |others| (first, others))) {
            let mut arguments = vec![call("firsts", &[]).at(first).unwrap()];
            let others = call("others", &[]).at(others).unwrap();
            arguments.extend((0..).map_while(|place| others.at(place)));
            let before = (state(&arguments[..1]), state(&arguments[1..]));
            let _ = vm.call_builtin(builtin, Args::plain(&arguments));
            has_changed |= state(&arguments[..1]) != before.0;
            assert_eq!(state(&arguments[1..]), before.1, "{}", builtin.path);
        }
        assert!(can_change(builtin) || !has_changed, "{}", builtin.path);
        if has_changed && method::is_method(builtin) {
            assert!(Method::named(builtin.name()).unwrap().can_change(), "{}", builtin.path);
        }
        seen_changing += usize::from(has_changed);
    }
    assert!(seen_changing > 60, "{seen_changing}");
}
