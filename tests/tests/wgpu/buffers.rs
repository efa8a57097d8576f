//! Layouts in which std140 and fixed offsets differ from WGSL's rules.

use crate::{dispatch, on_both_routes};
use shades_core::prelude::*;
use shades_core::wgpu::Buffer;

#[shader]
#[derive(Clone, Copy)]
struct Small {
    weight: f32,
}

#[shader]
#[derive(Clone, Copy)]
struct Awkward {
    first: f32,
    small: Small,
    after: f32,
    scalars: [f32; 3],
    pairs: [Vec2; 2],
    turn: Mat2,
    turns: [Mat2; 2],
    smalls: [Small; 2],
    grid: [[u32; 2]; 2],
    flags: [bool; 2],
    basis: Mat3,
    maybe: Option<Vec3>,
    #[offset(1024)]
    far: Vec2,
}

#[shader]
fn digest(it: &Awkward, i: usize) -> [Vec4; 4] {
    [
        vec4(it.first, it.small.weight, it.after, it.scalars[i + 1]),
        (it.turn * it.pairs[i]).extend(it.turns[i].y_axis.x).extend(it.turns[1].col(i)[i]),
        vec4(it.smalls[i].weight, it.grid[i][1 - i] as f32, it.flags[i] as u32 as f32, it.far.y),
        (it.basis * it.maybe.unwrap_or(Vec3::ONE)).extend(it.pairs[1][i]),
    ]
}

#[test]
fn uniforms_keep_their_std140_layout() {
    #[shader(compute(2))]
    fn read(#[builtin(local_invocation_index)] i: u32, #[uniform] it: &Awkward, #[storage] out: &mut [[Vec4; 4]]) {
        let mut copy = *it;
        copy.first += 0.0;
        out[i as usize] = digest(it, i as usize);
        out[i as usize + 2] = digest(&copy, i as usize);
    }

    let matrix = |n: f32| Mat2::from_cols_array(&[n, n + 1.0, n + 2.0, n + 3.0]);
    let value = Awkward {
        first: 1.0,
        small: Small { weight: 2.0 },
        after: 3.0,
        scalars: [4.0, 5.0, 6.0],
        pairs: [vec2(7.0, 8.0), vec2(9.0, 10.0)],
        turn: matrix(11.0),
        turns: [matrix(15.0), matrix(19.0)],
        smalls: [Small { weight: 23.0 }, Small { weight: 24.0 }],
        grid: [[25, 26], [27, 28]],
        flags: [false, true],
        basis: Mat3::from_cols_array(&core::array::from_fn(|n| n as f32)),
        maybe: Some(vec3(1.0, 2.0, 3.0)),
        far: vec2(29.0, 30.0),
    };
    on_both_routes(read::stage(), |gpu, pipeline| {
        let out = Buffer::storage(&gpu.device, &[[Vec4::ZERO; 4]; 4][..]);
        dispatch(gpu, pipeline, &[("it", &Buffer::uniform(&gpu.device, &value)), ("out", &out)], [2, 1, 1]);
        assert_eq!(out.read_vec(&gpu.device, &gpu.queue).unwrap(), [0, 1, 0, 1].map(|i| digest(&value, i)));
    });
}

#[test]
fn storage_keeps_its_fixed_offsets() {
    #[shader]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Gapped {
        id: u32,
        #[offset(12)]
        near: f32,
        #[offset(128)]
        far: Vec2,
    }

    #[shader]
    struct List<Items: ?Sized> {
        count: u32,
        #[offset(32)]
        items: Items,
    }

    #[shader(compute(1))]
    fn copy(#[storage] list: &List<[Gapped]>, #[storage] out: &mut [Gapped], #[storage] lone: &mut Vec3) {
        for (to, from) in out.iter_mut().zip(&list.items) {
            *to = Gapped { id: from.id + list.count, ..*from };
        }
        lone.z = list.items.len() as f32;
    }

    let items = [1, 2].map(|id| Gapped { id, near: id as f32 + 0.5, far: vec2(7.0, id as f32) });
    on_both_routes(copy::stage(), |gpu @ shades_tests::on_wgpu::Wgpu { device, queue }, pipeline| {
        let list = Buffer::storage(device, &List { count: 10, items: &items[..] });
        let (out, lone) = (Buffer::storage(device, &[items[1]; 2][..]), Buffer::storage(device, &Vec3::ONE));
        dispatch(gpu, pipeline, &[("list", &list), ("out", &out), ("lone", &lone)], [1; 3]);
        assert_eq!(out.read_vec(device, queue).unwrap(), items.map(|it| Gapped { id: it.id + 10, ..it }));
        assert_eq!(lone.read(device, queue).unwrap(), vec3(1.0, 1.0, 2.0));
    });
}

#[test]
fn loose_uniforms_and_push_constants_are_set_by_name() {
    #[shader(compute(1))]
    fn gather(
        #[uniform] _dead: Vec4,
        #[uniform] time: f32,
        #[uniform] steps: [f32; 2],
        #[push_constant] slot: u32,
        #[push_constant] _skipped: Mat2,
        #[push_constant] tint: Vec3,
        #[storage]
        #[binding(set = 2)]
        out: &mut [Vec4],
    ) {
        out[slot as usize] = tint.extend(time + steps[slot as usize]);
    }

    on_both_routes(gather::stage(), |gpu, pipeline| {
        let out = Buffer::storage(&gpu.device, &[Vec4::ZERO; 2][..]);
        let bindings = pipeline.bind(&[("out", &out)]).unwrap();
        pipeline.set_uniform(&gpu.queue, "_dead", &Vec4::MAX).unwrap();
        pipeline.set_uniform(&gpu.queue, "time", &0.5_f32).unwrap();
        pipeline.set_uniform(&gpu.queue, "steps", &[10.0_f32, 20.0]).unwrap();
        gpu.compute(|pass| {
            pipeline.set(pass, &[&bindings]).unwrap();
            pipeline.push(pass, "_skipped", &Mat2::IDENTITY).unwrap();
            pipeline.push(pass, "tint", &vec3(1.0, 2.0, 3.0)).unwrap();
            for slot in 0..2_u32 {
                // Setting it again keeps what has been pushed.
                pipeline.set(pass, &[]).unwrap();
                pipeline.push(pass, "slot", &slot).unwrap();
                pipeline.dispatch(pass, [1; 3]).unwrap();
            }
        });
        assert_eq!(out.read_vec(&gpu.device, &gpu.queue).unwrap(), [10.5, 20.5].map(|w| vec4(1.0, 2.0, 3.0, w)));
    });
}
