//! How emission grows with the size of a shader: `cargo run --release -p shades-scaling`.
//!
//! The hashes of the output are the same in every build, with or without `--release`.

mod shapes;
mod writer;

use shades_core::Error;
use shades_core::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const RUNS: usize = if cfg!(debug_assertions) { 1 } else { 15 };

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// This thread's own time, which leaves out other programs.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn clock() -> Duration {
    unsafe extern "C" {
        safe fn clock_gettime(clock: i32, time: &mut [u64; 2]) -> i32;
    }
    const CLOCK_THREAD_CPUTIME_ID: i32 = 3;
    let mut time = [0; 2];
    assert_eq!(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &mut time), 0);
    Duration::new(time[0], time[1] as u32)
}

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
fn clock() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// The least time of several runs, the most memory, and a hash of the output.
fn measure<Code: Hash>(emit: impl Fn() -> Result<Code, Error>) -> Result<String, Error> {
    let (mut least, mut hasher) = (Duration::MAX, DefaultHasher::new());
    let before = LIVE_BYTES.load(Relaxed);
    PEAK_BYTES.store(before, Relaxed);
    for _ in 0..RUNS {
        let start = clock();
        emit()?;
        least = least.min(clock() - start);
    }
    emit()?.hash(&mut hasher);
    Ok(format!(
        "{:>8} µs {:>7} KiB {:08x}",
        least.as_micros(),
        (PEAK_BYTES.load(Relaxed) - before) >> 10,
        hasher.finish() as u32
    ))
}

fn main() -> Result<(), Error> {
    println!("{:20} {:>6} | {:32} | SPIR-V", "shape", "lines", "GLSL");
    for ((name, shape), lines) in shapes::SHAPES.into_iter().flat_map(|shape| [(shape, 1_500), (shape, 15_000)]) {
        writer::forget_functions();
        let stage = shapes::stage(shape, lines);
        let glsl = measure(|| Ok(stage.glsl(Glsl::Vulkan450)?.code))?;
        let spirv = measure(|| Ok(stage.spirv(Spirv::Vulkan1_1)?.code))?;
        println!("{name:20} {lines:>6} | {glsl} | {spirv}");
    }
    Ok(())
}
