//! What lets the invocations of a workgroup work together. To the CPU, a workgroup is one invocation.

use crate::graph::{Scalar, Type};
use crate::witness::{Value, describe, from_bytes};
use core::sync::atomic::{AtomicI32, AtomicU32, Ordering};

#[doc(hidden)]
pub use crate::library::twins::{storage_barrier, workgroup_barrier};

/// Waits for the whole workgroup, and shows it all earlier writes to workgroup memory. On the CPU it does nothing.
///
/// It is for compute stages, and every invocation of a workgroup must reach it if one does.
pub fn workgroup_barrier() {}

/// As [`workgroup_barrier()`], but it also shows the workgroup all its earlier writes to buffers and images.
pub fn storage_barrier() {}

macro_rules! atomics {
    ($($atomic:ident: $scalar:ident $integer:ident;)*) => {$(
        describe!($atomic as Self = &Type::Atomic(Scalar::$scalar), |atomic, to| Value::write_parts(&atomic.load(Ordering::Relaxed), to));
        from_bytes!($atomic, |from| $atomic::new(from.word() as $integer));
    )*};
}
atomics!(AtomicU32: U32 u32; AtomicI32: I32 i32;);
