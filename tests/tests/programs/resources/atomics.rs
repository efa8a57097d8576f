//! Atomics in buffers. The CPU runs the invocations one after another, or on threads.

use super::words;
use crate::host::{Host, bytes};
use crate::screen::{Pixel, cover, one_triangle, pixels};
use core::sync::atomic::Ordering::{self, Relaxed};
use core::sync::atomic::{AtomicI32, AtomicU32};
use shades_core::prelude::*;
use shades_core::{Feature, Packing, from_bytes};

#[shader]
fn scrambled(id: u32) -> u32 {
    (id + 1).wrapping_mul(0x9e37_79b9)
}

fn counters<const N: usize>(values: [u32; N]) -> [AtomicU32; N] {
    values.map(AtomicU32::new)
}

#[test]
fn every_operation_combines_all_invocations() {
    shades! {
        #[derive(Default)]
        struct Totals {
            step: u32,
            unsigned: [AtomicU32; 7],
            signed: (AtomicI32, AtomicI32, AtomicI32),
            float_bits: AtomicU32,
        }

        impl Totals {
            fn add_float(&self, value: f32) {
                let sum = |bits: u32| (f32::from_bits(bits) + value).to_bits();
                self.float_bits.update(Relaxed, Relaxed, sum);
            }
        }

        fn bump(counter: &AtomicU32, by: u32) -> u32 {
            counter.fetch_add(by, Ordering::Relaxed)
        }
    }

    #[shader(compute(16))]
    fn combine(#[builtin(global_invocation_id)] id: UVec3, #[storage] totals: &Totals) {
        let (value, [sum, difference, least, greatest, all, any, odd]) = (scrambled(id.x), &totals.unsigned);
        bump(sum, totals.step);
        difference.fetch_sub(3, Relaxed);
        least.fetch_min(value, Relaxed);
        greatest.fetch_max(value, Relaxed);
        all.fetch_and(value | 0x8001_0100, Relaxed);
        any.fetch_or(1 << (id.x % 20), Relaxed);
        AtomicU32::fetch_xor(odd, value, Relaxed);
        totals.signed.0.fetch_min(value as i32, Relaxed);
        totals.signed.1.fetch_max(value as i32, Relaxed);
        totals.signed.2.fetch_sub(id.x as i32 - 7, Relaxed);
        totals.add_float(id.x as f32 * 0.25);
    }

    let totals = Totals { step: 5, unsigned: counters([0, 0, u32::MAX, 0, u32::MAX, 0, 0]), ..Default::default() };
    let host = Host::default().buffer("totals", &totals);
    std::thread::scope(|scope| {
        for group in 0..4 {
            let totals = &totals;
            scope.spawn(move || (0..16).for_each(|id| combine(uvec3(16 * group + id, 0, 0), totals)));
        }
    });
    for (target, buffers) in host.dispatch(combine::stage(), [4, 1, 1]) {
        assert_eq!(buffers["totals"], bytes(&totals), "{target}");
        assert_eq!(from_bytes::<Totals>(&buffers["totals"], Packing::Std430).unwrap().unsigned[0].load(Relaxed), 320);
    }
}

