//! Fields at fixed offsets.

use super::{GL, VULKAN, faults};
use crate::host::{Host, opengl};
use crate::screen::{Pixel, assert_shades, cover};
use shades_core::prelude::*;
use shades_core::{Layout, Packing, from_bytes, vec_from_bytes};
use shades_drivers::Stage;

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Inner {
    #[offset(8)]
    late: f32,
    #[offset(16 + 4 * 2)]
    lanes: Vec2,
}

#[shader]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sparse {
    lead: f32,
    #[offset(4)]
    natural: bool,
    #[offset(100)]
    far: u32,
    inner: [Inner; 2],
    #[offset(256)]
    axis: Vec3,
    tucked: f32,
}

fn sparse(first: f32) -> Sparse {
    let inner = [1.0, 4.0].map(|more| Inner { late: first + more, lanes: vec2(1.0, 2.0) + first + more });
    Sparse {
        lead: first,
        natural: true,
        far: first as u32 + 7,
        inner,
        axis: vec3(8.0, 9.0, 10.0) + first,
        tucked: -first,
    }
}

#[shader(fragment)]
fn shown(pixel: Pixel, #[uniform] sparse: &Sparse) -> Vec4 {
    let (row, local) = (pixel.position.y as usize % 2, Sparse { lead: pixel.uv.x, ..*sparse });
    match pixel.position.x as u32 {
        0 => sparse.axis.extend(sparse.tucked),
        1 => sparse.inner[row].lanes.extend(sparse.inner[row].late).extend(sparse.far as f32),
        2 => Vec4::splat((local.inner == sparse.inner && sparse.natural) as u32 as f32),
        _ => vec4(local.lead, local.inner[row].late, sparse.lead, local.tucked),
    }
}

#[test]
fn a_uniform_has_its_fields_where_they_are_fixed() {
    let sparse = sparse(1.0);
    assert_shades(&Host::default().buffer("sparse", &sparse), shown::stage(), |pixel| shown(pixel, &sparse));

    let output = RenderProgram::new(cover::stage(), shown::stage()).glsl(Glsl::Es300).unwrap();
    let stages = [(Stage::Vertex, &*output.vertex), (Stage::Fragment, &*output.fragment)];
    let block = opengl(Glsl::Es300).uniform_block(&stages, "sparse_block").unwrap();
    let offsets = ["far", "inner[0].late", "inner[1].lanes", "axis", "tucked"];
    assert_eq!(offsets.map(|name| block.members[&format!("sparse.{name}")].offset), [100, 120, 168, 256, 268]);
    assert_eq!(block.size as usize, Layout::of::<Sparse>(Packing::Std140).size());
}

#[test]
fn a_loose_uniform_has_room_for_the_padding_of_a_buffer_beside_it() {
    #[shader(fragment)]
    fn both(#[uniform] bound: &Inner, #[uniform] loose: Inner, #[uniform] after: f32, _pixel: Pixel) -> Vec4 {
        (bound.lanes + loose.lanes).extend(bound.late - loose.late).extend(after)
    }

    let [bound, loose] = sparse(1.0).inner;
    let host = Host::default().buffer("bound", &bound).uniform("loose", loose).uniform("after", 0.5_f32);
    assert_shades(&host, both::stage(), |pixel| both(&bound, loose, 0.5, pixel));
}

#[test]
fn storage_buffers_have_them_there_too() {
    #[shader]
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Odd {
        weights: [f32; 2],
        #[offset(44)]
        last: f32,
    }

    #[shader(compute(1))]
    fn fill(#[storage] all: &mut [Sparse], #[storage] odd: &mut [Odd; 2]) {
        all[1] =
            Sparse { far: all[0].far * 2, inner: [all[0].inner[1], Inner { late: 0.5, lanes: Vec2::Y }], ..all[0] };
        odd[1] = Odd { weights: [odd[0].last; 2], last: odd[0].weights[1] };
    }

    let (mut all, mut odd) =
        ([sparse(1.0), Sparse::default()], [Odd { weights: [1.0, 2.0], last: 3.0 }, Odd::default()]);
    let host = Host::default().buffer("all", &all[..]).storage("odd", &odd);
    fill(&mut all, &mut odd);
    for (target, buffers) in host.dispatch(fill::stage(), [1; 3]) {
        assert_eq!(vec_from_bytes(&buffers["all"], Packing::Std430), Ok(all.to_vec()), "{target:?}");
        assert_eq!(from_bytes(&buffers["odd"], Packing::Std430), Ok(odd), "{target:?}");
    }
}

#[test]
fn one_struct_serves_both_layouts_if_its_padding_is_the_same() {
    #[shader(compute(1))]
    fn copy(#[uniform] from: &Inner, #[storage] to: &mut Inner) {
        *to = *from;
    }

    #[shader]
    #[derive(Clone, Copy)]
    struct Uneven {
        weights: [f32; 2],
        #[offset(64)]
        last: f32,
    }

    #[shader(compute(1))]
    fn uneven(#[uniform] from: &Uneven, #[storage] to: &mut Uneven) {
        *to = *from;
    }

    let from = sparse(1.0).inner[0];
    for (target, buffers) in
        Host::default().buffer("from", &from).buffer("to", &Inner::default()).dispatch(copy::stage(), [1; 3])
    {
        assert_eq!(from_bytes(&buffers["to"], Packing::Std430), Ok(from), "{target:?}");
    }
    assert!(faults(uneven::stage().glsl(GL))[0].contains("different padding in std140 and in std430"));
    assert!(uneven::stage().spirv(VULKAN).is_ok());
}
