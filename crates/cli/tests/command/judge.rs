use crate::run::{as_people_save, lines, run};

const SAMPLES: [(&str, &str, &str); 6] = [
    ("P2197", "2/2/1 1/2/1 0", "No/Yes"),
    ("P1247", "3/3 6 9", "4 3/3 6 5"),
    ("P1247", "4/15 22 19 10", "lose"),
    ("P4301", "6/5 5 6 6 5 5", "21"),
    ("P4279", "2/3/3 5 1/1/1", "John/Brother"),
    ("P14059", "2/4/0101/5/01011", "Sunday/Robin"),
];

#[test]
fn the_samples_pass_however_they_are_saved() {
    for (problem, input, output) in SAMPLES {
        let one_line = input.replace('/', " ").into_bytes();
        for saved in as_people_save(&lines(input)).into_iter().chain([one_line]) {
            assert_eq!(
                run(&format!("judge {problem}"), saved).answer(),
                lines(output),
                "{problem}"
            );
        }
    }
}

#[test]
fn edge_cases_have_their_answers() {
    for (problem, input, output) in [
        ("p2197", "0", ""),
        ("2197", "2/0/1/0", "No/No"),
        ("P2197", "2/2/18446744073709551616 0/3/18446744073709551617 1 2^64", "Yes/No"),
        ("P4279", "4/2/0 1/1/0/2/2 2/2/2^64 2^64", "Brother/John/Brother/Brother"),
        ("P1247", "3/1 1 1", "1 1/0 1 1"),
        ("P1247", "2/1 1e20", "99999999999999999999 2/1 1"),
        ("P4301", "1/7", "0"),
        ("P4301", "2/0 0", "-1"),
        ("P14059", "4/1/0/1/1/4/0 1 1 0/3/000", "Robin/Sunday/Robin/Robin"),
    ] {
        assert_eq!(
            run(&format!("judge {problem}"), lines(input)).answer(),
            lines(output),
            "{input}"
        );
    }
}

#[test]
fn large_random_inputs_agree_with_a_plain_xor() {
    let mut random = fastrand::Rng::with_seed(13);
    let (mut input, mut expected) = (String::from("300\n"), String::new());
    for case in 0..300 {
        let bits = case % 100 + 1;
        let mut piles: Vec<u128> =
            (0..random.usize(..2000)).map(|_| random.u128(..1 << bits)).collect();
        let xor = piles.iter().fold(0, |xor, pile| xor ^ pile);
        let flaw = if random.bool() { 1 << random.u32(..bits) } else { 0 };
        piles.insert(random.usize(..=piles.len()), xor ^ flaw);
        let words: Vec<String> = piles.iter().map(u128::to_string).collect();
        input += &format!("{}\n{}\n", piles.len(), words.join(" "));
        expected += if flaw == 0 { "No\n" } else { "Yes\n" };
    }
    assert_eq!(run("judge P2197", input).answer(), expected);
}

#[test]
fn bad_input_gets_the_line_the_token_and_what_was_expected() {
    let far = format!("1/3001/{}x", "1234567 7654321 5/".repeat(1000));
    for (problem, input, phrases) in [
        ("P2197", "", &["line 1", "the number of cases", "end of the input"][..]),
        ("P2197", "2/2/1 1", &["line 3", "number of piles in case 2 of 2", "end of the input"]),
        ("P2197", "1/3/1 2", &["line 3", "pile 3 of 3", "end of the input"]),
        ("P2197", "1/2/1 2 3", &["line 3", "`3`", "after 2 piles"]),
        ("P2197", "1/1/1/1/1", &["line 4", "`1`", "after 1 case"]),
        ("P2197", "2/3/1 2/2/1 1/7", &["line 2 declares 3 piles"]),
        ("P2197", "2/2/1 2 3/2/1", &["line 2 declares 2 piles, but line 3 has more"]),
        ("P2197", "1/2/1 -4", &["line 3", "`-4`", "pile 2 of 2", "from 0 up"]),
        ("P2197", &far, &["line 1003", "`x`", "pile 3001 of 3001"]),
        ("P4279", "1/2//1.5 2", &["line 4", "`1.5`", "whole number"]),
        ("P1247", "two/1 2", &["line 1", "`two`", "the number of piles"]),
        ("P4301", "2/1 2/end", &["line 3", "`end`", "the end of the input"]),
        ("P4301", "2/1,000", &["line 2", "`1,000`"]),
        ("P14059", "1/4/010", &["line 3", "4 pieces", "`010`"]),
        ("P14059", "1/4/01/01", &["line 3", "4 pieces", "`01`"]),
        ("P14059", "1/4/0121", &["line 3", "`2`"]),
        ("P2179", "", &["did you mean `P2197`"]),
    ] {
        run(&format!("judge {problem}"), lines(input)).refused(2, phrases);
    }
    run("judge P1247", b"2\n1\xa3\xac2\n").refused(2, &["line 2", "UTF-8"]);
}

#[test]
fn sound_lines_are_not_blamed_for_a_missing_case() {
    let ran = run("judge P2197", lines("3/2/1 1/2/1 0"));
    assert!(ran.err.ends_with("in case 3 of 3, found the end of the input\n"), "{ran:?}");
}

#[test]
fn counts_that_add_up_by_luck_get_a_warning() {
    let ran = run("judge P2197", lines("2/3/1 2/1/1 5"));
    assert!(ran.status == 0 && ran.err.contains("line 2 declares 3 piles"), "{ran:?}");
}

#[test]
fn an_absurd_size_is_refused_at_once() {
    for input in ["100000000000", "1/100000000000/1 2", "1/1e11/1", "1/1/9^999999999999"] {
        run("judge P2197", lines(input)).refused(3, &["line"]);
    }
    // A count under the limit claims no memory either, until its piles come.
    run("judge P1247 --memory-limit 1MB", lines("1000000000/1 2")).refused(2, &["pile 3 of"]);
}
