use lastmove_heaps::CheckpointError::{
    Damaged, LaterVersion, NotACheckpoint, OtherGame, Truncated,
};
use lastmove_heaps::{CheckpointError, Rules, Sequence};

use crate::naive::{self, assert_same, grow, grown, octal};

/// Officers up to 100, as version 1 was first written. It must stay readable.
const SAMPLE: &[u8] = include_bytes!("officers-v1.checkpoint");

fn refusal(bytes: &[u8]) -> CheckpointError {
    Sequence::resume(octal("0.6"), bytes).unwrap_err()
}

/// The sample with one byte changed, and checksums to match.
fn signed_with(at: usize, byte: u8) -> Vec<u8> {
    let mut bytes = SAMPLE.to_vec();
    bytes[at] = byte;
    for (covered, sum_at) in [(36..bytes.len(), 28), (0..32, 32)] {
        let sum = crc32fast::hash(&bytes[covered]).to_le_bytes();
        bytes[sum_at..][..4].copy_from_slice(&sum);
    }
    bytes
}

#[test]
fn version_1_is_read() {
    let mut sequence = Sequence::resume(octal(".60"), SAMPLE).unwrap();
    assert_eq!(sequence.piles(), 101);
    grow(&mut sequence, 999);
    assert_same(&sequence, &naive::values(&octal("0.6"), 1000));
}

#[test]
fn a_resumed_sequence_is_like_one_that_never_stopped() {
    let range = |last: u64| Rules::subtraction([2..=last].into_iter().collect());
    for (rules, stop, last) in [
        (octal("0.6"), 0, 300),
        (octal("0.6"), 15_003, 20_000),
        (octal("0.356"), 9000, u64::MAX),
        (octal("0.77"), u64::MAX, u64::MAX),
        (Rules::grundys_game(), 5000, 7000),
        (range(1000), 700, 1500),
        (range(200_000), 150_000, 160_000),
    ] {
        let mut resumed =
            Sequence::resume(rules.clone(), &grown(&rules, stop, 1).checkpoint()).unwrap();
        grow(&mut resumed, last);
        let whole = grown(&rules, last, 1);
        assert!(resumed.checkpoint() == whole.checkpoint(), "{rules:?}");
        assert_eq!((resumed.period(), resumed.largest()), (whole.period(), whole.largest()));
    }
}

#[test]
fn any_flipped_bit_is_seen() {
    for bit in 0..8 * SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(refusal(&bytes), if bit / 8 < 16 { NotACheckpoint } else { Damaged });
    }
}

#[test]
fn any_cut_is_seen() {
    (0..SAMPLE.len()).for_each(|length| assert_eq!(refusal(&SAMPLE[..length]), Truncated));
}

#[test]
fn other_faults_are_told_apart() {
    assert_eq!(refusal(b"0 0\n1 0\n"), NotACheckpoint);
    assert_eq!(refusal(&[SAMPLE, b"\n"].concat()), Damaged);
    assert_eq!(refusal(&signed_with(16, 2)), LaterVersion(2));
    assert_eq!(refusal(&signed_with(SAMPLE.len() - 1, 255)), Damaged);
    for rules in [octal("0.61"), octal("0.06"), octal("0.6").only_unequal()] {
        assert_eq!(refusal(&grown(&rules, 100, 1).checkpoint()), OtherGame);
    }
}
