//! Values in the narrowest integers that hold them.

use std::ops::BitXor;

/// An integer that holds a Grundy value.
pub(crate) trait Lane:
    Copy + Default + Ord + BitXor<Output = Self> + Send + Sync + 'static
{
    const MAX: usize;

    /// The low bits of `value`.
    fn of(value: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! lane {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            const MAX: usize = Self::MAX as usize;

            #[inline(always)]
            fn of(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}

lane!(u8, u16, u32);

/// The values of the piles from 0 on.
#[derive(Clone, Debug)]
pub(crate) enum Lanes {
    Narrow(Vec<u8>),
    Middle(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates `$body` with the vector inside `$lanes`, whatever its width.
macro_rules! with_lanes {
    ($lanes:expr, $values:ident => $body:expr) => {
        match $lanes {
            $crate::lanes::Lanes::Narrow($values) => $body,
            $crate::lanes::Lanes::Middle($values) => $body,
            $crate::lanes::Lanes::Wide($values) => $body,
        }
    };
}

pub(crate) use with_lanes;

impl Lanes {
    pub(crate) fn len(&self) -> usize {
        with_lanes!(self, values => values.len())
    }

    pub(crate) fn capacity(&self) -> usize {
        with_lanes!(self, values => values.capacity())
    }

    /// The bytes of one value.
    pub(crate) fn width(&self) -> usize {
        match self {
            Self::Narrow(_) => 1,
            Self::Middle(_) => 2,
            Self::Wide(_) => 4,
        }
    }

    pub(crate) fn get(&self, pile: usize) -> Option<u32> {
        with_lanes!(self, values => values.get(pile).map(|it| it.index() as u32))
    }

    pub(crate) fn widen(&mut self) {
        *self = match self {
            Self::Narrow(values) => Self::Middle(values.iter().map(|&it| it.into()).collect()),
            Self::Middle(values) => Self::Wide(values.iter().map(|&it| it.into()).collect()),
            Self::Wide(_) => unreachable!("a value of 2^32 needs more piles than a sequence holds"),
        };
    }
}
