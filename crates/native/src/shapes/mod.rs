//! What a routine's moves have in common, read from what it computes and not from how it is spelt.

mod forms;
mod offsets;
mod rays;
mod region;
mod rounds;

pub use offsets::Offsets;
pub use rays::with_rays;
pub use region::Cuboid;
