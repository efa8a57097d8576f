//! The two examples, drawn on every driver.

use crate::host::Host;
use crate::screen::{Pixel, assert_picture, assert_shades, one_triangle};
use shades_core::prelude::*;
use shades_core::{ErrorKind, Filter, Wrap};
use shades_examples::material::{self, Node};
use shades_examples::nan_check::{MAGENTA, paint_nan};

#[test]
fn nan_is_painted_magenta_on_every_path() {
    #[shader(fragment)]
    fn faulty(pixel: Pixel, #[uniform] broken: &f32) -> Vec4 {
        if pixel.uv.y > 0.75 {
            return vec4(0.0, *broken, 0.0, 1.0);
        }
        vec4(pixel.uv.x, pixel.uv.y, if pixel.uv.x < 0.25 { *broken } else { 0.5 }, 1.0)
    }
    let host = Host::default().buffer("broken", &f32::NAN).options(Options::new(()).rewrite(paint_nan));
    assert_shades(&host, faulty::stage(), |pixel| {
        if pixel.uv.y > 0.75 || pixel.uv.x < 0.25 { MAGENTA } else { pixel.uv.extend(0.5).extend(1.0) }
    });
}

#[test]
fn a_material_is_assembled_at_run_time() {
    let albedo = Texture2D::from_fn(uvec2(4, 4), |texel| (texel.as_vec2() / 4.0).extend(0.25).extend(1.0));
    let linear = Sampler { filter: Filter::Linear, wrap: Wrap::Clamp };
    let options = material::with_material(Options::new(()), material::SAMPLE.to_vec());
    let host = Host::default().buffer("time", &0.7_f32).texture("albedo", &albedo, 1).sampler("linear", linear, false);
    let program = RenderProgram::new(material::screen::stage(), material::paint::stage());
    for (target, frame) in host.options(options).draw(program, |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |Pixel { uv, .. }| {
            let tinted = albedo.sample(&linear, uv).xyz() * vec3(1.0, 0.6, 0.2);
            tinted.lerp(Vec3::Z, material::checker(uv * 4.0) * 0.7_f32.sin()).extend(1.0)
        });
    }
}

#[test]
fn a_material_binds_only_the_textures_that_it_uses_and_is_type_checked() {
    let emit = |nodes: &[Node]| {
        material::paint::stage().spirv(material::with_material(Spirv::Vulkan1_1.into(), nodes.to_vec()))
    };
    let resources = emit(&[Node::Color(Vec3::X)]).unwrap().reflection.resources;
    assert_eq!(resources.iter().map(|it| it.name).collect::<Vec<_>>(), ["time"], "which the entry point itself reads");
    assert!(matches!(emit(&[Node::Time, Node::Checker { uv: 0 }]).unwrap_err().kind, ErrorKind::TypeMismatch { .. }));
}
