//! Buffers whose members lie awkwardly.

use crate::host::{Host, bytes, opengl, targets};
use crate::screen::{Pixel, assert_shades, cover};
use shades_core::graph::Type;
use shades_core::prelude::*;
use shades_core::{Layout, Packing, ResourceKind, Target, from_bytes, to_bytes, vec_from_bytes};
use shades_drivers::{MemberLayout, Stage};

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Lamp {
    on: bool,
    direction: Vec3,
    range: f32,
    spread: Vec2,
}

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Small {
    value: f32,
}

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Fog {
    #[default]
    Clear,
    Linear(f32, f32),
    Layered {
        colors: [Vec3; 2],
        is_dense: bool,
    },
}

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Scene {
    lead: f32,
    axis: Vec3,
    tucked: i32,
    turn: Mat2,
    normals: Mat3,
    mask: BVec3,
    weights: [f32; 3],
    small: Small,
    after_small: u32,
    grid: [[Vec2; 2]; 3],
    switches: [bool; 2],
    turns: [Mat2; 2],
    lamps: [Lamp; 2],
    nothing: (),
    pair: (bool, Vec3A),
    chosen: Option<IVec2>,
    orientation: Quat,
    fogs: [Fog; 3],
}

/// No two of its numbers are alike.
fn scene(first: f32) -> Scene {
    let last = std::cell::Cell::new(first);
    let next = || last.replace(last.get() + 1.0);
    let two = || vec2(next(), next());
    let (three, turn) = (|| two().extend(next()), || Mat2::from_cols(two(), two()));
    Scene {
        lead: next(),
        axis: three(),
        tucked: -next() as i32,
        turn: turn(),
        normals: Mat3::from_cols(three(), three(), three()),
        mask: BVec3::new(true, false, true),
        weights: three().into(),
        small: Small { value: next() },
        after_small: next() as u32,
        grid: [(); 3].map(|()| [two(), two()]),
        switches: [false, true],
        turns: [turn(), turn()],
        lamps: [true, false].map(|on| Lamp { on, direction: three(), range: next(), spread: two() }),
        nothing: (),
        pair: (true, three().into()),
        chosen: Some(two().as_ivec2()),
        orientation: Quat::from_vec4(three().extend(next())),
        fogs: [Fog::Layered { colors: [three(), three()], is_dense: true }, Fog::Clear, Fog::Linear(next(), next())],
    }
}

/// Shows a part of the scene for each column, and picks elements by the row.
#[shader]
fn show(scene: &Scene, column: u32, row: usize) -> Vec4 {
    let (lamp, number) = (&scene.lamps[row % 2], |flag: bool| flag as u32 as f32);
    match column {
        0 => scene.axis.extend(scene.lead),
        1 => (scene.turn * vec2(1.0, 0.5)).extend(scene.tucked as f32).extend(scene.turn.col(row % 2).y),
        2 => scene.normals.col(row % 3).extend(scene.weights[row % 3]),
        3 => Vec3::select(scene.mask, scene.axis, Vec3::ZERO).extend(number(scene.switches[row % 2])),
        4 => scene.grid[row % 3][row % 2].extend(scene.small.value).extend(scene.after_small as f32),
        5 => Vec4::from(scene.turns[row % 2].transpose().to_cols_array()),
        6 => lamp.direction.extend(lamp.range),
        7 => lamp.spread.extend(number(lamp.on)).extend(number(scene.mask.y)),
        8 => scene.pair.1.extend(number(scene.pair.0)),
        9 => scene.chosen.map_or(Vec4::ZERO, |chosen| chosen.xyxy().as_vec4()),
        10 => scene.grid.iter().flatten().copied().sum::<Vec2>().xyxy(),
        _ => scene.orientation.into(),
    }
}

#[shader(fragment)]
fn in_place(pixel: Pixel, #[uniform] scene: &Scene) -> Vec4 {
    show(scene, pixel.position.x as u32, pixel.position.y as usize)
}

#[test]
fn a_uniform_is_read_in_place() {
    let scene = scene(1.0);
    assert_shades(&Host::default().buffer("scene", &scene), in_place::stage(), |pixel| in_place(pixel, &scene));
}

#[test]
fn a_uniform_is_copied_whole() {
    #[shader(fragment)]
    fn copied(pixel: Pixel, #[uniform] scene: &Scene, #[uniform] rows: &[[f32; 2]; 2]) -> Vec4 {
        let (mut copy, row) = (*scene, pixel.position.y as usize);
        copy.grid.swap(0, row % 3);
        copy.lamps[row % 2].range += rows[row % 2][row / 4];
        show(&copy, pixel.position.x as u32, row) + Vec4::splat((copy.grid == scene.grid) as u32 as f32)
    }

    let (scene, rows) = (scene(1.0), [[0.25_f32, 0.5], [0.75, 1.25]]);
    let host = Host::default().buffer("scene", &scene).buffer("rows", &rows);
    assert_shades(&host, copied::stage(), |pixel| copied(pixel, &scene, &rows));
}

