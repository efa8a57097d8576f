//! Subgroup operations. Mesa's OpenGL has none, so that GLSL is validated, and Vulkan's is run.

use super::words;
use crate::host::{Host, targets};
use crate::screen::{Pixel, assert_picture, cover, one_triangle};
use shades_core::prelude::*;
use shades_core::{ComputeStage, Feature, Target};
use shades_tests::{validate_compute_where, validate_render_where};

const INVOCATIONS: usize = 64;

fn vulkan_targets() -> impl Iterator<Item = Target> {
    targets(&[Feature::Subgroups]).filter(|target| target.is_vulkan())
}

/// What an invocation writes: its value, then where it ran, then its results.
type Row<const N: usize> = (u32, UVec4, [u32; N]);

#[shader]
fn value_of(local: u32) -> u32 {
    (local + 1).wrapping_mul(0x9e37_79b9) >> 8 | 0x8000_0001
}

/// Checks each invocation's results against `expected`, which is given its subgroup's values and its position in those.
fn check<const N: usize>(stage: ComputeStage, expected: impl Fn(&[u32], usize) -> [u32; N]) {
    let program = ComputeProgram::new(stage);
    validate_compute_where(&[Feature::Subgroups], program);
    let host = Host::default().buffer("rows", &[(0_u32, UVec4::ZERO, [0_u32; N]); INVOCATIONS]);
    for target in vulkan_targets() {
        let all = words(&host.dispatch_on(target, program, [1; 3])["rows"]);
        let mut rows: Vec<_> = all.chunks(all.len() / INVOCATIONS).collect();
        rows.sort_by_key(|row| (row[4], row[5]));
        let subgroups: Vec<_> = rows.chunk_by(|a, b| a[4] == b[4]).collect();
        for subgroup in &subgroups {
            let values: Vec<_> = subgroup.iter().map(|row| row[0]).collect();
            for (id, row) in subgroup.iter().enumerate() {
                assert_eq!(row[5..8], [id, values.len(), subgroups.len()].map(|it| it as u32), "{target}");
                assert_eq!(row[8..8 + N], expected(&values, id), "{target}, invocation {id}");
            }
        }
    }
}

/// A stage that writes a [`Row`] with these results, and its test.
macro_rules! subgroup_test {
    ($name:ident, $count:literal, |$value:ident, $id:ident| $results:expr, $expected:expr) => {
        #[test]
        fn $name() {
            #[shader(compute(INVOCATIONS))]
            fn stage(
                #[builtin(local_invocation_index)] local: u32,
                #[builtin(subgroup_id)] subgroup: u32,
                #[builtin(subgroup_invocation_id)] $id: u32,
                #[builtin(subgroup_size)] size: u32,
                #[builtin(num_subgroups)] total: u32,
                #[storage] rows: &mut [Row<$count>; INVOCATIONS],
            ) {
                let $value = value_of(local);
                rows[local as usize] = ($value, uvec4(subgroup, $id, size, total), $results);
            }

            let (expected, mut rows) = ($expected, [(0, UVec4::ZERO, [0; $count]); INVOCATIONS]);
            stage(0, 0, 0, 1, 1, &mut rows);
            assert_eq!(rows[0].2, expected(&[value_of(0)], 0), "the CPU is a subgroup of one");
            check(stage::stage(), expected);
        }
    };
}

fn sum(values: &[u32]) -> u32 {
    values.iter().fold(0, |total, &value| total.wrapping_add(value))
}

fn product(values: &[u32]) -> u32 {
    values.iter().fold(1, |total, &value| total.wrapping_mul(value))
}

subgroup_test!(
    sums_and_products,
    8,
    |value, id| [
        subgroup_add(value),
        subgroup_inclusive_add(value),
        subgroup_exclusive_add(value),
        subgroup_mul(value),
        subgroup_inclusive_mul(value),
        subgroup_exclusive_mul(value),
        subgroup_add(1),
        subgroup_inclusive_add(vec2(0.5, (value % 64) as f32)).y as u32,
    ],
    |all: &[u32], id: usize| {
        let [whole, with, before] = [all, &all[..=id], &all[..id]];
        let floats = with.iter().map(|value| value % 64).sum();
        [sum(whole), sum(with), sum(before), product(whole), product(with), product(before), all.len() as u32, floats]
    }
);

