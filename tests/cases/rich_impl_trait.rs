//! `impl Trait` as an argument and as a result, and explicit generic arguments.

pub trait Sdf {
    fn distance(&self, point: Vec2) -> f32;
    fn moved(self, by: Vec2) -> impl Sdf
    where
        Self: Sized,
    {
        Moved(self, by)
    }
}

pub struct Circle(f32);
pub struct Moved<S>(S, Vec2);

impl Sdf for Circle {
    fn distance(&self, point: Vec2) -> f32 {
        point.length() - self.0
    }
}
impl<S: Sdf> Sdf for Moved<S> {
    fn distance(&self, point: Vec2) -> f32 {
        self.0.distance(point - self.1)
    }
}

impl Circle {
    fn scaled<const BY: u32>(&self) -> impl Sdf {
        Circle(self.0 * BY as f32)
    }
    fn unit<T: Default>() -> (Self, T) {
        (Self(1.0), T::default())
    }
}

fn scene(radius: f32) -> impl Sdf {
    Moved(Circle(radius), Vec2::X)
}

fn nearest(a: &impl Sdf, b: impl Sdf, point: Vec2) -> f32 {
    a.distance(point).min(b.distance(point))
}

fn odd(count: u32) -> impl Iterator<Item = u32> {
    (0..count).map(|index| index * 2 + 1)
}

fn total(values: impl IntoIterator<Item = u32>) -> u32 {
    let mut total = 0;
    for value in values {
        total += value;
    }
    total
}

fn width<const N: usize>() -> u32 {
    N as u32
}

pub fn run(x: In) -> Out {
    let (point, (unit, zero)) = (x.b.xy(), Circle::unit::<u32>());
    Out {
        f: vec4(
            scene(x.a.x).distance(point),
            nearest(&unit, scene(x.a.y), point),
            unit.scaled::<3>().distance(point),
            Circle(x.a.z).moved(x.b.zw()).distance(point),
        ),
        u: uvec4(odd(x.u.x % 5).sum::<u32>(), total(odd(3)) + total([x.u.y % 9, 1]), width::<7>(), zero),
    }
}
