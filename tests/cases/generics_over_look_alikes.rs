//! One function over iterators whose items differ in Rust, and are the same type on the GPU.

use core::ops::Mul;

fn multiplied<I: IntoIterator<Item = T>, T: Mul<Output = T>>(first: T, items: I) -> T {
    items.into_iter().fold(first, |total, item| total * item)
}

trait Weight {
    fn weight(self) -> u32;
}

impl Weight for u32 {
    fn weight(self) -> u32 {
        self % 10
    }
}

impl Weight for usize {
    fn weight(self) -> u32 {
        self as u32 % 10 + 100
    }
}

fn weights(items: impl IntoIterator<Item: Weight>) -> u32 {
    items.into_iter().map(Weight::weight).sum()
}

pub fn run(x: In) -> Out {
    let turned = multiplied(Quat::from_vec4(x.a), [Quat::from_vec4(x.b)]);
    Out {
        f: multiplied(x.a, [x.b]) + Vec4::from(turned),
        u: uvec4(weights([x.u.x, x.u.y]), weights([x.u.x as usize, x.u.y as usize]), 0, 0),
    }
}
