//! Vertex buffers, instances, and the indices of a draw.

use super::{assert_draws, place};
use crate::host::{bytes, vertex_buffers};
use crate::screen::{Pixel, corner, one_triangle};
use shades_core::prelude::*;
use shades_core::{Feature, Step};
use shades_drivers::{Draw, Topology};

shades! {
    struct Dot {
        #[builtin(position)]
        position: Vec4,
        #[builtin(point_size)]
        size: f32,
        #[interpolate(flat)]
        color: Vec4,
    }

    /// A column for each vertex and a row for each instance.
    fn dot(vertex: u32, instance: u32, color: Vec4) -> Dot {
        Dot { position: place(uvec2(vertex, instance).as_vec2() + 0.5), size: 1.0, color }
    }

    #[shader(fragment)]
    fn color(dot: Dot) -> Vec4 {
        dot.color
    }
}

/// Vertices 5 to 7 of instances 2 to 4, with or without indices.
fn offset_draw(is_indexed: bool) -> Draw {
    let (indices, base_vertex) = if is_indexed { (Some(vec![4, 2, 3]), 3) } else { (None, 5) };
    Draw { indices, base_vertex, instances: 2..5, topology: Topology::Points, ..one_triangle() }
}

fn in_offset_draw(pixel: Pixel, color: impl Fn(u32, u32) -> Vec4) -> Vec4 {
    let UVec4 { x, y, .. } = pixel.position.as_uvec4();
    if (5..8).contains(&x) && (2..5).contains(&y) { color(x, y) } else { Vec4::ZERO }
}

#[test]
fn indices_and_buffers_start_where_the_draw_says() {
    shades! {
        #[derive(Clone, Copy)]
        struct Vertex {
            weight: f32,
            #[builtin(vertex_index)]
            index: u32,
            normal: Vec3,
            is_sharp: bool,
        }

        #[shader(vertex)]
        fn fetch(
            vertex: Vertex,
            #[builtin(instance_index)] instance: u32,
            #[instance] #[location(1)] (shift, turn): (Option<i32>, Mat2),
            #[builtin(base_instance)] first: u32,
            #[instance] tint: Vec3,
        ) -> Dot {
            let own = vertex.weight + vertex.normal.z * vertex.is_sharp as u32 as f32;
            dot(vertex.index, instance, vec4(own, shift.unwrap_or(9) as f32 + turn.y_axis.x, tint.z, first as f32))
        }
    }

    let vertices: Vec<_> = (0..8)
        .map(|index| Vertex { weight: index as f32, index, normal: Vec3::Z * 0.5, is_sharp: index == 6 })
        .collect();
    let moves: Vec<_> = (0..5).map(|index| ((index != 3).then_some(-index), Mat2::from_angle(index as f32))).collect();
    let tints: Vec<_> = (0..5).map(|index| Vec3::Z * index as f32).collect();

    let program = RenderProgram::new(fetch::stage(), color::stage());
    let reflection = program.spirv(Spirv::Vulkan1_0).unwrap().reflection;
    let buffers: Vec<_> =
        reflection.vertex_buffers().iter().map(|buffer| (buffer.name, buffer.step, buffer.stride)).collect();
    assert_eq!(buffers, [("vertex", Step::Vertex, 32), ("input", Step::Instance, 24), ("tint", Step::Instance, 16)]);
    for is_indexed in [false, true] {
        let contents = [bytes(&vertices[..]), bytes(&moves[..]), bytes(&tints[..])];
        let job = |reflection: &_| Draw { vertices: vertex_buffers(reflection, &contents), ..offset_draw(is_indexed) };
        let expected = |x: u32, y: u32| color(fetch(vertices[x as usize], y, moves[y as usize], 2, tints[y as usize]));
        assert_draws(&[], program, job, |pixel| in_offset_draw(pixel, expected));
    }
}

#[test]
fn only_old_targets_need_a_uniform_for_the_first_instance() {
    #[shader(vertex)]
    fn counted(#[builtin(instance_index)] instance: u32) -> Vec4 {
        corner(instance)
    }

    #[shader(vertex)]
    fn ignored(#[builtin(instance_index)] _instance: u32) -> Vec4 {
        Vec4::W
    }

    let needs = |stage: shades_core::VertexStage<Vec4>, version| {
        let reflection = stage.glsl(version).unwrap().reflection;
        (reflection.base_instance_uniform, reflection.requirements.extensions().next())
    };
    assert_eq!(needs(counted::stage(), Glsl::Es320), (Some("base_instance".to_owned()), None));
    assert_eq!(needs(counted::stage(), Glsl::Core450), (None, Some("GL_ARB_shader_draw_parameters")));
    assert_eq!(
        [Glsl::Core460, Glsl::Vulkan450].map(|version| needs(counted::stage(), version)),
        [(None, None), (None, None)]
    );
    assert!(Glsl::ALL.into_iter().all(|version| needs(ignored::stage(), version) == (None, None)));
}

#[test]
fn a_draw_can_be_asked_for_its_parameters() {
    #[shader(vertex)]
    fn asking(
        #[builtin(vertex_index)] vertex: u32,
        #[builtin(instance_index)] instance: u32,
        #[builtin(base_vertex)] base: i32,
        #[builtin(draw_index)] draw: u32,
    ) -> Dot {
        dot(vertex, instance, vec4(base as f32, draw as f32, 0.0, 1.0))
    }

    let (program, expected) = (RenderProgram::new(asking::stage(), color::stage()), |_, _| vec4(3.0, 0.0, 0.0, 1.0));
    assert_draws(&[Feature::DrawParameters], program, |_| offset_draw(true), |pixel| in_offset_draw(pixel, expected));
    let extensions = |version| program.spirv(version).unwrap().reflection.requirements.extensions().collect::<Vec<_>>();
    assert_eq!([Spirv::Vulkan1_0, Spirv::Vulkan1_1].map(extensions), [vec!["SPV_KHR_shader_draw_parameters"], vec![]]);
}

#[test]
fn one_struct_can_be_the_vertex_and_the_varyings() {
    shades! {
        #[derive(Clone, Copy)]
        struct Both {
            id: IVec2,
            #[builtin(position)]
            position: Vec4,
            nested: (u32, [(bool, BVec2); 2]),
            #[interpolate(flat)]
            level: f32,
        }

        #[shader(vertex)]
        fn unchanged(both: Both) -> Both {
            both
        }

        #[shader(fragment)]
        fn unpack(both: Both) -> Vec4 {
            let (flag, mask) = both.nested.1[both.position.x as usize % 2];
            vec4(both.id.element_sum() as f32, (both.nested.0 % 1000) as f32, (flag as u32 * 4 + mask.bitmask()) as f32, both.level)
        }
    }

    let nested = (u32::MAX, [(true, BVec2::new(false, true)), (false, BVec2::new(true, false))]);
    let at = |position| Both { id: ivec2(i32::MIN, i32::MAX), position, nested, level: 0.25 };
    let contents = [bytes(&[0, 1, 2].map(corner).map(at))];
    let job = |reflection: &_| Draw { vertices: vertex_buffers(reflection, &contents), ..one_triangle() };
    assert_draws(&[], RenderProgram::new(unchanged::stage(), unpack::stage()), job, |pixel| unpack(at(pixel.position)));
}
