//! Draws a lit, textured torus on every target, and on the CPU with the same two functions.

use crate::host::{Host, bytes, color, grid, vertices};
use shades_core::prelude::*;
use shades_core::{Filter, Wrap};
use shades_drivers::Draw;
use shades_examples::mesh::{Camera, Varyings, Vertex, mesh_fs, mesh_vs, program};
use std::f32::consts::TAU;

const SIDE: u32 = 192;

/// It hides parts of itself, and its faces come in no order of depth.
fn torus() -> Vec<Vertex> {
    let quads = uvec2(32, 16);
    let vertex = |corner: UVec2| {
        let turns = corner.as_vec2() / quads.as_vec2();
        let (outwards, tube) = (Vec2::from_angle(turns.x * TAU), Vec2::from_angle(turns.y * TAU));
        let normal = (outwards * tube.x).extend(tube.y);
        // The shader has to bring the normal back to length 1.
        Vertex { position: outwards.extend(0.0) + normal * 0.45, normal: normal * 3.0, uv: turns * vec2(4.0, 2.0) }
    };
    let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(UVec2::from);
    grid(quads).flat_map(|quad| corners.map(|corner| vertex(quad + corner))).collect()
}

fn camera() -> Camera {
    // Depth runs from 0 to 1, which both APIs keep.
    let perspective = Mat4::from_cols(Vec4::X * 2.2, Vec4::Y * 2.2, vec4(0.0, 0.0, -1.1, -1.0), Vec4::Z * -1.1);
    let view = Mat4::from_translation(Vec3::Z * -4.0) * Mat4::from_rotation_z(0.3) * Mat4::from_rotation_x(-1.0);
    Camera { view_proj: perspective * view, sun: vec3(-0.4, -0.5, 0.8).normalize() }
}

fn checks() -> Texture2D {
    Texture2D::from_fn(uvec2(16, 16), |texel| match (texel / 4).element_sum() % 2 {
        0 => vec4(0.9, 0.1 + texel.x as f32 / 40.0, 0.05, 1.0),
        _ => vec4(0.1, 0.4 + texel.y as f32 / 40.0, 0.9, 1.0),
    })
}

/// A driver moves each corner to one of so many `steps` in a pixel.
fn rasterise(triangles: &[Varyings], steps: f32, shade: impl Fn(Varyings) -> Vec4) -> Vec<Vec4> {
    let mut pixels = vec![(1.0, Vec4::ZERO); (SIDE * SIDE) as usize];
    for corners in triangles.as_chunks::<3>().0.iter().map(|corners| corners.each_ref()) {
        let [a, b, c] = corners.map(|v| ((v.clip.xy() / v.clip.w + 1.0) * 0.5 * SIDE as f32 * steps).round() / steps);
        let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2());
        for pixel in grid(high - low).map(|offset| low + offset) {
            let centre = pixel.as_vec2() + 0.5;
            let area = |from: Vec2, to: Vec2| (from - centre).perp_dot(to - centre);
            let on_screen = vec3(area(b, c), area(c, a), area(a, b)) / (b - a).perp_dot(c - a);
            let depth = on_screen.dot(corners.map(|v| v.clip.z / v.clip.w).into());
            let nearest = &mut pixels[(pixel.y * SIDE + pixel.x) as usize];
            if on_screen.min_element() >= 0.0 && depth < nearest.0 {
                let over_w = on_screen / Vec3::from(corners.map(|v| v.clip.w));
                let weighted = corners.into_iter().zip((over_w / over_w.element_sum()).to_array());
                let varyings = Varyings {
                    clip: centre.extend(depth).extend(over_w.element_sum()),
                    normal: weighted.clone().map(|(v, weight)| v.normal * weight).sum(),
                    uv: weighted.map(|(v, weight)| v.uv * weight).sum(),
                };
                *nearest = (depth, shade(varyings));
            }
        }
    }
    pixels.into_iter().map(|(_, color)| color).collect()
}

fn count_differences(first: &[Vec4], second: &[Vec4], tolerance: f32) -> usize {
    assert_eq!(first.len(), second.len());
    first.iter().zip(second).filter(|(a, b)| !a.abs_diff_eq(**b, tolerance)).count()
}

#[test]
fn every_target_draws_what_the_cpu_does() {
    let (mesh, camera, albedo) = (torus(), camera(), checks());
    let linear = Sampler { filter: Filter::Linear, wrap: Wrap::Repeat };
    let triangles: Vec<_> = mesh.iter().map(|&vertex| mesh_vs(vertex, &camera)).collect();
    let [expected, in_browser] = [256.0, 16.0]
        .map(|steps| rasterise(&triangles, steps, |varyings| mesh_fs(varyings, &camera, &albedo, &linear)));
    assert!(expected.iter().filter(|pixel| pixel.w > 0.1).count() > expected.len() / 5, "the torus is in view and lit");

    let host = Host::default().buffer("camera", &camera).texture("albedo", &albedo, 1).sampler("linear", linear, false);
    let frames = host.draw(program(), |reflection| Draw {
        vertices: vertices(reflection, &mesh, |vertex, name| match name {
            "position" => bytes(&vertex.position),
            "normal" => bytes(&vertex.normal),
            "uv" => bytes(&vertex.uv),
            _ => panic!("a vertex has no `{name}`"),
        }),
        depth_test: true,
        ..Draw::new(SIDE, SIDE, mesh.len() as u32)
    });
    let mut pictures: Vec<(_, Vec<_>)> =
        frames.iter().map(|(target, frame)| (target, frame.targets[0].iter().copied().map(color).collect())).collect();
    let differences = count_differences(&pictures.pop().unwrap().1, &in_browser, 0.01);
    assert!(differences <= 4, "WebGL differs from the CPU in {differences} pixels");
    let first = &pictures[0].1;
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/mesh.png"), crate::png::encode(SIDE, first)).unwrap();

    for (target, picture) in &pictures {
        // A pixel's centre may lie right on the outline, where each rasteriser decides for itself.
        let differences = [count_differences(picture, &expected, 0.01), count_differences(picture, first, 0.005)];
        assert!(
            differences.iter().all(|&count| count <= 4),
            "{target:?} differs from the CPU and Vulkan: {differences:?}"
        );
    }
}
