//! Lists that are short in most programs.
//!
//! A sort or a `BTreeMap` is about 20 KB of code for each type, and slows the build down accordingly. So this crate sorts with
//! `sort_by_cached_key` and a `u32`, which all share one sort, and fills a `BTreeSet<u32>` with `extend`, as `collect` would sort.

/// Holds up to `N` without allocating. For a small shader, allocation would otherwise be a fifth of the time.
///
/// It makes each access and each move a little dearer, so the linker's busiest arrays are plain `Vec`s.
pub(crate) type Few<T, const N: usize> = smallvec::SmallVec<[T; N]>;

/// `map` for a short array. That of std is a dozen functions for each closure, which rustc must compile and a debug build calls.
pub(crate) trait Each<T, const N: usize> {
    fn each<U>(self, map: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! each {
    ($($length:literal: $($element:ident)*;)*) => {$(
        impl<T> Each<T, $length> for [T; $length] {
            #[inline]
            fn each<U>(self, mut map: impl FnMut(T) -> U) -> [U; $length] {
                let [$($element),*] = self;
                [$(map($element)),*]
            }
        }
    )*};
}
each!(2: a b; 3: a b c; 4: a b c d;);

/// Adds `name` to an ordered set of a few.
pub(crate) fn insert_sorted(names: &mut Vec<&'static str>, name: &'static str) {
    if let Err(position) = names.binary_search(&name) {
        names.insert(position, name);
    }
}