#[test]
fn results_come_in_the_order_of_the_source() {
    #[shader]
    fn claim(owner: &AtomicU32, me: u32) -> Result<u32, u32> {
        let before = owner.compare_exchange(0, me, Relaxed, Relaxed)?;
        if me == 9 { Err(77) } else { Ok(before + 100) }
    }

    #[shader(compute(1))]
    fn sequence(#[storage] cell: &AtomicU32, #[storage] signed: &mut AtomicI32, #[storage] seen: &mut [u32; 14]) {
        let early = cell.load(Relaxed);
        seen[0] = cell.fetch_add(1, Relaxed) * 100 + cell.swap(7, Relaxed) * 10 + cell.load(Relaxed);
        seen[1] = early;
        seen[2] = u32::from(early > 50 && cell.fetch_add(1, Relaxed) > 0) + cell.load(Relaxed);
        seen[3] = claim(cell, 5).unwrap_or_else(|found| found + 1000);
        cell.store(0, Relaxed);
        seen[4] = claim(cell, 5).unwrap();
        seen[5] = match cell.compare_exchange(5, 0xffff_fff0, Relaxed, Relaxed) {
            Ok(old) => old + 1,
            Err(_) => 999,
        };
        seen[6] = cell.fetch_update(Relaxed, Relaxed, |old| old.checked_add(100)).err().unwrap_or(1);
        seen[7] = cell.try_update(Relaxed, Relaxed, |old| Some(old >> 28)).ok().map_or(1, |old| old - 1);
        while cell.fetch_sub(4, Relaxed) > 6 {
            seen[8] += 1;
        }
        seen[9] = cell.swap(0, Relaxed);
        seen[10] = claim(cell, 9).unwrap_or(3) + u32::from(claim(cell, 1).is_err());
        let mut old = signed.load(Relaxed);
        while let Err(found) = signed.compare_exchange_weak(old, old * -3, Relaxed, Relaxed) {
            old = found;
        }
        seen[11] = signed.fetch_max(-20, Relaxed) as u32;
        let _ = cell.fetch_or(0x100, Relaxed);
        seen[cell.fetch_add(3, Relaxed) as usize - 0x100 + 3] = cell.fetch_add(0, Relaxed);
    }

    let (cell, mut signed, mut seen) = (AtomicU32::new(3), AtomicI32::new(11), [0; 14]);
    let host = Host::default().buffer("cell", &cell).buffer("signed", &signed).buffer("seen", &seen);
    sequence(&cell, &mut signed, &mut seen);
    for (target, buffers) in host.dispatch(sequence::stage(), [1; 3]) {
        assert_eq!(words(&buffers["seen"]), seen, "{target}");
        assert_eq!([&buffers["cell"], &buffers["signed"]], [&bytes(&cell), &bytes(&signed)], "{target}");
    }
}

#[test]
fn each_invocation_gets_a_slot_of_its_own() {
    #[shader(compute(8))]
    fn compact(#[builtin(global_invocation_id)] id: UVec3, #[storage] len: &AtomicU32, #[storage] kept: &mut [u32]) {
        if id.x % 3 == 1 {
            kept[len.fetch_add(1, Relaxed) as usize] = id.x;
        }
    }

    let host = Host::default().buffer("len", &AtomicU32::new(0)).buffer("kept", &[0_u32; 11][..]);
    for (target, buffers) in host.dispatch(compact::stage(), [4, 1, 1]) {
        let mut kept = words(&buffers["kept"]);
        kept.sort_unstable();
        assert_eq!((words(&buffers["len"]), kept), (vec![11], (1..32).step_by(3).collect()), "{target}");
    }
}

#[test]
fn an_over_dispatched_stage_changes_no_other_atomic() {
    shades! {
        struct Cell {
            weight: u32,
            hits: [AtomicU32; 2],
        }

        /// The first guess is wrong, and out of bounds the loop must still end.
        fn double(counter: &AtomicU32) {
            let mut old = 7;
            while let Err(found) = counter.compare_exchange(old, old * 2, Relaxed, Relaxed) {
                old = found;
            }
        }
    }

    #[shader(compute(16))]
    fn count(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] plain: &[AtomicU32],
        #[storage] cells: &[Cell],
        #[storage] fixed: &[AtomicU32; 6],
    ) {
        let index = id.x as usize;
        plain[index].fetch_add(10, Relaxed);
        double(&plain[index]);
        let cell = &cells[index / 4];
        cell.hits[index % 4].store(cell.weight + id.x, Relaxed);
        fixed[1..4][index].swap(id.x + 50, Relaxed);
        if let Some(counter) = fixed.get(index + 5) {
            counter.fetch_add(1, Relaxed);
        }
        for counter in plain.iter().skip(index).take(1) {
            counter.fetch_add(1000, Relaxed);
        }
    }

    let cells = [100, 200].map(|weight| Cell { weight, hits: counters([0; 2]) });
    let host = Host::default().buffer("plain", &counters([1, 2, 3])[..]).buffer("cells", &cells[..]);
    for (target, buffers) in host.buffer("fixed", &counters([0; 6])).dispatch(count::stage(), [2, 1, 1]) {
        assert_eq!(words(&buffers["plain"]), [1022, 1024, 1026], "{target}");
        assert_eq!(words(&buffers["cells"]), [100, 100, 101, 200, 204, 205], "{target}");
        assert_eq!(words(&buffers["fixed"]), [0, 50, 51, 52, 0, 1], "{target}");
    }
}

