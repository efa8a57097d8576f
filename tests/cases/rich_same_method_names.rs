//! One name in several places: Rust's lookup decides, on the GPU too.

pub trait Area {
    fn size(&self) -> f32;
    fn grown(self) -> f32
    where
        Self: Sized,
    {
        1.0
    }
}
pub trait Perimeter {
    fn size(&self) -> f32;
}

#[derive(Clone, Copy)]
pub struct Square(f32);

#[derive(Clone, Copy)]
pub struct Wrapped<T>(T);

impl Area for Square {
    fn size(&self) -> f32 {
        self.0 * self.0
    }
}
impl Perimeter for Square {
    fn size(&self) -> f32 {
        self.0 * 4.0
    }
}
impl Square {
    fn grown(&self) -> f32 {
        self.0 + 2.0
    }
}

pub trait Hash {
    fn hash(&self) -> u32;
}

impl Hash for u32 {
    fn hash(&self) -> u32 {
        self.wrapping_mul(747_796_405)
    }
}
impl<T: Hash> Hash for Wrapped<T> {
    fn hash(&self) -> u32 {
        self.0.hash() ^ 1
    }
}
impl<T: Hash> Wrapped<T> {
    fn hash(&self) -> u32 {
        self.0.hash() ^ 2
    }
}

pub trait Shading {
    fn length(self) -> f32;
    fn squared(self) -> Self;
}

type Color = Vec3;

impl Shading for Color {
    fn length(self) -> f32 {
        self.x + self.y + self.z
    }
    fn squared(self) -> Self {
        self * self
    }
}
impl Shading for f32 {
    fn length(self) -> f32 {
        self.abs()
    }
    fn squared(self) -> Self {
        self * self
    }
}

fn measured<T: Shading>(value: T) -> f32 {
    value.squared().length()
}

pub fn run(x: In) -> Out {
    let (square, color, wrapped) = (Square(x.a.x), x.b.xyz(), Wrapped(x.u.x));
    Out {
        f: vec4(
            Area::size(&square) - <Square as Perimeter>::size(&square),
            square.grown() + (&square).grown() * 10.0,
            color.length() + Shading::length(color) * 10.0 + Vec3::length(color),
            measured(color) + measured(x.a.y) + x.a.z.length(),
        ),
        u: uvec4(wrapped.hash(), Hash::hash(&wrapped), x.u.y.hash(), 0),
    }
}
