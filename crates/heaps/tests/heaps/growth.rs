use fastrand::Rng;
use lastmove_heaps::{Rules, Sequence};

use crate::naive::{grow, grown, octal};

fn games() -> [Rules; 4] {
    let squares = (1..200).map(|it| it * it..=it * it).chain([40..=400]);
    [octal("0.6"), octal("0.106"), Rules::grundys_game(), Rules::subtraction(squares.collect())]
}

#[test]
fn small_steps_give_the_same_values() {
    let mut random = Rng::with_seed(6);
    for rules in games() {
        let mut sequence = Sequence::new(rules.clone());
        while sequence.piles() <= 10_000 {
            let pile = 10_000.min(sequence.piles() + random.u64(..20));
            grow(&mut sequence, pile);
            assert_eq!(sequence.piles(), pile + 1);
        }
        assert!(sequence.checkpoint() == grown(&rules, 10_000, 1).checkpoint(), "{rules:?}");
    }
}

#[test]
fn growth_goes_on_after_being_stopped_anywhere() {
    let mut random = Rng::with_seed(7);
    for rules in games() {
        let (mut sequence, mut stops) = (Sequence::new(rules.clone()), 0);
        sequence.set_threads(2);
        while sequence.grow_to(20_000, |_| if random.bool() { Err(()) } else { Ok(()) }).is_err() {
            stops += 1;
        }
        assert!(stops > 5);
        assert!(sequence.checkpoint() == grown(&rules, 20_000, 1).checkpoint(), "{rules:?}");
    }
}

#[test]
fn memory_is_asked_for_before_it_is_taken() {
    for rules in [octal("0.354"), Rules::subtraction([1, 1 << 40].into_iter().collect())] {
        let (mut sequence, limit) = (Sequence::new(rules), 600_000);
        let stopped = sequence
            .grow_to(u64::MAX, |it| if it.memory > limit { Err(it.memory) } else { Ok(()) });
        assert!(stopped.is_err_and(|asked| asked < 2 * limit));
        assert!(
            (limit / 2..limit + limit / 10).contains(&sequence.memory()),
            "{}",
            sequence.memory()
        );
    }
}

#[test]
fn progress_is_steady_and_the_same_on_one_thread_and_two() {
    let [one, two] = [1, 2].map(|threads| {
        let (mut sequence, mut piles, mut steps) = (Sequence::new(octal("0.6")), 0, 0);
        sequence.set_threads(threads);
        let grown = sequence.grow_to(30_000, |progress| {
            assert!((piles..piles + 3000).contains(&progress.piles));
            (piles, steps) = (progress.piles, steps + progress.steps);
            Ok::<_, ()>(())
        });
        assert_eq!((grown, piles), (Ok(()), 30_001));
        steps
    });
    assert!(one > 30_000 && one.abs_diff(two) < 100, "{one} and {two}");
}
