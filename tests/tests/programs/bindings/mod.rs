//! Where a program meets its host: bindings, bytes, and values that are given at emit time.

mod automatic;
mod bytes;
mod groups;
mod liveness;
mod offsets;
mod registers;
mod resolver;
mod rules;
mod specialisation;
mod tails;
mod uniforms;

use crate::host::{Host, targets};
use crate::screen::{Pixel, assert_picture, one_triangle};
use shades_core::prelude::*;
use shades_core::{Error, Reflection, Resolver, Target};

const VULKAN: Spirv = Spirv::Vulkan1_1;
const GL: Glsl = Glsl::Core450;

/// A resolver that decides nothing.
struct Indifferent;

impl Resolver for Indifferent {}

/// Each resource's name, set and binding, and then each texture unit's.
fn bindings(reflection: &Reflection) -> Vec<(&'static str, u32, u32)> {
    let resources = reflection.resources.iter().map(|resource| (resource.name, resource.set, resource.binding));
    resources.chain(reflection.texture_units.iter().map(|unit| (unit.texture, 0, unit.unit))).collect()
}

fn names(reflection: &Reflection) -> Vec<&'static str> {
    bindings(reflection).into_iter().map(|(name, ..)| name).collect()
}

/// Each fault of a failed emission, without its file and line.
#[track_caller]
fn faults<T>(result: Result<T, Error>) -> Vec<String> {
    let Err(error) = result else { panic!("the program was emitted") };
    assert!(error.all().iter().all(|own| own.file.contains("bindings") && own.line > 0), "{error}");
    error.all().iter().map(|own| own.kind.to_string()).collect()
}

/// Draws on every target, with these options and this resolver.
#[track_caller]
fn assert_draws(
    host: &Host,
    program: RenderProgram,
    (options, resolver): (&Options<()>, &mut dyn Resolver),
    expected: impl Fn(Pixel) -> Vec4,
) {
    for target in targets(&[]) {
        let frame = match target {
            Target::Spirv(version) => {
                let output = program.spirv_with(options.with_version(version), resolver).unwrap();
                host.draw_spirv(version, &output, |_| one_triangle())
            }
            Target::Glsl(version) => {
                let output = program.glsl_with(options.with_version(version), resolver).unwrap();
                host.draw_glsl(version, &output, |_| one_triangle())
            }
        };
        assert_picture(target, &frame.targets[0], &expected);
    }
}
