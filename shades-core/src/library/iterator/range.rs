//! The methods that ranges have besides those of iterators.

use shades_macros::library;

#[library(impl<T> Range<T>, impl<T> RangeInclusive<T>)]
pub mod ranges {
    use crate::library::gpu;
    use core::ops::{Range, RangeInclusive};

    pub fn contains(&self, value: &_) -> bool {
        value >= self.start && if gpu::is_inclusive(self) { value <= self.end } else { value < self.end }
    }

    pub fn is_empty(&self) -> bool {
        !contains(self, &self.start)
    }
}

#[library(impl<T> RangeInclusive<T>)]
pub mod inclusive_range {
    use core::ops::RangeInclusive;

    pub fn start(&self) -> _ {
        &self.start
    }

    pub fn end(&self) -> _ {
        &self.end
    }

    pub fn into_inner(self) -> _ {
        (self.start, self.end)
    }
}

#[library(impl<T> RangeFrom<T>)]
pub mod range_from {
    use core::ops::RangeFrom;

    pub fn contains(&self, value: &_) -> bool {
        value >= self.start
    }
}

#[library(impl<T> RangeTo<T>, impl<T> RangeToInclusive<T>)]
pub mod range_to {
    use crate::library::gpu;
    use core::ops::{RangeTo, RangeToInclusive};

    pub fn contains(&self, value: &_) -> bool {
        if gpu::is_inclusive(self) { value <= self.end } else { value < self.end }
    }
}
