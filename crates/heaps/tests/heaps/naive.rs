use lastmove_heaps::{Rules, Sequence};

/// The first `piles` values, straight from the digits.
pub fn values(rules: &Rules, piles: usize) -> Vec<u32> {
    let digits: Vec<_> = (0..piles).map(|it| (it, rules.digit(it as u64))).collect();
    let digits: Vec<_> = digits.into_iter().filter(|it| it.1 != 0).collect();
    let (mut values, mut seen_at) = (vec![0], vec![0; 2]);
    for pile in 1..piles {
        for &(amount, digit) in digits.iter().take_while(|it| it.0 <= pile) {
            let rest = pile - amount;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                seen_at[values[rest] as usize] = pile;
            }
            for part in 1..=if digit & 4 == 0 { 0 } else { rest / 2 } {
                if 2 * part != rest || !rules.is_unequal() {
                    seen_at[(values[part] ^ values[rest - part]) as usize] = pile;
                }
            }
        }
        let mex = seen_at.iter().take_while(|it| **it == pile).count();
        seen_at.resize(seen_at.len().max(2 * (mex + 1).next_power_of_two()), 0);
        values.push(mex as u32);
    }
    values
}

pub fn grown(rules: &Rules, pile: u64, threads: usize) -> Sequence {
    let mut sequence = Sequence::new(rules.clone());
    sequence.set_threads(threads);
    grow(&mut sequence, pile);
    sequence
}

pub fn grow(sequence: &mut Sequence, pile: u64) {
    sequence.grow_to(pile, |_| Ok::<_, ()>(())).unwrap();
}

pub fn octal(code: &str) -> Rules {
    Rules::octal(code).unwrap()
}

/// Every code with up to three digits after the point.
pub fn short_codes() -> impl Iterator<Item = Rules> {
    (0..1024).map(|it| octal(&format!("{}.{:03o}", it / 512 * 4, it % 512)))
}

#[track_caller]
pub fn assert_same(sequence: &Sequence, values: &[u32]) {
    let wrong = (0..values.len()).find(|&pile| sequence.get(pile as u64) != Some(values[pile]));
    assert_eq!(wrong, None, "{:?}", sequence.rules());
}
