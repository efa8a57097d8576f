use super::traits::{self, Layer, Mix, Square, Steps, TileIterator, Window};
use core::ops::Mul;
use gpu::prelude::*;

#[shader]
impl Layer for u32 {
    fn height(&self) -> u32 {
        *self & 0xff
    }
}

#[shader]
impl<T: Layer> Layer for [T] {
    fn height(&self) -> u32 {
        self.iter().map(T::height).sum()
    }
}

#[shader]
impl<F: Fn(u32) -> u32> traits::Sampled for F {
    fn at(&self, place: u32) -> u32 {
        self(place)
    }
}

#[shader]
impl<T: Copy + Mul<Output = T>> Square for T {
    fn square(self) -> Self {
        self * self
    }
}

#[shader]
impl<I: Iterator<Item = u32>> Mix for I {
    fn mix(self) -> u32 {
        self.fold(1, |digest, item| digest.wrapping_mul(31) ^ item)
    }
}

#[shader]
impl<I: Iterator<Item = u32>> Steps for I {}

#[shader]
impl TileIterator for UVec2 {
    const TILES: u32 = 4;
}

#[shader]
impl<I: Iterator<Item = u32>> Iterator for Window<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let item = self.items.next()?;
        Some(core::mem::replace(&mut self.last, item) ^ item)
    }
}
