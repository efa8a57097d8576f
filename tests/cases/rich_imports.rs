//! Renamed and glob imports, and names that are raw, not ASCII, or also something else's.

mod noise {
    pub fn noise(seed: u32) -> u32 {
        super::shapes::r#loop(seed) ^ self::path(seed)
    }
    pub fn path(seed: u32) -> u32 {
        seed >> 3
    }
    pub fn line(seed: u32) -> u32 {
        seed << 1
    }
}

mod shapes {
    pub enum Shape {
        Dot,
        Ball(f32),
        Slab { depth: f32 },
    }
    pub struct Größe {
        pub r#type: u32,
    }
    impl Größe {
        pub fn r#match(&self) -> u32 {
            self.r#type + 1
        }
    }
    pub trait Dünn {
        fn r#in(&self) -> u32 {
            4
        }
    }
    impl Dünn for Größe {}
    pub fn r#loop(seed: u32) -> u32 {
        seed.wrapping_mul(3)
    }
    pub fn größer(値: f32) -> f32 {
        値 + 1.0
    }
}

use noise::{line, path};
use shades_core::glam;
use shapes::{Größe as Size, Shape::*, größer as bigger, *};

pub fn run(x: In) -> Out {
    let shape: Shape = match x.u.x % 3 {
        0 => Dot,
        1 => Ball(x.a.x),
        _ => Slab { depth: x.a.y },
    };
    let extent = match shape {
        Dot => 0.0,
        Ball(radius) => radius,
        Slab { depth } => -depth,
    };
    let size = Size { r#type: x.u.y % 100 };
    Out {
        f: glam::vec4(extent, bigger(x.a.z), shapes::größer(x.a.w), x.b.x),
        u: uvec4(noise::noise(x.u.z), path(x.u.w) ^ line(x.u.w), r#loop(x.u.x), size.r#match() + size.r#in()),
    }
}
