//! Tuple structs and variants as function items.

#[derive(Clone, Copy)]
pub struct Meters(f32);

#[derive(Clone, Copy)]
pub struct RGB(f32, f32, f32);

#[derive(Clone, Copy)]
pub struct W<T>(T);

pub enum Hit<T> {
    Near(T),
    Far(T),
}

use Hit::{Far as Near, Near as Close};

impl Meters {
    fn all(values: [f32; 2]) -> [Self; 2] {
        values.map(Self)
    }
}

fn signed(hit: Hit<f32>) -> f32 {
    match hit {
        Hit::Near(distance) => distance,
        Hit::Far(distance) => -distance,
    }
}

fn build<T>(make: impl Fn(f32, f32, f32) -> T, from: Vec4) -> T {
    make(from.x, from.y, from.z)
}

pub fn run(x: In) -> Out {
    let lengths = x.a.to_array().map(Meters);
    let hits = x.b.to_array().into_iter().map(Hit::Far).chain([x.a.x].map(Near)).chain([x.a.y].map(Close));
    let (color, wrap) = (build(RGB, x.b), W);
    let count = (x.u.x % 2 == 0).then_some(x.u.y).map(W).map_or(1, |W(count)| count);
    Out {
        f: vec4(lengths[2].0, Meters::all([x.a.z, x.a.w])[1].0, hits.map(signed).sum(), color.2 - color.1 * color.0),
        u: uvec4(count, wrap(x.u.z).0, [x.u.w].map(Some)[0].unwrap_or(3), 0),
    }
}
