//! `discard`, derivatives, built-ins and colour outputs.

use crate::host::{Host, bytes, grid};
use crate::screen::{Pixel, SIZE, assert_picture, assert_shades, corner, cover, one_triangle};
use shades_core::prelude::*;
use shades_drivers::{ColorTarget, Draw, Topology};

#[test]
fn discard_works_from_anywhere() {
    shades! {
        fn clip(keep: bool) {
            if !keep {
                discard();
            }
        }

        fn halved(value: u32) -> u32 {
            if value % 7 == 1 { discard() } else { value / 2 }
        }

        fn give_up() -> Vec4 {
            discard()
        }
    }

    #[shader(fragment)]
    fn holes(pixel: Pixel) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        clip(at.x != at.y);
        let _ = halved(at.x + at.y);
        let shade = match at.x {
            2 => discard(),
            3 => 0.25,
            4 => return give_up(),
            5 => 0.75,
            _ => 1.0,
        };
        for step in 0..at.y {
            if at.x == 9 && step == 3 {
                discard();
            }
        }
        let Some(rest) = at.x.checked_sub(1) else { discard() };
        let _ = at.y < 6 || halved(at.x) > 2;
        let lanes = [1, 2].map(|lane| if at.x + lane == 13 && at.y == 0 { discard() } else { lane as f32 });
        vec4(shade, rest as f32, lanes[0], lanes[1])
    }

    assert_shades(&Host::default(), holes::stage(), holes);
}

#[test]
fn a_stage_may_do_nothing_but_discard() {
    #[shader(fragment)]
    fn nothing(_: Pixel) -> Vec4 {
        discard()
    }

    assert_shades(&Host::default(), nothing::stage(), nothing);
}

#[test]
fn derivatives_compare_neighbours() {
    #[shader]
    fn slope(height: f32) -> Vec2 {
        vec2(dpdx(height), dpdy(height))
    }

    #[shader(fragment)]
    fn slopes(pixel: Pixel) -> Vec4 {
        let plane = pixel.uv.dot(vec2(32.0, -24.0));
        let widths = fwidth(vec3(plane, pixel.position.x, 1.0));
        // Both are taken here, where all four neighbours run, though only some use them.
        let across = dpdx(pixel.uv * 16.0).x;
        let is_odd = pixel.position.x as u32 % 2 == 1;
        let chosen = Some(dpdy(plane)).filter(|_| is_odd).unwrap_or(across);
        slope(plane).extend(widths.element_sum()).extend(chosen)
    }

    let expected = |pixel: Pixel| vec4(2.0, -3.0, 6.0, if pixel.position.x as u32 % 2 == 1 { -3.0 } else { 1.0 });
    assert_shades(&Host::default(), slopes::stage(), expected);
}

#[test]
fn front_facing_and_frag_depth_decide_what_shows() {
    #[shader]
    struct Face {
        #[builtin(position)]
        position: Vec4,
        instance: u32,
    }

    #[shader]
    struct Layered {
        color: Vec4,
        #[builtin(frag_depth)]
        depth: f32,
    }

    /// The second triangle is the first, turned over.
    #[shader(vertex)]
    fn both_sides(#[builtin(vertex_index)] index: u32, #[builtin(instance_index)] instance: u32) -> Face {
        Face { position: corner(if index < 3 { index } else { 5 - index }) * 2.0, instance: instance + 7 }
    }

    #[shader(fragment)]
    fn crossing(face: Face, #[builtin(front_facing)] front: bool) -> Layered {
        let depth = if front { face.position.x / SIZE.x as f32 } else { 0.25 };
        Layered { color: vec4(front as u32 as f32, face.instance as f32, face.position.w, face.position.y), depth }
    }

    let program = RenderProgram::new(both_sides::stage(), crossing::stage());
    for (target, frame) in
        Host::default().draw(program, |_| Draw { vertex_count: 6, depth_test: true, ..one_triangle() })
    {
        assert_picture(target, &frame.targets[0], |pixel| vec4((pixel.uv.x < 0.25).into(), 7.0, 0.5, pixel.position.y));
    }
}

