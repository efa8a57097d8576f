//! Workgroup memory and barriers, against what one CPU computes for the whole workgroup.

use super::images::zeroed;
use super::words;
use crate::host::Host;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use shades_core::prelude::*;

fn numbers(len: u32) -> Vec<u32> {
    (0..len).map(|index| (index + 1).wrapping_mul(0x9e37_79b9) >> 20).collect()
}

#[test]
fn a_tree_reduction_over_the_end_of_its_input() {
    #[shader]
    fn reduce<const N: usize>(tile: &mut [u32; N], local: usize) -> u32 {
        let mut stride = N / 2;
        while stride > 0 {
            workgroup_barrier();
            if local < stride {
                tile[local] += tile[local + stride];
            }
            stride /= 2;
        }
        workgroup_barrier();
        tile[0]
    }

    #[shader(compute(32))]
    fn sum(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] input: &[u32],
        #[storage] sums: &mut [u32],
        #[workgroup] tile: &mut [u32; 32],
    ) {
        let (index, local) = (id.x as usize, id.x as usize % 32);
        if index < input.len() {
            tile[local] = input[index];
        }
        // The write is guarded, and the barriers must stay outside its guard.
        sums[index] = reduce(tile, local);
    }

    let input = numbers(70);
    let expected: Vec<u32> = input.chunks(32).flat_map(|chunk| vec![chunk.iter().sum(); chunk.len()]).collect();
    let host = Host::default().buffer("input", &input[..]).buffer("sums", &[0_u32; 70][..]);
    for (target, buffers) in host.dispatch(sum::stage(), [4, 1, 1]) {
        assert_eq!(words(&buffers["sums"]), expected, "{target}");
    }
}

#[test]
fn each_workgroup_starts_with_zeros() {
    shades! {
        struct Scratch {
            flag: bool,
            rows: [[Vec3; 3]; 7],
            bins: [(AtomicU32, Option<u32>); 5],
            few: [Mat2; 6],
        }

        fn total(scratch: &Scratch) -> u32 {
            let floats = scratch.rows.iter().map(|row| (row[0] + row[1] + row[2]).element_sum()).sum::<f32>()
                + scratch.few.iter().map(|matrix| matrix.y_axis.y).sum::<f32>();
            let bins = scratch.bins.iter().map(|bin| bin.0.load(Relaxed) + bin.1.unwrap_or(0)).sum::<u32>();
            floats as u32 + bins + u32::from(scratch.flag)
        }
    }

    #[shader(compute(3, 2))]
    fn soil(
        #[builtin(workgroup_id)] group: UVec3,
        #[builtin(local_invocation_id)] local: UVec3,
        #[workgroup] scratch: &mut Scratch,
        #[storage] seen: &mut [UVec2],
    ) {
        if local == UVec3::ZERO {
            let before = total(scratch);
            (scratch.flag, scratch.rows, scratch.few) = (true, [[Vec3::ONE; 3]; 7], [Mat2::IDENTITY; 6]);
            for bin in &mut scratch.bins {
                bin.0.store(2, Relaxed);
                bin.1 = Some(3);
            }
            seen[group.x as usize] = uvec2(before, total(scratch));
        }
    }

    let mut zeros = Scratch { flag: false, rows: Default::default(), bins: Default::default(), few: [Mat2::ZERO; 6] };
    let mut one = [UVec2::MAX];
    soil(UVec3::ZERO, UVec3::ZERO, &mut zeros, &mut one);
    for (target, buffers) in Host::default().buffer("seen", &[UVec2::MAX; 64][..]).dispatch(soil::stage(), [64, 1, 1]) {
        assert_eq!(words(&buffers["seen"]), one[0].to_array().repeat(64), "{target}");
    }
}

#[test]
fn a_histogram_is_gathered_in_the_workgroup_first() {
    #[shader(compute(16))]
    fn histogram(
        #[builtin(global_invocation_id)] id: UVec3,
        #[builtin(local_invocation_index)] local: u32,
        #[storage] input: &[u32],
        #[storage] totals: &[AtomicU32; 5],
        #[workgroup] bins: &mut [AtomicU32; 5],
    ) {
        // A value of 5 or 6 has no bin, and an invocation from 5 on has none to hand on.
        if let Some(value) = input.get(id.x as usize) {
            bins[*value as usize % 7].fetch_add(1, Relaxed);
        }
        workgroup_barrier();
        totals[local as usize].fetch_add(bins[local as usize].load(Relaxed), Relaxed);
    }

    let input = numbers(100);
    let expected: Vec<_> = (0..5).map(|bin| input.iter().filter(|&value| value % 7 == bin).count() as u32).collect();
    let host = Host::default().buffer("input", &input[..]).buffer("totals", &[0_u32; 5]);
    for (target, buffers) in host.dispatch(histogram::stage(), [8, 1, 1]) {
        assert_eq!(words(&buffers["totals"]), expected, "{target}");
    }
}

#[test]
fn a_scalar_is_shared_through_a_reference() {
    #[shader]
    fn broadcast(slot: &mut u32, is_source: bool, value: u32) -> u32 {
        let earlier = *slot;
        workgroup_barrier();
        if is_source {
            *slot = value;
        }
        workgroup_barrier();
        *slot + earlier * 1000
    }

    #[shader(compute(24))]
    fn relay(#[builtin(local_invocation_index)] local: u32, #[workgroup] slot: &mut u32, #[storage] seen: &mut [u32]) {
        // What was read from workgroup memory is the same for all, so it can decide how many barriers there are.
        for round in 0..broadcast(slot, local == 20, local / 10) {
            seen[local as usize] += broadcast(slot, local == round * 9 + 3, local);
        }
    }

    for (target, buffers) in Host::default().buffer("seen", &[0_u32; 24][..]).dispatch(relay::stage(), [1; 3]) {
        assert_eq!(words(&buffers["seen"]), [2003 + 3012; 24], "{target}");
    }
}

#[test]
fn a_storage_barrier_shows_writes_to_buffers_and_images() {
    #[shader(compute(32))]
    fn mirror(
        #[builtin(local_invocation_index)] local: u32,
        #[storage] values: &mut [u32],
        row: &mut Image2D<R32Uint>,
    ) {
        let own = values[local as usize];
        row.store(uvec2(local, 0), own * 3);
        values[local as usize] = own + 1;
        storage_barrier();
        let opposite = values[31 - local as usize] + row.load(uvec2(31 - local, 0));
        storage_barrier();
        values[local as usize] = opposite;
    }

    let input = numbers(32);
    let expected: Vec<_> = input.iter().rev().map(|value| value * 4 + 1).collect();
    let host = Host::default().buffer("values", &input[..]).texels("row", zeroed::<R32Uint>(uvec3(32, 1, 1)));
    for (target, buffers) in host.dispatch(mirror::stage(), [1; 3]) {
        assert_eq!(words(&buffers["values"]), expected, "{target}");
    }
    // A software driver has no caches that would show these to be missing.
    assert_eq!(mirror::stage().glsl(Glsl::Es310).unwrap().code.matches("coherent").count(), 2);
    let spirv = shades_core::disassemble(&mirror::stage().spirv(Spirv::Vulkan1_1).unwrap().code).unwrap();
    assert_eq!(spirv.matches("Coherent").count(), 2);
}
