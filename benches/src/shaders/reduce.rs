//! Each workgroup sums its part of a buffer, by halving in workgroup memory.

use shades_core::prelude::*;

pub const SIZE: usize = 256;

#[shader(compute(SIZE as u32))]
pub fn sum(
    #[builtin(global_invocation_id)] id: UVec3,
    #[builtin(local_invocation_index)] local: u32,
    #[builtin(workgroup_id)] group: UVec3,
    #[storage] values: &[f32],
    #[storage] sums: &mut [f32],
    #[workgroup] partial: &mut [f32; SIZE],
) {
    let (i, local) = (id.x as usize, local as usize);
    partial[local] = if i < values.len() { values[i] } else { 0.0 };
    workgroup_barrier();
    let mut stride = SIZE / 2;
    while stride > 0 {
        if local < stride {
            partial[local] += partial[local + stride];
        }
        workgroup_barrier();
        stride /= 2;
    }
    if local == 0 {
        sums[group.x as usize] = partial[0];
    }
}