#[test]
fn a_point_has_the_size_that_it_is_given() {
    #[shader]
    struct Dot {
        #[builtin(point_size)]
        size: f32,
        #[builtin(position)]
        position: Vec4,
    }

    #[shader(vertex)]
    fn centred() -> Dot {
        Dot { size: 4.0, position: Vec4::W }
    }

    #[shader(fragment)]
    fn white() -> Vec4 {
        Vec4::ONE
    }

    let job = |_: &_| Draw { vertex_count: 1, topology: Topology::Points, ..one_triangle() };
    for (target, frame) in Host::default().draw(RenderProgram::new(centred::stage(), white::stage()), job) {
        let from_centre = |pixel: Pixel| (pixel.position.xy() - SIZE.as_vec2() / 2.0).abs().max_element();
        assert_picture(target, &frame.targets[0], |pixel| Vec4::splat((from_centre(pixel) < 2.0).into()));
    }
}

#[test]
fn each_colour_goes_to_its_location() {
    #[shader]
    struct Surface {
        albedo: Vec4,
        #[location(0)]
        id: UVec4,
        extras: [Vec4; 2],
    }

    #[shader(fragment)]
    fn surface(pixel: Pixel) -> Surface {
        let albedo = pixel.uv.xyxy();
        if pixel.uv.x < 0.5 {
            return Surface { albedo, id: UVec4::MAX, extras: [Vec4::X, Vec4::Y] };
        }
        Surface { albedo, id: pixel.position.xyxy().as_uvec4(), extras: [albedo * 2.0, -albedo] }
    }

    let frames = Host::default().draw(RenderProgram::new(cover::stage(), surface::stage()), |reflection| {
        let outputs: Vec<_> = reflection.outputs.iter().map(|output| (&*output.name, output.location)).collect();
        assert_eq!(outputs, [("albedo", 1), ("id", 0), ("extras_0", 2), ("extras_1", 3)]);
        let float = ColorTarget::Float([0.0; 4]);
        Draw { targets: vec![ColorTarget::Uint([0; 4]), float, float, float], ..one_triangle() }
    });
    let ids: Vec<_> = crate::screen::pixels().map(|pixel| surface(pixel).id.to_array()).collect();
    for (target, frame) in frames {
        assert_eq!(frame.targets[0], ids, "{target:?}");
        assert_picture(target, &frame.targets[1], |pixel| surface(pixel).albedo);
        assert_picture(target, &frame.targets[2], |pixel| surface(pixel).extras[0]);
        assert_picture(target, &frame.targets[3], |pixel| surface(pixel).extras[1]);
    }
}

#[test]
fn an_invocation_knows_its_place() {
    const GROUP: UVec3 = uvec3(4, 2, 3);
    const GROUPS: UVec3 = uvec3(2, 3, 2);

    #[shader]
    struct Local {
        #[builtin(local_invocation_id)]
        id: UVec3,
        #[builtin(local_invocation_index)]
        index: u32,
    }

    #[shader(compute(GROUP.x, 1 + 1, GROUP.z))]
    fn record(
        #[builtin(global_invocation_id)] id: UVec3,
        local: Local,
        #[builtin(workgroup_id)] group: UVec3,
        #[builtin(num_workgroups)] groups: UVec3,
        #[storage] places: &mut [(UVec3, u32, UVec3, UVec3)],
    ) {
        let size = groups * GROUP;
        places[(id.x + size.x * (id.y + size.y * id.z)) as usize] = (local.id, local.index, group, groups);
    }

    let size = GROUP * GROUPS;
    let ids = (0..size.z).flat_map(|z| grid(size.xy()).map(move |xy| xy.extend(z)));
    let expected: Vec<_> = ids.map(|id| (id % GROUP, (id % GROUP).dot(uvec3(1, 4, 8)), id / GROUP, GROUPS)).collect();
    let host = Host::default().buffer("places", &vec![<(UVec3, u32, UVec3, UVec3)>::default(); expected.len()][..]);
    for (target, buffers) in host.dispatch(record::stage(), GROUPS.into()) {
        assert_eq!(buffers["places"], bytes(&expected[..]), "{target:?}");
    }
    assert_eq!(record::stage().spirv(Spirv::Vulkan1_0).unwrap().reflection.workgroup_size, Some(GROUP.into()));
}
