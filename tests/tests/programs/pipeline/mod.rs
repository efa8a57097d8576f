//! The graphics pipeline, stage by stage, checked by its pixels on every target.

mod cargo;
mod errors;
mod fragment;
mod geometry;
mod raster;
mod tessellation;
mod vertex;

use crate::host::Host;
use crate::screen::{Pixel, SIZE, assert_picture};
use shades_core::prelude::*;
use shades_core::{Feature, Reflection};
use shades_drivers::Draw;

/// The position of a point that is given in pixels.
#[shader]
fn place(pixels: Vec2) -> Vec4 {
    (pixels / SIZE.as_vec2() * 2.0 - 1.0).extend(0.5).extend(1.0)
}

/// Draws on every target that has the features, and checks that the others refuse the program.
#[track_caller]
fn assert_draws(
    features: &[Feature],
    program: RenderProgram,
    job: impl Fn(&Reflection) -> Draw,
    expected: impl Fn(Pixel) -> Vec4,
) {
    for (target, frame) in Host::default().draw_where(features, program, job) {
        assert_picture(target, &frame.targets[0], &expected);
    }
}

#[shader(fragment)]
fn white() -> Vec4 {
    Vec4::ONE
}

fn white_where(is_lit: bool) -> Vec4 {
    Vec4::splat(is_lit.into())
}
