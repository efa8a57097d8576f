//! Atomics, workgroups, subgroups, and the values that WGSL has no constants for.

use crate::{dispatch, on_both_routes};
use shades_core::ComputeOutput;
use shades_core::build::{Embedded, Files};
use shades_core::prelude::*;
use shades_core::wgpu::Buffer;
use shades_tests::on_wgpu::Wgpu;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};

#[test]
fn atomics_and_barriers() {
    #[shader]
    struct Counters {
        plain: u32,
        unsigned: [AtomicU32; 8],
        signed: AtomicI32,
        untouched: AtomicU32,
    }

    #[shader(compute(32))]
    fn count(
        #[builtin(local_invocation_index)] i: u32,
        #[storage] counters: &Counters,
        #[storage] out: &mut [u32],
        #[workgroup] total: &mut AtomicU32,
        #[workgroup] tile: &mut [u32; 32],
    ) {
        let all = &counters.unsigned;
        all[0].fetch_add(i, Relaxed);
        all[1].fetch_sub(1, Relaxed);
        all[2].fetch_or(1 << i, Relaxed);
        all[3].fetch_max(i, Relaxed);
        all[4].fetch_xor(i * i, Relaxed);
        all[5].update(Relaxed, Relaxed, |old| old + 2);
        all[6].store(counters.plain, Relaxed);
        all[7].fetch_and(!i, Relaxed);
        counters.signed.fetch_min(-(i as i32), Relaxed);
        total.fetch_add(1, Relaxed);
        tile[i as usize] += i;
        storage_barrier();
        out[i as usize] = tile[31 - i as usize] + 100 * total.load(Relaxed) + all[3].load(Relaxed);
    }

    on_both_routes(count::stage(), |gpu @ Wgpu { device, queue }, pipeline| {
        let unsigned = [0, 100, 0, 0, 0, 0, 0, 255].map(AtomicU32::new);
        let counters = Buffer::storage(device, &Counters { plain: 7, unsigned, signed: 0.into(), untouched: 9.into() });
        let out = Buffer::storage(device, &[0_u32; 32][..]);
        dispatch(gpu, pipeline, &[("counters", &counters), ("out", &out)], [32, 1, 1]);
        let counters = counters.read(device, queue).unwrap();
        let squares = (0..32).fold(0, |all, i| all ^ (i * i));
        assert_eq!(counters.unsigned.map(AtomicU32::into_inner), [496, 68, u32::MAX, 31, squares, 64, 7, 224]);
        assert_eq!((counters.signed.into_inner(), counters.untouched.into_inner()), (-31, 9));
        assert_eq!(out.read_vec(device, queue).unwrap(), Vec::from_iter((0..32).map(|i| 31 - i + 3231)));
    });
}

#[test]
fn subgroups() {
    #[shader(compute(64))]
    fn share(
        #[builtin(local_invocation_index)] i: u32,
        #[builtin(subgroup_size)] size: u32,
        #[builtin(subgroup_invocation_id)] lane: u32,
        #[builtin(subgroup_id)] group: u32,
        #[builtin(num_subgroups)] groups: u32,
        #[storage] out: &mut [[u32; 24]],
    ) {
        let is_first_odd = if lane % 2 == 1 { subgroup_elect() } else { false };
        out[i as usize] = [
            size,
            lane,
            group * size + lane,
            groups * size,
            subgroup_elect() as u32,
            is_first_odd as u32,
            subgroup_add(lane),
            subgroup_inclusive_add(1_u32),
            subgroup_exclusive_add(2.0_f32) as u32,
            subgroup_mul(if lane < 2 { 3_u32 } else { 1 }),
            subgroup_inclusive_mul(if lane < 1 { 5_u32 } else { 1 }),
            subgroup_exclusive_mul(if lane < 1 { 5_u32 } else { 1 }),
            subgroup_min(ivec2(0, lane as i32 - 1)).y as u32,
            subgroup_max(lane),
            subgroup_and(lane | 64),
            subgroup_or(lane),
            subgroup_xor((lane == 0) as u32),
            subgroup_all(lane > 0) as u32 + 2 * subgroup_any(lane > 0) as u32,
            subgroup_ballot(lane < 2).x,
            subgroup_broadcast_first(lane + 9),
            subgroup_shuffle(lane, 1),
            subgroup_shuffle_xor(lane, 1),
            subgroup_shuffle_up(lane, 1) * (lane > 0) as u32,
            subgroup_shuffle_down(lane, 1) * (lane + 1 < size) as u32,
        ];
    }

    let program = ComputeProgram::new(share::stage());
    shades_tests::on_wgpu::read_with_naga(&program.spirv(Options::new(Spirv::Vulkan1_1).for_naga()).unwrap().compute);
    on_both_routes(share::stage(), |gpu, pipeline| {
        let out = Buffer::storage(&gpu.device, &[[0_u32; 24]; 64][..]);
        dispatch(gpu, pipeline, &[("out", &out)], [64, 1, 1]);
        for (i, got) in (0..).zip(out.read_vec(&gpu.device, &gpu.queue).unwrap()) {
            let (size, lane) = (got[0], i % got[0]);
            let places = [size, lane, i, 64, (lane == 0).into(), (lane == 1).into()];
            let sums = [size * (size - 1) / 2, lane + 1, 2 * lane, 9, 5, if lane == 0 { 1 } else { 5 }];
            let others = [u32::MAX, size - 1, 64, size - 1, 1, 2, 3, 9];
            let shuffles = [1, lane ^ 1, lane.saturating_sub(1), (lane + 1) % size];
            assert_eq!(got[..], [&places[..], &sums, &others, &shuffles].concat());
        }
    });
}

