//! Hashed names and minified GLSL.

use super::words_in;
use crate::host::{Host, opengl};
use crate::screen::{Pixel, assert_shades, cover};
use shades_core::GlslOptions;
use shades_core::prelude::*;
use shades_drivers::{Stage, validate};
use std::sync::{Arc, Mutex};

#[shader]
struct Material {
    tint: Vec4,
    bands: [f32; 2],
}

const SOFTNESS: Vec2 = vec2(0.5, -0.25);

#[shader]
fn darken(colour: &mut Vec4, amount: f32) {
    let amount = amount - -SOFTNESS.y;
    for lane in 0..3 {
        let before = colour[lane];
        colour[lane] = before * amount.max(0.125);
    }
}

// `a` and `b` are the first names that minifying would give out.
#[shader(fragment)]
fn painted(pixel: Pixel, #[uniform] material: &Material, a: &Texture2D, #[uniform] b: &f32) -> Vec4 {
    let mut colour = material.tint * a.load(UVec2::ZERO);
    darken(&mut colour, material.bands[(pixel.uv.x > 0.5) as usize] * *b);
    colour
}

/// FNV-1a.
fn hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

const STYLES: [fn(GlslOptions) -> GlslOptions; 3] =
    [GlslOptions::minify, |options| options.hash_names(hash), |options| options.hash_names(hash).minify().debug_info()];

fn fragment(options: GlslOptions) -> String {
    RenderProgram::new(cover::stage(), painted::stage()).glsl(options).unwrap().fragment
}

/// Before GLSL 4.20 the host finds each resource by the name in the reflection.
#[test]
fn the_picture_stays_the_same() {
    let material = Material { tint: vec4(1.0, 0.5, 0.75, 1.0), bands: [0.25, 0.875] };
    let texture = Texture2D::from_fn(UVec2::ONE, |_| vec4(0.5, 1.0, 1.0, 1.0));
    let host = || Host::default().buffer("material", &material).buffer("b", &1.25_f32).texture("a", &texture, 1);
    let colliding = |options: GlslOptions| options.hash_names(|_| 7);
    for style in STYLES.into_iter().chain([colliding as _]) {
        let options = style(Glsl::Core330.into()).with_version(());
        assert_shades(&host().options(options), painted::stage(), |pixel| painted(pixel, &material, &texture, &1.25));
    }
}

#[test]
fn stages_that_are_emitted_apart_still_link() {
    for (version, style) in [Glsl::Core330, Glsl::Es300].into_iter().flat_map(|version| STYLES.map(|it| (version, it)))
    {
        let vertex = cover::stage().glsl(style(version.into())).unwrap().code;
        let fragment = painted::stage().glsl(style(version.into())).unwrap().code;
        let stages = [(Stage::Vertex, &vertex[..]), (Stage::Fragment, &fragment[..])];
        validate::glsl(&stages, false).and(opengl(version).link(&stages)).unwrap_or_else(|log| panic!("{log}"));
    }
}

#[test]
fn each_name_is_hashed_once_and_built_ins_stay() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let record = asked.clone();
    let options = Options::new(Glsl::Core330).hash_names(move |name| {
        record.lock().unwrap().push(name.to_owned());
        hash(name)
    });
    let output = RenderProgram::new(cover::stage(), painted::stage()).glsl(options).unwrap();
    let (text, asked) = (output.vertex + &output.fragment, asked.lock().unwrap());
    let words = words_in(&text);
    for name in ["Material", "tint", "material", "material_block", "SOFTNESS", "darken", "colour", "amount", "v_uv"] {
        assert_eq!(asked.iter().filter(|own| *own == name).count(), 1, "{name}");
        assert!(!words.contains(name) && words.contains(&format!("h_{:x}", hash(name))[..]), "{name}");
    }
    assert!(["main", "gl_Position", "gl_VertexID", "texelFetch"].iter().all(|kept| words.contains(kept)));
    assert_eq!(output.reflection.resources[0].block_name, Some(format!("h_{:x}", hash("material_block"))));
}

#[test]
fn minified_code_keeps_only_the_names_of_its_interface() {
    let (plain, short) = (fragment(Glsl::Es300.into()), fragment(Options::new(Glsl::Es300).minify()));
    let words = words_in(&short);
    assert!(["SOFTNESS", "darken", "colour", "amount", "before"].iter().all(|name| !words.contains(name)), "{short}");
    assert!(["material_block", "tint", "v_uv", "main"].iter().all(|name| words.contains(name)), "{short}");
    assert_eq!(short.lines().count(), 2);
    assert!(short.len() * 4 < plain.len() * 3, "{} of {} bytes", short.len(), plain.len());
}