subgroup_test!(
    extremes_and_bits,
    7,
    |value, id| [
        subgroup_min(value << 9),
        subgroup_max((value << 9) as i32) as u32,
        subgroup_min(ivec2(0, (value << 9) as i32)).y as u32,
        subgroup_max((value % 64) as f32 - 64.0).to_bits(),
        subgroup_and(value),
        subgroup_or(value),
        subgroup_xor(uvec2(id, value)).y,
    ],
    |all: &[u32], _: usize| {
        let (each, shifted) = (|| all.iter().copied(), || all.iter().map(|value| value << 9));
        [
            shifted().min().unwrap(),
            shifted().max_by_key(|value| value.cast_signed()).unwrap(),
            shifted().min_by_key(|value| value.cast_signed()).unwrap(),
            (each().map(|value| value % 64).max().unwrap() as f32 - 64.0).to_bits(),
            each().fold(u32::MAX, |a, b| a & b),
            each().fold(0, |a, b| a | b),
            each().fold(0, |a, b| a ^ b),
        ]
    }
);

subgroup_test!(
    votes_and_shuffles,
    8,
    |value, id| {
        let count: u32 = subgroup_add(1);
        let (up, down, across) =
            (subgroup_shuffle_up(value, 1), subgroup_shuffle_down(value, 2), subgroup_shuffle_xor(value, 1));
        [
            u32::from(subgroup_elect()),
            u32::from(subgroup_all(value % 7 > 1)) + 2 * u32::from(subgroup_any(value % 7 == 3)),
            subgroup_ballot(value & 2 != 0).x,
            subgroup_broadcast_first(value),
            subgroup_shuffle(value, count - 1 - id),
            if id >= 1 { up } else { 0 },
            if id + 2 < count { down } else { 0 },
            if id ^ 1 < count { across } else { 0 },
        ]
    },
    |all: &[u32], id: usize| {
        let other = |id: usize| all.get(id).copied().unwrap_or(0);
        [
            u32::from(id == 0),
            u32::from(all.iter().all(|value| value % 7 > 1)) + 2 * u32::from(all.iter().any(|value| value % 7 == 3)),
            all.iter().take(32).rev().fold(0, |bits, value| bits << 1 | value >> 1 & 1),
            all[0],
            all[all.len() - 1 - id],
            other(id.wrapping_sub(1)),
            other(id + 2),
            other(id ^ 1),
        ]
    }
);

#[shader]
fn total_of(value: u32) -> u32 {
    let total = subgroup_add(value);
    total ^ 1
}

#[shader]
fn kept_if(condition: bool, value: u32) -> u32 {
    if condition { value } else { 0 }
}

subgroup_test!(
    an_operation_stays_where_it_is_written,
    3,
    |value, id| {
        let (is_even, among_all) = (id & 1 == 0, subgroup_add(value));
        [
            kept_if(is_even, total_of(value)),
            if is_even { total_of(value) } else { 0 },
            if is_even { among_all } else { 0 },
        ]
    },
    |all: &[u32], id: usize| {
        let even: Vec<_> = all.iter().copied().step_by(2).collect();
        if id & 1 == 0 { [sum(all) ^ 1, sum(&even) ^ 1, sum(all)] } else { [0; 3] }
    }
);

#[test]
fn fragments_have_subgroups_too() {
    #[shader(fragment)]
    fn voting(pixel: Pixel, #[builtin(subgroup_invocation_id)] id: u32, #[builtin(subgroup_size)] size: u32) -> Vec4 {
        let (inside, least) = (subgroup_all(pixel.uv.x > -9.0), subgroup_min(pixel.uv.x));
        vec4(f32::from(inside), f32::from(least <= pixel.uv.x), f32::from(id < size), subgroup_shuffle(pixel.uv.y, id))
    }

    let program = RenderProgram::new(cover::stage(), voting::stage());
    validate_render_where(&[Feature::Subgroups], program);
    for target in vulkan_targets() {
        let frame = Host::default().draw_on(target, program, |_| one_triangle());
        assert_picture(target, &frame.targets[0], |pixel| voting(pixel, 0, 1));
    }
}