#[test]
fn nan_and_infinity_keep_their_meaning() {
    const LIMITS: [Vec2; 2] = [vec2(f32::NEG_INFINITY, 1.0), vec2(f32::NAN, f32::INFINITY)];

    #[shader]
    fn probe(x: f32, y: f32, i: usize) -> [f32; 12] {
        let flag = |holds: bool| holds as u32 as f32;
        let huge = 200.0_f32;
        [
            x.min(y),
            x.max(y),
            x.max(0.5),
            0.5_f32.min(x),
            flag(x != y),
            flag(x.is_nan()),
            flag(x.is_infinite()),
            flag((vec2(x, y).cmplt(Vec2::ONE) & vec2(y, x).cmpgt(Vec2::NEG_ONE) | BVec2::new(i == 3, false)).any()),
            LIMITS[i % 2][i / 2 % 2],
            if x > 0.0 { f32::INFINITY } else { f32::NAN },
            huge.exp(),
            x.min(f32::INFINITY),
        ]
    }

    #[shader(compute(25))]
    fn run(#[builtin(local_invocation_index)] i: u32, #[storage] values: &[f32], #[storage] out: &mut [[f32; 12]]) {
        out[i as usize] = probe(values[i as usize % 5], values[i as usize / 5], i as usize);
    }

    let values = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.25, 2.0];
    on_both_routes(run::stage(), |gpu, pipeline| {
        let out = Buffer::storage(&gpu.device, &[[0.0_f32; 12]; 25][..]);
        dispatch(gpu, pipeline, &[("values", &Buffer::storage(&gpu.device, &values)), ("out", &out)], [25, 1, 1]);
        for (i, got) in out.read_vec(&gpu.device, &gpu.queue).unwrap().iter().enumerate() {
            assert_eq!(format!("{got:?}"), format!("{:?}", probe(values[i % 5], values[i / 5], i)), "at {i}");
        }
    });
}

#[test]
fn options_a_resolver_and_finished_output_all_reach_the_pipeline() {
    #[shader(compute(1))]
    fn scale(#[spec_constant(default = 2)] factor: u32, #[uniform] offset: &u32, #[storage] out: &mut u32) {
        *out = *out * factor + if factor == 2 { *offset } else { 0 };
    }

    struct StorageApart;

    impl shades_core::Resolver for StorageApart {
        fn resolve_set(&mut self, resource: &shades_core::ResourceRequest) -> Option<u32> {
            (resource.name == "out").then_some(3)
        }
    }

    let (program, gpu @ Wgpu { device, queue }) = (ComputeProgram::new(scale::stage()), Wgpu::plain());
    let tripled = Options::default().specialize("factor", 3_u32);
    let (mut files, folder) = (Files::default(), tempfile::tempdir().unwrap());
    files.add("scale", program.spirv(Options::new(Spirv::Vulkan1_3).for_wgpu().debug_info()).unwrap());
    files.write(&folder).unwrap();
    let file = std::fs::read(folder.path().join("scale.shades")).unwrap();
    let finished: ComputeOutput<Vec<u32>> = Embedded::new("scale", file.leak()).load();
    let shaders = [program.wgpu(), program.wgpu_with(tripled, Some(&mut StorageApart)), finished.wgpu()];
    for (shader, (set, expected)) in shaders.into_iter().zip([(0, 21), (3, 30), (0, 21)]) {
        let (pipeline, out) = (shader.unwrap().pipeline(device).unwrap(), Buffer::storage(device, &10_u32));
        dispatch(gpu, &pipeline, &[("offset", &Buffer::uniform(device, &1_u32)), ("out", &out)], [1; 3]);
        assert_eq!(
            (pipeline.reflection().resource("out").unwrap().set, out.read(device, queue).unwrap()),
            (set, expected)
        );
    }
}
