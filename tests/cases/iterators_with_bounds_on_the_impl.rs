//! Generic iterators whose bounds stand on the `impl` alone, as is usual in Rust.

use core::ops::AddAssign;

struct Steps<T> {
    at: T,
    by: T,
}

impl<T> Steps<T> {
    fn new(at: T, by: T) -> Self {
        Self { at, by }
    }
}

impl<T: Copy + AddAssign> Iterator for Steps<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.at;
        self.at += self.by;
        Some(item)
    }
}

struct Ones;

impl Iterator for Ones {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        Some(1)
    }
}

#[derive(Clone)]
struct Down(u32);

impl Iterator for Down {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0 as usize, Some(self.0 as usize))
    }
}

impl ExactSizeIterator for Down {}

struct Doubled<I>(I);

impl<I: Iterator<Item = u32>> Iterator for Doubled<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0.next().map(|item| item * 2)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: ExactSizeIterator<Item = u32>> ExactSizeIterator for Doubled<I> {}

fn third<T: Copy + AddAssign>(at: T, by: T) -> Option<T> {
    Steps::new(at, by).nth(2)
}

fn total(items: impl Iterator<Item = Vec2>) -> Vec2 {
    items.take(3).sum()
}

pub fn run(x: In) -> Out {
    let mut steps = Steps::new(x.u.x % 5, 3);
    let mut passed = 0;
    for step in &mut steps {
        passed += step;
        if step > 9 {
            break;
        }
    }
    let weighted = x.a.to_array().into_iter().zip(Steps { at: 1.0_f32, by: x.b.x }).map(|(a, b)| a * b).sum();
    let handed = total(Steps::new(x.a.xy(), x.b.xy()).into_iter());
    let doubled = Doubled(Down(x.u.y % 6));
    Out {
        f: vec4(weighted, third(x.a.xyz(), x.b.xyz()).unwrap().z, handed.x, handed.y),
        u: uvec4(
            passed + steps.next().unwrap(),
            Ones.take(x.u.z as usize % 4).sum(),
            doubled.len() as u32,
            doubled.sum(),
        ),
    }
}
