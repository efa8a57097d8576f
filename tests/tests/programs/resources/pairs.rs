//! Textures and samplers that are passed around, paired up, and shared between stages.

use crate::host::{Host, bytes};
use crate::screen::{Pixel, assert_picture, assert_shades, corner, one_triangle};
use shades_core::prelude::*;
use shades_core::{Filter, Wrap};

pub const SMOOTH: Sampler = Sampler { filter: Filter::Linear, wrap: Wrap::Clamp };
pub const TILED: Sampler = Sampler { filter: Filter::Nearest, wrap: Wrap::Repeat };

/// Four by two texels, in three levels.
pub fn image(seed: u32) -> Texture2D {
    let level =
        |level: u32| move |at: UVec2| ((uvec4(at.x, at.y, at.x * 3 + at.y, level * 2) + seed) % 8).as_vec4() / 8.0;
    Texture2D::from_fn(uvec2(4, 2), level(0)).with_level(level(1)).with_level(level(2))
}

pub fn host() -> Host {
    let host = Host::default().texture("first", &image(0), 3).texture("second", &image(3), 3);
    host.sampler("smooth", SMOOTH, false).sampler("tiled", TILED, false)
}

#[test]
fn textures_and_samplers_pair_up_through_calls() {
    shades! {
        struct Material<'a> {
            image: &'a Texture2D,
            scale: f32,
        }

        impl Material<'_> {
            fn color(&self, sampler: &Sampler, uv: Vec2) -> Vec4 {
                look_up(self.image, sampler, uv) * self.scale
            }
        }

        fn look_up(image: &Texture2D, sampler: &Sampler, uv: Vec2) -> Vec4 {
            image.sample(sampler, uv * 1.5 - 0.26)
        }

        fn blur(tap: impl Fn(Vec2) -> Vec4, uv: Vec2) -> Vec4 {
            [-0.1, 0.1].into_iter().map(|offset: f32| tap(uv + offset)).sum::<Vec4>() / 2.0
        }
    }

    #[shader(fragment)]
    fn mixed(pixel: Pixel, first: &Texture2D, second: &Texture2D, smooth: &Sampler, tiled: &Sampler) -> Vec4 {
        let material = Material { image: second, scale: 0.5 };
        vec4(
            look_up(first, smooth, pixel.uv).z,
            look_up(first, tiled, pixel.uv).z,
            material.color(tiled, pixel.uv).z,
            blur(|uv| second.sample(smooth, uv), pixel.uv).z,
        )
    }

    assert_shades(&host(), mixed::stage(), |pixel| mixed(pixel, &image(0), &image(3), &SMOOTH, &TILED));
}

#[test]
fn levels_texels_and_sizes() {
    #[shader(fragment)]
    fn explicit(pixel: Pixel, first: &Texture2D, second: &Texture2D, smooth: &Sampler, tiled: &Sampler) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        match at.y {
            0 | 1 => first.sample_level(smooth, pixel.uv, at.x as f32 * 0.25 - 0.5),
            2 | 3 => first.sample_level(tiled, pixel.uv * 2.0, at.x as f32 * 0.2 + 0.05),
            4 | 5 => second.load(at - uvec2(0, 4)),
            6 => first.load(uvec2(u32::MAX - at.x, 1 << 31)),
            _ => second.size().as_vec2().xyxy(),
        }
    }

    assert_shades(&host(), explicit::stage(), |pixel| explicit(pixel, &image(0), &image(3), &SMOOTH, &TILED));
}

#[test]
fn vertex_and_compute_stages_read_textures_too() {
    #[shader]
    fn probe(image: &Texture2D, sampler: &Sampler) -> Vec2 {
        vec2(image.sample_level(sampler, vec2(0.7, 0.2), 1.0).w, image.load(image.size() - 1).z)
    }

    #[shader(vertex)]
    fn displaced(#[builtin(vertex_index)] index: u32, first: &Texture2D, tiled: &Sampler) -> Pixel {
        Pixel { position: corner(index), uv: probe(first, tiled) }
    }

    #[shader(fragment)]
    fn again(pixel: Pixel, second: &Texture2D, first: &Texture2D, tiled: &Sampler) -> Vec4 {
        Vec4::from((pixel.uv + probe(first, tiled), probe(second, tiled)))
    }

    #[shader(compute(1))]
    fn computed(second: &Texture2D, tiled: &Sampler, #[storage] result: &mut Vec2) {
        *result = probe(second, tiled);
    }

    let [first, second] = [0, 3].map(|seed| probe(&image(seed), &TILED));
    for (target, frame) in host().draw(RenderProgram::new(displaced::stage(), again::stage()), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |_| Vec4::from((first * 2.0, second)));
    }
    for (target, buffers) in host().buffer("result", &Vec2::ZERO).dispatch(computed::stage(), [1; 3]) {
        assert_eq!(buffers["result"], bytes(&second), "{target:?}");
    }
}
