//! Textures, images, atomics, workgroup memory and subgroups, on the drivers against the CPU.

mod arrays;
mod atomics;
mod barriers;
mod chosen;
mod chosen_mutably;
mod depths;
mod generic;
mod images;
mod pairs;
mod pattern;
mod reflection;
mod subgroups;
mod textures;
mod workgroups;

use crate::host::Host;
use crate::screen::{Pixel, assert_picture, cover, one_triangle};
use shades_core::prelude::*;
use shades_core::{Feature, FragmentStage};

/// Draws on every target that has the features. The others must refuse the program.
#[track_caller]
fn assert_shades_where(
    features: &[Feature],
    host: &Host,
    fragment: FragmentStage<Pixel>,
    expected: impl Fn(Pixel) -> Vec4,
) {
    for (target, frame) in host.draw_where(features, RenderProgram::new(cover::stage(), fragment), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], &expected);
    }
}

/// The words of a buffer.
fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}
