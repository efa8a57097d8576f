//! The methods that ranges have besides those of iterators.

use shades_macros::library;

#[library(impl<T: PartialOrd> Range<T>, impl<T: PartialOrd> RangeInclusive<T>)]
pub mod ranges {
    use super::range_to;
    use core::ops::{Range, RangeInclusive};

    #[given(OrderWithBounds<Self, A1>)]
    pub fn contains<U>(&self, value: &_, precedes: Given, at_most: Given, less: Given) -> bool {
        precedes(&self.start, value) && range_to::contains(self, value, precedes, at_most, less)
    }

    #[given(OrderOfBounds<Self>)]
    pub fn is_empty(&self, at_most: Given, less: Given) -> bool {
        !range_to::contains(self, &self.start, at_most, at_most, less)
    }
}

#[library(impl<T> RangeInclusive<T>)]
pub mod inclusive_range {
    use core::ops::RangeInclusive;

    pub fn new(start: Argument, end: Output) -> _ {
        start..=end
    }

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

#[library(impl<T: PartialOrd> RangeFrom<T>)]
pub mod range_from {
    use core::ops::RangeFrom;

    #[given(OrderWithBounds<Self, A1>)]
    pub fn contains<U>(&self, value: &_, precedes: Given, at_most: Given, less: Given) -> bool {
        precedes(&self.start, value)
    }
}

#[library(impl<T: PartialOrd> RangeTo<T>, impl<T: PartialOrd> RangeToInclusive<T>)]
pub mod range_to {
    use crate::library::gpu;
    use core::ops::{RangeTo, RangeToInclusive};

    #[given(OrderWithBounds<Self, A1>)]
    pub fn contains<U>(&self, value: &_, precedes: Given, at_most: Given, less: Given) -> bool {
        if gpu::is_inclusive(self) { at_most(value, &self.end) } else { less(value, &self.end) }
    }
}
