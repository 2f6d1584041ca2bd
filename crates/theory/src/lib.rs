//! The mathematics under lastmove, which knows no game: big integers, mex and linear algebra over xor.
//!
//! Internal: it may change in any release. Programs should use the `lastmove` crate.

mod fusion;
mod incidence;
mod integer;
mod matching;
mod mex;
mod odometer;
mod xor_basis;
mod xor_subsets;

pub use dashu_base::{BitTest, UnsignedAbs};
pub use dashu_int::{IBig, UBig};
pub use fusion::{Fusion, Junction};
pub use integer::{Integer, floor_divide, from_public, gcd, heap_bytes, to_public};
pub use matching::Matching;
pub use mex::Mex;
pub use odometer::each_count;
pub use xor_basis::{Members, XorBasis};
pub use xor_subsets::{independent_sets, subsets_with_xor};
