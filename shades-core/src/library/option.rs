//! `Option`, and the methods of `Ordering`.

use shades_macros::library;

#[library(impl<T> Option<T>)]
pub mod any_option {
    use crate::library::{gpu, result::any_result};

    pub fn is_some(&self) -> bool {
        matches!(self, Some(_))
    }

    pub fn is_none(&self) -> bool {
        !is_some(self)
    }

    pub fn is_some_and(self, test: _) -> bool {
        is_some(&self) && test(self.0)
    }

    pub fn is_none_or(self, test: _) -> bool {
        is_none(&self) || test(self.0)
    }

    /// The payload of `None` is some value of its type, which is all that a panic promises.
    pub fn unwrap(self) -> _ {
        self.0
    }

    pub fn expect(self) -> _ {
        self.0
    }

    pub fn unwrap_unchecked(self) -> _ {
        self.0
    }

    #[given(DefaultOf<R>)]
    pub fn unwrap_or_default(self, default: Given) -> _ {
        unwrap_or_else(self, default)
    }

    pub fn unwrap_or(self, default: Output) -> Output {
        if is_some(&self) { self.0 } else { default }
    }

    pub fn unwrap_or_else(self, default: _) -> _ {
        if is_some(&self) { self.0 } else { default() }
    }

    pub fn map(self, function: _) -> Output {
        if is_some(&self) { gpu::maybe(true, function(self.0)) } else { gpu::zero() }
    }

    pub fn map_or(self, default: Output, function: _) -> Output {
        if is_some(&self) { function(self.0) } else { default }
    }

    pub fn map_or_else(self, default: _, function: _) -> _ {
        if is_some(&self) { function(self.0) } else { default() }
    }

    pub fn and(self, other: Output) -> Output {
        if is_some(&self) { other } else { gpu::zero() }
    }

    pub fn and_then(self, function: _) -> Output {
        if is_some(&self) { function(self.0) } else { gpu::zero() }
    }

    pub fn filter(self, test: _) -> _ {
        gpu::maybe(is_some(&self) && test(&self.0), self.0)
    }

    pub fn or(self, other: _) -> _ {
        if is_some(&self) { self } else { other }
    }

    pub fn or_else(self, other: _) -> _ {
        if is_some(&self) { self } else { other() }
    }

    pub fn xor(self, other: _) -> _ {
        gpu::maybe(is_some(&self) != is_some(&other), or(self, other).0)
    }

    pub fn zip(self, other: _) -> _ {
        gpu::maybe(is_some(&self) && is_some(&other), (self.0, other.0))
    }

    pub fn flatten(self) -> _ {
        gpu::maybe(is_some(&self) && is_some(&self.0), self.0.0)
    }

    pub fn transpose(self) -> Output {
        if is_some(&self) {
            any_result::map(self.0, |value| gpu::maybe(true, value))
        } else {
            gpu::success(gpu::zero().0)
        }
    }

    pub fn copied(self) -> _ {
        gpu::maybe(is_some(&self), *self.0)
    }

    #[given(CloneOfItem<R>)]
    pub fn cloned(self, clone: Given) -> Output {
        map(self, clone)
    }

    pub fn as_ref(&self) -> _ {
        gpu::maybe(is_some(self), &self.0)
    }

    pub fn as_mut(&mut self) -> _ {
        gpu::maybe(is_some(self), &mut self.0)
    }

    #[given(DerefOfItem<Self>)]
    pub fn as_deref(&self, deref: Given) -> Output {
        map(as_ref(self), deref)
    }

    #[given(DerefMutOfItem<Self>)]
    pub fn as_deref_mut(&mut self, deref_mut: Given) -> Output {
        map(as_mut(self), deref_mut)
    }

    pub fn iter(&self) -> _ {
        gpu::iter(&self)
    }

    pub fn iter_mut(&mut self) -> _ {
        gpu::iter(self)
    }

    pub fn as_slice(&self) -> _ {
        &[self.0][..is_some(self) as u32]
    }

    pub fn as_mut_slice(&mut self) -> _ {
        &mut gpu::subslice(move |_| &mut self.0, 0_u32, is_some(self) as u32)
    }

    pub fn unzip(self) -> _ {
        (gpu::maybe(is_some(&self), self.0.0), gpu::maybe(is_some(&self), self.0.1))
    }

    #[inline]
    pub fn inspect(self, function: _) -> _ {
        if is_some(&self) {
            function(&self.0);
        }
        self
    }

    pub fn ok_or(self, error: _) -> Output {
        ok_or_else(self, || error)
    }

    pub fn ok_or_else(self, error: _) -> Output {
        if is_some(&self) { gpu::success(self.0) } else { gpu::failure(error()) }
    }

    pub fn take_if(&mut self, test: _) -> Output {
        if is_some(self) && test(&mut self.0) { take(self) } else { gpu::zero() }
    }

    #[inline]
    pub fn take(&mut self) -> Output {
        let taken = *self;
        *self = gpu::zero();
        taken
    }

    #[inline]
    pub fn replace(&mut self, value: _) -> _ {
        let old = *self;
        insert(self, value);
        old
    }

    #[inline]
    pub fn insert(&mut self, value: _) -> _ {
        self.0 = value;
        self.tag = 1;
        &mut self.0
    }

    #[given(DefaultBehind<R>)]
    pub fn get_or_insert_default(&mut self, default: Given) -> _ {
        get_or_insert_with(self, default)
    }

    pub fn get_or_insert(&mut self, value: _) -> _ {
        get_or_insert_with(self, || value)
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, value: _) -> _ {
        if is_none(self) {
            insert(self, value());
        }
        &mut self.0
    }
}

#[library(bool)]
pub mod condition {
    use crate::library::gpu;

    pub fn then(self, value: _) -> Output {
        if self { gpu::maybe(true, value()) } else { gpu::zero() }
    }

    #[inline]
    pub fn then_some(self, value: _) -> Output {
        let mut option = gpu::zero();
        option.tag = self as u32;
        option.0 = value;
        option
    }
}

/// Its tags are -1, 0 and 1.
#[library(Ordering)]
pub mod ordering {
    use core::cmp::Ordering;

    pub fn is_eq(self) -> bool {
        self.tag == 0
    }

    pub fn is_ne(self) -> bool {
        self.tag != 0
    }

    pub fn is_lt(self) -> bool {
        self.tag < 0
    }

    pub fn is_le(self) -> bool {
        self.tag <= 0
    }

    pub fn is_gt(self) -> bool {
        self.tag > 0
    }

    pub fn is_ge(self) -> bool {
        self.tag >= 0
    }

    pub fn reverse(self) -> Self {
        if self.tag == 0 {
            self
        } else if self.tag < 0 {
            Ordering::Greater
        } else {
            Ordering::Less
        }
    }

    pub fn then(self, other: Self) -> Self {
        if self.tag == 0 { other } else { self }
    }

    pub fn then_with(self, other: _) -> Self {
        if self.tag == 0 { other() } else { self }
    }
}
