//! A literal that nothing gives a type is an `i32`, even if its wrapper has an impl for another.

use core::ops::Deref;

struct Wrapper<T>(T);

impl Deref for Wrapper<u32> {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

impl Deref for Wrapper<[usize; 2]> {
    type Target = usize;

    fn deref(&self) -> &usize {
        &self.0[1]
    }
}

struct Span<Start, End> {
    start: Start,
    end: End,
}

impl<Start, End> Span<Start, End> {
    fn new(start: Start, end: End) -> Self {
        Self { start, end }
    }
}

impl Iterator for Span<u32, u32> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.start += 1;
        (self.start <= self.end).then_some(self.start)
    }
}

/// A trait for numbers may reuse a name of theirs, which Rust takes first if it borrows.
trait Bits {
    fn reverse_bits(&mut self);
}

impl Bits for u32 {
    fn reverse_bits(&mut self) {
        *self /= 7;
    }
}

pub fn run(x: In) -> Out {
    let (single, pair, span) = (Wrapper(1), Wrapper([1, 2]), Span::new(x.u.x % 4, 1));
    let mut value = x.u.y;
    for each in &mut [&mut value] {
        each.reverse_bits();
    }
    Out {
        f: vec4((single.0 - 5) as f32, (pair.0[0] - 5) as f32, (span.end - 5) as f32, span.start as f32),
        u: uvec4(Wrapper(x.u.x).count_ones(), Span::new(1, x.u.x % 6).sum(), value, 0),
    }
}
