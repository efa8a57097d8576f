//! Atomics, barriers and subgroup operations.

use shades_macros::library;

#[library(AtomicU32, AtomicI32)]
pub mod atomic {
    use crate::library::gpu;
    use core::sync::atomic::{AtomicI32, AtomicU32};

    pub fn load(&self, order: _) -> _ {
        gpu::atomic_load(self, order)
    }

    pub fn store(&self, value: _, order: _) -> _ {
        gpu::atomic_store(self, value, order)
    }

    pub fn swap(&self, value: _, order: _) -> _ {
        gpu::atomic_swap(self, value, order)
    }

    pub fn fetch_add(&self, value: _, order: _) -> _ {
        gpu::atomic_add(self, value, order)
    }

    pub fn fetch_and(&self, value: _, order: _) -> _ {
        gpu::atomic_and(self, value, order)
    }

    pub fn fetch_or(&self, value: _, order: _) -> _ {
        gpu::atomic_or(self, value, order)
    }

    pub fn fetch_xor(&self, value: _, order: _) -> _ {
        gpu::atomic_xor(self, value, order)
    }

    pub fn fetch_min(&self, value: _, order: _) -> _ {
        gpu::atomic_min(self, value, order)
    }

    pub fn fetch_max(&self, value: _, order: _) -> _ {
        gpu::atomic_max(self, value, order)
    }

    pub fn fetch_sub(&self, value: Output, order: _) -> Output {
        gpu::atomic_add(self, 0 - value, order)
    }

    #[inline]
    pub fn compare_exchange(&self, current: _, new: _, success: _, failure: _) -> Output {
        let found = gpu::atomic_compare_exchange(self, current, new, success, failure);
        gpu::reshape(found != current, found, found)
    }

    pub fn compare_exchange_weak(&self, current: _, new: _, success: _, failure: _) -> Output {
        compare_exchange(self, current, new, success, failure)
    }

    pub fn try_update(&self, set_order: _, fetch_order: _, change: _) -> Output {
        let mut old = gpu::atomic_load(self, fetch_order);
        let mut is_set = false;
        while !is_set && let Some(new) = change(old) {
            let found = gpu::atomic_compare_exchange(self, old, new, set_order, fetch_order);
            is_set = found == old;
            old = found;
        }
        gpu::reshape(!is_set, old, old)
    }

    pub fn fetch_update(&self, set_order: _, fetch_order: _, change: _) -> Output {
        try_update(self, set_order, fetch_order, change)
    }

    pub fn update(&self, set_order: _, fetch_order: _, change: _) -> _ {
        let mut old = gpu::atomic_load(self, fetch_order);
        loop {
            let found = gpu::atomic_compare_exchange(self, old, change(old), set_order, fetch_order);
            if found == old {
                break found;
            }
            old = found;
        }
    }
}

#[library]
pub mod barrier {
    use crate::library::gpu;

    #[stands_for(crate::gpu::workgroup_barrier)]
    pub fn workgroup_barrier() {
        gpu::workgroup_barrier()
    }

    #[stands_for(crate::gpu::storage_barrier)]
    pub fn storage_barrier() {
        gpu::storage_barrier()
    }
}

#[library]
pub mod subgroup {
    use crate::library::gpu;

    #[stands_for(crate::gpu::subgroup_elect)]
    pub fn subgroup_elect() -> bool {
        gpu::subgroup_elect()
    }

    #[stands_for(crate::gpu::subgroup_all)]
    pub fn subgroup_all(condition: bool) -> _ {
        gpu::subgroup_all(condition)
    }

    #[stands_for(crate::gpu::subgroup_any)]
    pub fn subgroup_any(condition: bool) -> _ {
        gpu::subgroup_any(condition)
    }

    #[stands_for(crate::gpu::subgroup_ballot)]
    pub fn subgroup_ballot(condition: bool) -> _ {
        gpu::subgroup_ballot(condition)
    }

    #[stands_for(crate::gpu::subgroup_add::<u32>)]
    pub fn subgroup_add(value: Output) -> Output {
        gpu::subgroup_add(value)
    }

    #[stands_for(crate::gpu::subgroup_inclusive_add::<u32>)]
    pub fn subgroup_inclusive_add(value: Output) -> Output {
        gpu::subgroup_inclusive_add(value)
    }

    #[stands_for(crate::gpu::subgroup_exclusive_add::<u32>)]
    pub fn subgroup_exclusive_add(value: Output) -> Output {
        gpu::subgroup_exclusive_add(value)
    }

    #[stands_for(crate::gpu::subgroup_mul::<u32>)]
    pub fn subgroup_mul(value: Output) -> Output {
        gpu::subgroup_mul(value)
    }

    #[stands_for(crate::gpu::subgroup_inclusive_mul::<u32>)]
    pub fn subgroup_inclusive_mul(value: Output) -> Output {
        gpu::subgroup_inclusive_mul(value)
    }

    #[stands_for(crate::gpu::subgroup_exclusive_mul::<u32>)]
    pub fn subgroup_exclusive_mul(value: Output) -> Output {
        gpu::subgroup_exclusive_mul(value)
    }

    #[stands_for(crate::gpu::subgroup_min::<u32>)]
    pub fn subgroup_min(value: Output) -> Output {
        gpu::subgroup_min(value)
    }

    #[stands_for(crate::gpu::subgroup_max::<u32>)]
    pub fn subgroup_max(value: Output) -> Output {
        gpu::subgroup_max(value)
    }

    #[stands_for(crate::gpu::subgroup_and::<u32>)]
    pub fn subgroup_and(value: Output) -> Output {
        gpu::subgroup_and(value)
    }

    #[stands_for(crate::gpu::subgroup_or::<u32>)]
    pub fn subgroup_or(value: Output) -> Output {
        gpu::subgroup_or(value)
    }

    #[stands_for(crate::gpu::subgroup_xor::<u32>)]
    pub fn subgroup_xor(value: Output) -> Output {
        gpu::subgroup_xor(value)
    }

    #[stands_for(crate::gpu::subgroup_broadcast_first::<u32>)]
    pub fn subgroup_broadcast_first(value: Output) -> Output {
        gpu::subgroup_broadcast_first(value)
    }

    #[stands_for(crate::gpu::subgroup_shuffle::<u32>)]
    pub fn subgroup_shuffle(value: Output, id: u32) -> Output {
        gpu::subgroup_shuffle(value, id)
    }

    #[stands_for(crate::gpu::subgroup_shuffle_xor::<u32>)]
    pub fn subgroup_shuffle_xor(value: Output, mask: u32) -> Output {
        gpu::subgroup_shuffle_xor(value, mask)
    }

    #[stands_for(crate::gpu::subgroup_shuffle_up::<u32>)]
    pub fn subgroup_shuffle_up(value: Output, delta: u32) -> Output {
        gpu::subgroup_shuffle_up(value, delta)
    }

    #[stands_for(crate::gpu::subgroup_shuffle_down::<u32>)]
    pub fn subgroup_shuffle_down(value: Output, delta: u32) -> Output {
        gpu::subgroup_shuffle_down(value, delta)
    }
}