#[test]
fn values_move_between_layouts_whole_and_in_parts() {
    #[shader(compute(1))]
    fn shuffle(#[uniform] fixed: &Scene, #[storage] single: &mut Scene, #[storage] many: &mut [Scene]) {
        let mut local = many[0];
        local.weights[1] += 0.5;
        many[0] = *fixed;
        many[1] = *single;
        *single = local;
        core::mem::swap(&mut single.lamps, &mut many[1].lamps);
        many[2].grid = fixed.grid;
        many[2].turns[1] = single.turn;
        many[2].normals.y_axis = fixed.normals.z_axis;
        many[2].mask.y = many[0] == *fixed;
        many[2].switches = [fixed.pair.0, fixed.lamps[1].on];
        many[2].lamps[1].on = !single.switches[0];
        many[2].chosen = single.chosen.take();
        many[2].axis.z = 0.5;
    }

    let (fixed, mut single, mut many) = (scene(1.0), scene(100.0), [scene(200.0), Scene::default(), scene(300.0)]);
    let host = Host::default().buffer("fixed", &fixed).buffer("single", &single).buffer("many", &many[..]);
    shuffle(&fixed, &mut single, &mut many);
    for (target, buffers) in host.dispatch(shuffle::stage(), [1; 3]) {
        assert_eq!((&buffers["single"], &buffers["many"]), (&bytes(&single), &bytes(&many)), "{target:?}");
    }
}

/// A shader cannot write std140, so both come back in std430.
#[test]
fn an_awkward_struct_goes_to_the_gpu_and_back_in_both_layouts() {
    #[shader(compute(1))]
    fn echo(#[uniform] std140: &Scene, #[storage] std430: &Scene, #[storage] back: &mut [Scene]) {
        back[0] = *std140;
        back[1] = *std430;
    }

    let sent = [scene(1.0), scene(100.0)];
    let host = Host::default().buffer("std140", &sent[0]).buffer("std430", &sent[1]);
    for (target, buffers) in host.buffer("back", &[Scene::default(); 2][..]).dispatch(echo::stage(), [1; 3]) {
        assert_eq!(vec_from_bytes(&buffers["back"], Packing::Std430), Ok(sent.to_vec()), "{target:?}");
    }
    assert_eq!(from_bytes(&to_bytes(&sent[0], Packing::Std140), Packing::Std140), Ok(sent[0]));
}

/// The members that a driver lists. Of an array of numbers it lists the first.
fn leaves(layout: Layout, array_stride: usize) -> Vec<MemberLayout> {
    let leaf = |matrix_stride: usize| {
        let [offset, array_stride, matrix_stride] = [layout.offset(), array_stride, matrix_stride].map(|n| n as u32);
        vec![MemberLayout { offset, array_stride, matrix_stride }]
    };
    match layout.ty() {
        Type::Scalar(_) | Type::Vector(..) => leaf(0),
        Type::Matrix(_) => leaf(layout.stride()),
        Type::Array(Type::Scalar(_) | Type::Vector(..) | Type::Matrix(_), _) => {
            leaves(layout.element(0).unwrap(), layout.stride())
        }
        Type::Array(..) => (0..).map_while(|index| layout.element(index)).flat_map(|inner| leaves(inner, 0)).collect(),
        _ => layout.members().flat_map(|(_, member)| leaves(member, 0)).collect(),
    }
}

#[test]
fn reflection_gives_the_offsets_that_opengl_does() {
    let versions = targets(&[]).filter_map(|target| match target {
        Target::Glsl(version) if !target.is_vulkan() => Some(version),
        _ => None,
    });
    for version in versions {
        let output = RenderProgram::new(cover::stage(), in_place::stage()).glsl(version).unwrap();
        let resource = output.reflection.resource("scene").unwrap();
        let ResourceKind::Uniform(layout) = resource.kind else { panic!("{resource:?} is a uniform") };
        let stages = [(Stage::Vertex, &*output.vertex), (Stage::Fragment, &*output.fragment)];
        let block = opengl(version).uniform_block(&stages, resource.block_name.as_ref().unwrap()).unwrap();
        let mut members: Vec<_> = block.members.into_values().collect();
        members.sort_by_key(|member| member.offset);
        assert_eq!(members, leaves(layout, 0), "{version:?}");
        assert_eq!((block.size as usize, layout.packing()), (layout.size(), Packing::Std140), "{version:?}");
    }
}
