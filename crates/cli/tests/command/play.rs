use crate::run::{lines, run};

/// Checks that the game's transcript has these phrases in this order.
#[track_caller]
pub fn goes(arguments: &str, typed: &str, phrases: &[&str]) {
    let transcript = run(&format!("play {arguments}"), lines(typed)).answer();
    let mut rest = &*transcript;
    for phrase in phrases {
        rest =
            rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{transcript}")).1;
    }
}

#[test]
fn the_opponent_punishes_one_mistake() {
    goes("bash:3 9", "2/1", &["I take 3.", "bash:3 4", "I take 3.", "I win."]);
    goes(
        "bash:3 5 --misere",
        "1/1",
        &["cannot move wins", "I take 3.", "I have no move", "I win."],
    );
    goes("nim 1 2 --second", "1 1", &["I take 1 from pile 2.", "I take 1 from pile 2.", "I win."]);
}

#[test]
fn a_lost_opponent_makes_the_game_as_long_as_it_can() {
    goes("nim 6 6 --second", "", &["I take 1 from"]);
    goes("nim 1e18 1e18 --second", "", &["I take 1 from"]);
    goes("bash:3 4 --second", "3/1", &["I take", "You win."]);
}

#[test]
fn an_illegal_move_is_asked_for_again() {
    let typed = "/9 1/0 1/1 7/1/what/hnit/-1 1/1 1 1/pile 2 take 1/quit";
    let reasons = [
        "has only 3",
        "at least 1",
        "no pile 7",
        "which pile",
        "`what`",
        "`hint`",
        "`-1`",
        "end of the move",
    ];
    goes("nim 3 4", typed, &[&reasons[..], &["I take", "Goodbye."]].concat());
    goes("bash:3 9", "4", &["at most 3. Try again."]);
    goes("ring 0110", "1/2 4/9/2-3", &["piece 1 is a 0", "piece 4 is a 0", "1 to 4", "You win."]);
    goes(
        "discard-nim 1 2 2",
        "all/3/2 2 2/2",
        &["must be kept", "no pile of 3", "not so many", "I discard"],
    );
}

#[test]
fn hint_and_undo() {
    let typed = "undo/HINT/1 3/hint/undo/hint";
    let winning = "You can win: take 2 from pile 1.";
    goes(
        "nim 3 4 5",
        typed,
        &["no move of yours", winning, "Every move loses", "nim 3 4 5", winning],
    );
}

#[test]
fn a_move_in_a_sum_names_its_game() {
    let phrases = ["game's number", "from 1 to 2", "I move in game", "You win."];
    goes("nim 1 + bash:2 2", "1/3: 1/２：1/1: 1/2: 1", &phrases);
}

#[test]
fn a_position_out_of_reach_is_refused_before_play() {
    run("play bash:3 1e9 1e9 --misere --memory-limit 1MB", "").refused(3, &["memory limit"]);
}

#[test]
fn a_plus_after_a_power_is_an_offset() {
    let wythoff = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/wythoff.py");
    goes(&format!("{wythoff} 11 17"), "10 2^4+1/quit", &["I go to 10 6"]);
}
