//! A `&mut` that is chosen at run time leads into buffers and workgroup memory.

use crate::host::{Host, bytes};
use core::mem::swap;
use shades_core::prelude::*;

#[test]
fn two_buffers_take_turns() {
    #[shader]
    fn blur(from: &[u32], to: &mut [u32]) {
        for (index, blurred) in to.iter_mut().enumerate() {
            *blurred = from[index % from.len()] * 2 + from[(index + 1) % from.len()];
        }
    }

    #[shader(compute(1))]
    fn passes(#[uniform] count: &u32, #[storage] front: &mut [u32], #[storage] back: &mut [u32]) {
        let (mut from, mut to) = (front, back);
        for _ in 0..*count {
            blur(from, to);
            swap(&mut from, &mut to);
        }
        from[0] = from.len() as u32;
        to[1..].reverse();
    }

    for count in 0..4 {
        let (mut front, mut back) = ([1, 2, 3, 4], [10, 20, 30]);
        let host = Host::default().buffer("count", &count).buffer("front", &front).buffer("back", &back);
        passes(&count, &mut front, &mut back);
        for (target, buffers) in host.dispatch(passes::stage(), [1, 1, 1]) {
            assert_eq!((&buffers["front"], &buffers["back"]), (&bytes(&front), &bytes(&back)), "{target:?}");
        }
    }
}

#[test]
fn a_reference_leads_into_a_buffer_or_a_variable() {
    shades! {
        #[derive(Clone, Copy, Default)]
        struct Bin {
            total: u32,
            is_used: bool,
            recent: [u32; 3],
        }

        impl Bin {
            fn add(&mut self, value: u32) -> u32 {
                self.recent.rotate_right(1);
                (self.recent[0], self.is_used) = (value, true);
                self.total += value;
                self.total
            }
        }

        fn redirect<T>(reference: &mut T, other: T) {
            *reference = other;
        }
    }

    #[shader(compute(1))]
    fn sort_out(#[storage] values: &mut [u32], #[storage] bins: &mut [Bin], #[storage] spare: &mut (Bin, u32)) {
        let mut odd = Bin::default();
        for value in values.iter_mut() {
            let mut bin = bins.get_mut(*value as usize / 4).unwrap_or(&mut spare.0);
            if *value % 2 == 1 {
                redirect(&mut bin, &mut odd);
            }
            *value = bin.add(*value) + bin.recent.iter().sum::<u32>();
        }
        let mut few = [7, 8];
        let part = match odd.total % 3 {
            0 => &mut few,
            1 => &mut values[2..],
            _ => &mut bins[1].recent,
        };
        part[1] += part.len() as u32;
        spare.1 = odd.total * 100 + few[1];
    }

    for last in [1, 3, 5] {
        let (mut values, mut bins, mut spare) = ([2, 7, 4, 30, 6, last], [Bin::default(); 2], (Bin::default(), 0));
        let host = Host::default().buffer("values", &values).buffer("bins", &bins).buffer("spare", &spare);
        sort_out(&mut values, &mut bins, &mut spare);
        for (target, buffers) in host.dispatch(sort_out::stage(), [1, 1, 1]) {
            assert_eq!(buffers["values"], bytes(&values), "{target:?}");
            assert_eq!((&buffers["bins"], &buffers["spare"]), (&bytes(&bins), &bytes(&spare)), "{target:?}");
        }
    }
}

#[test]
fn only_the_chosen_place_is_written_and_only_in_bounds() {
    #[shader(compute(4))]
    fn scatter(#[builtin(local_invocation_index)] own: u32, #[storage] low: &mut [u32], #[storage] high: &mut [u32]) {
        let half = if own < 2 { &mut low[..2] } else { &mut high[1..3] };
        half[own as usize % 2] += own + 1;
        half[own as usize + 2] = 99;
        let stray = if own < 2 { &mut low[own as usize + 3] } else { &mut high[own as usize + 2] };
        *stray += 99;
    }

    let host = Host::default().buffer("low", &[10; 3]).buffer("high", &[20; 4]);
    for (target, buffers) in host.dispatch(scatter::stage(), [1, 1, 1]) {
        assert_eq!(
            (&buffers["low"], &buffers["high"]),
            (&bytes(&[11, 12, 10]), &bytes(&[20, 23, 24, 20])),
            "{target:?}"
        );
    }
}

#[test]
fn a_prefix_sum_swaps_two_arrays_of_workgroup_memory() {
    #[shader(compute(8))]
    fn scan(
        #[builtin(local_invocation_index)] own: u32,
        #[storage] values: &mut [u32],
        #[workgroup] front: &mut [u32; 8],
        #[workgroup] back: &mut [u32; 8],
    ) {
        let (own, mut from, mut to) = (own as usize, front, back);
        from[own] = values[own];
        for stride in [1, 2, 4] {
            workgroup_barrier();
            to[own] = from[own] + if own >= stride { from[own - stride] } else { 0 };
            swap(&mut from, &mut to);
        }
        values[own] = from[own];
    }

    for (target, buffers) in
        Host::default().buffer("values", &[3, 1, 4, 1, 5, 9, 2, 6]).dispatch(scan::stage(), [1, 1, 1])
    {
        assert_eq!(buffers["values"], bytes(&[3, 4, 8, 9, 14, 23, 25, 31]), "{target:?}");
    }
}
