//! Runs a fragment function on every pixel of a small picture, on the drivers and on the CPU.

use crate::host::{Host, color, grid};
use shades_core::prelude::*;
use shades_core::{FragmentStage, unless_discarded};
use shades_drivers::Draw;

pub const SIZE: UVec2 = uvec2(16, 8);

#[shader]
#[derive(Clone, Copy)]
pub struct Pixel {
    #[builtin(position)]
    pub position: Vec4,
    pub uv: Vec2,
}

/// A corner of the triangle that covers the picture.
#[shader]
pub fn corner(index: u32) -> Vec4 {
    vec4(if index % 3 == 1 { 3.0 } else { -1.0 }, if index % 3 == 2 { 3.0 } else { -1.0 }, 0.5, 1.0)
}

#[shader(vertex)]
pub fn cover(#[builtin(vertex_index)] index: u32) -> Pixel {
    let position = corner(index);
    Pixel { position, uv: position.xy() * 0.5 + 0.5 }
}

pub fn one_triangle() -> Draw {
    Draw::new(SIZE.x, SIZE.y, 3)
}

pub fn pixels() -> impl Iterator<Item = Pixel> {
    let centres = grid(SIZE).map(|pixel| pixel.as_vec2() + 0.5);
    centres.map(|centre| Pixel { position: centre.extend(0.5).extend(1.0), uv: centre / SIZE.as_vec2() })
}

#[track_caller]
pub fn assert_picture(target: shades_core::Target, picture: &[[u32; 4]], expected: impl Fn(Pixel) -> Vec4) {
    assert_eq!(picture.len(), pixels().count());
    for (pixel, &got) in pixels().zip(picture) {
        let (got, expected) = (color(got), unless_discarded(|| expected(pixel)).unwrap_or_default());
        // Filters may weigh texels in 256ths.
        assert!(got.abs_diff_eq(expected, 0.005), "{target:?} gives {got} at {}, not {expected}", pixel.position);
    }
}

#[track_caller]
pub fn assert_shades(host: &Host, fragment: FragmentStage<Pixel>, expected: impl Fn(Pixel) -> Vec4) {
    for (target, frame) in host.draw(RenderProgram::new(cover::stage(), fragment), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], &expected);
    }
}