#[test]
fn fragments_fill_a_histogram() {
    #[shader(fragment)]
    fn tally(pixel: Pixel, #[storage] bins: &[AtomicU32; 5]) -> Vec4 {
        bins[scrambled(pixel.position.x as u32 * pixel.position.y as u32) as usize % 5].fetch_add(1, Relaxed);
        Vec4::ONE
    }

    let bins = counters([0; 5]);
    let (host, program) = (Host::default().buffer("bins", &bins), RenderProgram::new(cover::stage(), tally::stage()));
    pixels().for_each(|pixel| _ = tally(pixel, &bins));
    for (target, frame) in host.draw_where(&[Feature::FragmentStores], program, |_| one_triangle()) {
        assert_eq!(frame.storage, [bytes(&bins)], "{target}");
    }
}

#[test]
#[expect(clippy::suspicious_map, clippy::double_ended_iterator_last, reason = "the effects are what is tested")]
fn effects_behind_shared_references_are_kept() {
    shades! {
        #[derive(Clone, Copy)]
        struct Tickets<'a>(&'a AtomicU32);

        impl Tickets<'_> {
            fn take(self) -> u32 {
                self.0.fetch_add(1, Relaxed)
            }
        }

        impl core::ops::Add<u32> for Tickets<'_> {
            type Output = u32;

            fn add(self, base: u32) -> u32 {
                self.take() * 100 + base
            }
        }

        fn twice(next: impl Fn() -> u32) -> UVec2 {
            uvec2(next(), next())
        }
    }

    #[shader(compute(1))]
    fn draw(#[storage] counter: &AtomicU32, #[storage] seen: &mut [u32; 12]) {
        let (tickets, limit) = (Tickets(counter), seen[11]);
        let next = || tickets.take();
        seen[0] = (0..limit).map(|_| next()).count() as u32 + next();
        seen[1] = (0..limit).map(|_| next()).last().unwrap_or(0);
        seen[2] = (0..limit).map(|_| next()).skip(2).step_by(2).sum();
        seen[3] = (0..limit).map(|index| index * next()).rev().nth(1).unwrap_or(0);
        seen[4] = twice(next).yx().dot(uvec2(100, 1)) + twice(next).y;
        seen[5] = [next(); 3].iter().sum::<u32>() + (next(), next()).1;
        seen[6] = Some(next()).filter(|_| limit > 99).unwrap_or(next()) + (limit > 99).then(next).unwrap_or_else(next);
        seen[7] = tickets + (tickets + next());
        seen[8] = UVec2::select(BVec2::TRUE, UVec2::splat(next()), UVec2::splat(next())).element_sum();
        seen[9] = next().max(next()) / next() + next() % next();
        seen[10] = match next() {
            0 => 0,
            _ if next() == 0 => 1,
            first => first + next(),
        };
    }

    let (counter, mut seen) = (AtomicU32::new(1), [5; 12]);
    let host = Host::default().buffer("counter", &counter).buffer("seen", &seen);
    draw(&counter, &mut seen);
    for (target, buffers) in host.dispatch(draw::stage(), [1; 3]) {
        assert_eq!((words(&buffers["seen"]), &buffers["counter"]), (seen.to_vec(), &bytes(&counter)), "{target}");
    }
}
