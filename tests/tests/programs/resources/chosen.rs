//! Buffers, textures, samplers and atomics that are chosen at run time, and effects in closures that are passed over.

use super::pairs::{SMOOTH, TILED, host, image};
use crate::host::{Host, bytes};
use crate::screen::{Pixel, assert_shades};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use shades_core::prelude::*;

#[test]
fn a_shared_slice_leads_into_any_buffer_or_array() {
    shades! {
        struct View<'a> {
            values: &'a [u32],
            scale: u32,
        }

        fn longer<'a>(first: &'a [u32], second: &'a [u32]) -> &'a [u32] {
            if first.len() > second.len() { first } else { second }
        }
    }

    #[shader(compute(1))]
    fn gather(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] first: &[u32],
        #[storage] second: &[u32],
        #[uniform] tables: &[[u32; 3]; 2],
        #[storage] results: &mut [[u32; 5]],
    ) {
        let (own, local) = (id.x as usize, [id.x, 50]);
        let chosen = match own {
            0 => longer(&first[2..], second),
            1 | 2 => &tables[own - 1],
            3 => &local,
            _ => first,
        };
        let (mut view, mut previous, mut total) = (View { values: first, scale: 1 }, None::<&[u32]>, 0);
        for turn in 0..id.x {
            total = total * 3 + view.values[1] * view.scale + previous.map_or(0, |values| values[0]);
            previous = Some(view.values);
            view = View { values: if turn % 2 == 0 { second } else { chosen }, scale: turn + 2 };
        }
        let items = if own % 2 == 0 { first.iter() } else { second.iter() };
        let row = if own < 2 { &tables[0] } else { &tables[1] };
        results[own] = [
            chosen.iter().sum(),
            chosen[1],
            total,
            items.zip(row).map(|(a, b)| a * b).sum(),
            [first, second][own % 2][2],
        ];
    }

    let (first, second, tables, mut results) = ([1, 2, 3, 4], [10, 20, 30], [[5, 6, 7], [8, 9, 11]], [[0; 5]; 5]);
    let host = Host::default().buffer("first", &first).buffer("second", &second);
    let host = host.buffer("tables", &tables).buffer("results", &results);
    (0..5).for_each(|x| gather(uvec3(x, 0, 0), &first, &second, &tables, &mut results));
    for (target, buffers) in host.dispatch(gather::stage(), [5, 1, 1]) {
        assert_eq!(buffers["results"], bytes(&results), "{target:?}");
    }
}

#[test]
fn neighbouring_fragments_choose_different_textures_and_samplers() {
    #[shader(fragment)]
    fn patchwork(pixel: Pixel, first: &Texture2D, second: &Texture2D, smooth: &Sampler, tiled: &Sampler) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        let (image, sampler) =
            (if at.x.is_multiple_of(2) { first } else { second }, [smooth, tiled][at.y as usize % 2]);
        let (mut front, mut back, mut total) = (first, second, 0.0);
        for _ in 0..at.x % 4 {
            total += front.load(UVec2::ONE).x;
            core::mem::swap(&mut front, &mut back);
        }
        let detail = (at.y > 3).then_some(image);
        let layers =
            [(first, 0.25), (second, 0.5)].into_iter().map(|(layer, weight)| layer.sample(smooth, pixel.uv).z * weight);
        vec4(
            image.sample(sampler, pixel.uv * 1.5 - 0.26).z,
            total,
            detail.map_or(0.0, |detail| detail.load(at % detail.size()).y),
            layers.sum(),
        )
    }

    assert_shades(&host(), patchwork::stage(), |pixel| patchwork(pixel, &image(0), &image(3), &SMOOTH, &TILED));
}

#[test]
fn an_atomic_is_chosen_and_counts_the_items_that_are_passed_over() {
    #[shader(compute(1))]
    fn count(#[builtin(global_invocation_id)] id: UVec3, #[storage] even: &[AtomicU32], #[storage] odd: &[AtomicU32]) {
        let bins = if id.x.is_multiple_of(2) { even } else { odd };
        let bin = if id.x < 4 { &bins[id.x as usize / 2] } else { &even[0] };
        bin.fetch_add(id.x + 1, Relaxed);
        let noted = |n: u32| odd[2].fetch_add(n, Relaxed);
        (0..id.x).map(noted).skip(2).for_each(drop);
        (0..4).map(noted).step_by(3).rev().skip(7).for_each(drop);
        (0..3).map(noted).nth(id.x as usize);
    }

    let counters = [(); 2].map(|()| [0; 3].map(AtomicU32::new));
    (0..6).for_each(|x| count(uvec3(x, 0, 0), &counters[0], &counters[1]));
    let expected = counters.map(|bins| bytes(&bins.map(AtomicU32::into_inner)));
    let host = Host::default().buffer("even", &[0_u32; 3]).buffer("odd", &[0_u32; 3]);
    for (target, buffers) in host.dispatch(count::stage(), [6, 1, 1]) {
        assert_eq!([&buffers["even"], &buffers["odd"]], expected.each_ref(), "{target:?}");
    }
}

#[test]
fn an_item_that_is_passed_over_can_still_discard() {
    #[shader]
    fn unless_zero(n: u32) -> u32 {
        if n == 0 {
            discard();
        }
        n
    }

    #[shader(fragment)]
    #[allow(clippy::double_ended_iterator_last, reason = "`last` runs the closure on every item")]
    fn holes(pixel: Pixel) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        let items = (0..6).map(|n| n ^ at.x).map(unless_zero);
        let result = match at.y {
            0 => items.skip(3).sum(),
            1 => items.step_by(4).sum(),
            2 => items.enumerate().nth(4).map_or(0, |(_, n)| n),
            3 => items.last().unwrap_or(0),
            4 => items.skip(9).count() as u32,
            5 => items.zip(0..2).rev().map(|(n, m)| n + m).sum(),
            6 => items.take(2).rev().sum(),
            _ => items.rev().skip(2).len() as u32,
        };
        Vec4::splat(result as f32 + 1.0)
    }

    assert_shades(&Host::default(), holes::stage(), holes);
}
