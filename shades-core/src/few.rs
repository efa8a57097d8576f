//! Lists that are short in most programs.

/// Holds up to `N` without allocating. For a small shader, allocation would otherwise be a fifth of the time.
///
/// It makes each access and each move a little dearer, so the linker's busiest arrays are plain `Vec`s.
pub(crate) type Few<T, const N: usize> = smallvec::SmallVec<[T; N]>;
