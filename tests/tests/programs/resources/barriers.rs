//! Where a barrier may stand.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use shades_core::ErrorKind;
use shades_core::prelude::*;

shades! {
    fn halved(value: u32) -> u32 {
        let half = value / 2;
        half + value % 2
    }

    fn wait_if(condition: bool, _unrelated: u32) {
        if condition {
            workgroup_barrier();
        }
    }

    fn set(target: &mut u32, value: u32) {
        *target = value;
    }

    fn early(value: u32) -> u32 {
        if value > 3 {
            return 1;
        }
        2
    }
}

/// Makes a stage of each body, and tells whether it is refused. The closure's parameters name the stage's.
macro_rules! refused {
    (|$own:ident, $same:ident, $data:ident, $counter:ident| $($body:block)*) => {
        [$({
            #[shader(compute(8))]
            #[allow(unused_variables, unused_braces)]
            fn stage(
                #[builtin(local_invocation_index)] $own: u32,
                #[uniform] limit: &u32,
                #[builtin(workgroup_id)] group: UVec3,
                #[storage] $data: &mut [u32],
                #[workgroup] $counter: &mut AtomicU32,
            ) {
                let $same = group.x + *limit;
                $body
            }
            let error = stage::stage().spirv(Spirv::Vulkan1_1).err();
            (stringify!($body), error.inspect(|error| assert_eq!(error.kind, ErrorKind::DivergentBarrier)).is_some())
        }),*]
    };
}

#[test]
fn a_barrier_that_only_some_invocations_reach_is_refused() {
    let outcomes = refused! { |own, same, data, counter|
        { if own == 0 { workgroup_barrier() } }
        { if own >= same { return } storage_barrier() }
        { if own > 4 { unreachable!() } workgroup_barrier() }
        { match own { 0 | 1 => data[0] = 1, 2 => workgroup_barrier(), 3 => data[1] = 1, _ => {} } }
        { for _ in 0..own { workgroup_barrier() } }
        { for i in 0..same { workgroup_barrier(); if i == own { break } } }
        { for i in 0..same { if i == own { continue } workgroup_barrier() } }
        { 'outer: for _ in 0..same { for i in 0..same { if i == own { break 'outer } } workgroup_barrier() } }
        { for i in 0..same { if i == own { return } } workgroup_barrier() }
        { let (mut a, mut b) = (0, 0); while a < same { workgroup_barrier(); a += b; b = own } }
        { let mut n = 1; if own > 2 { n = 2 } wait_if(n == 1, 0) }
        { let mut all = [0; 4]; all[own as usize] = 1; wait_if(all[0] == 1, 0) }
        { let mut n = 0; set(&mut n, own); wait_if(n == 1, 0) }
        { let mut n = 0; if own == 1 { set(&mut n, 1) } wait_if(n == 1, 0) }
        { if own == 0 { wait_if(true, 0) } }
        { wait_if(halved(own) == 1, 0) }
        { wait_if(early(own) == 1, 0) }
        { wait_if(data[own as usize] == 1, 0) }
        { wait_if(counter.fetch_add(1, Relaxed) == 0, 0) }
        { wait_if(subgroup_add(same) == 8, 0) }
        { data[0] = u32::from(own > 1 && { workgroup_barrier(); true }) }
        { data.iter().filter(|&&value| value > own).for_each(|_| workgroup_barrier()) }
    };
    for (body, is_refused) in outcomes {
        assert!(is_refused, "{body}");
    }
}

#[test]
fn a_barrier_that_all_reach_together_is_allowed() {
    let outcomes = refused! { |own, same, data, counter|
        { if own == 0 { data[0] = 1 } workgroup_barrier() }
        { assert!(own < 4); workgroup_barrier() }
        { if same > 4 { return } workgroup_barrier() }
        { workgroup_barrier(); if own > 0 { return } data[0] = 1 }
        { for i in 0..same { if i == own { break } data[0] = i } workgroup_barrier() }
        { for _ in 0..data.len() { data[own as usize] += early(own); storage_barrier() } }
        { data[own as usize] = halved(own); wait_if(halved(same) == 1, own) }
        { wait_if(data[same as usize] == 1, 0) }
        { let mut n = 0; while n < same { workgroup_barrier(); n += 1 } n = own; data[0] = n }
        { let mut n = 0; set(&mut n, same); wait_if(n == 1, 0) }
        { let found = data.iter().any(|&value| value > own); workgroup_barrier(); data[0] = u32::from(found) }
        { counter.update(Relaxed, Relaxed, |old| old * own); workgroup_barrier() }
        { data[own as usize] = { workgroup_barrier(); same / own } }
    };
    for (body, is_refused) in outcomes {
        assert!(!is_refused, "{body}");
    }
}

#[test]
fn the_error_names_the_barrier() {
    const LINE: u32 = line!() + 8;
    #[shader(compute(8))]
    fn guarded(#[builtin(global_invocation_id)] id: UVec3, #[storage] data: &mut [u32]) {
        storage_barrier();
        if id.x as usize >= data.len() {
            return;
        }
        data[id.x as usize] = 1;
        storage_barrier();
    }

    let error = guarded::stage().glsl(Glsl::Es310).unwrap_err();
    assert_eq!((error.kind, error.file, error.line), (ErrorKind::DivergentBarrier, file!(), LINE));
}
