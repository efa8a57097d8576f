//! Times compilers in turns, so that a busy machine slows them all alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::Result;
use crate::workload::Code;

const SAMPLES: usize = 101;
/// Slow compilers get fewer samples, but never fewer than this.
const LEAST_SAMPLES: usize = 11;
const PATIENCE: Duration = Duration::from_secs(6);
/// Long enough to dwarf the cost of reading the clock, short enough to often escape preemption.
const SAMPLE_LENGTH: Duration = Duration::from_millis(1);

pub type Compile<'a> = &'a dyn Fn() -> Result<Code>;

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The median time of one call, which includes freeing its output.
    pub microseconds: f64,
    /// See [`Code::size`].
    pub size: usize,
}

/// Measures each compiler that is present.
pub fn measure<const N: usize>(compilers: [Option<Compile>; N]) -> Result<[Option<Measurement>; N]> {
    let mut timers = [const { None }; N];
    for (timer, compile) in timers.iter_mut().zip(compilers) {
        *timer = compile.map(Timer::warmed_up).transpose()?;
    }
    let start = Instant::now();
    for _ in (0..SAMPLES).take_while(|&taken| taken < LEAST_SAMPLES || start.elapsed() < PATIENCE) {
        timers.iter_mut().flatten().try_for_each(Timer::sample)?;
    }
    Ok(timers.map(|timer| timer.map(Timer::finish)))
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

struct Timer<'a> {
    compile: Compile<'a>,
    size: usize,
    calls_per_sample: u32,
    microseconds: Vec<f64>,
}

impl<'a> Timer<'a> {
    fn warmed_up(compile: Compile<'a>) -> Result<Self> {
        // The first call pays for one-off work, such as glslang's table of built-ins.
        let size = compile()?.size();
        let (start, mut calls_per_sample) = (Instant::now(), 0);
        while calls_per_sample == 0 || start.elapsed() < SAMPLE_LENGTH {
            black_box(compile()?);
            calls_per_sample += 1;
        }
        Ok(Self { compile, size, calls_per_sample, microseconds: Vec::new() })
    }

    fn sample(&mut self) -> Result<()> {
        // An untimed call refills the caches that the previous compiler emptied.
        black_box((self.compile)()?);
        let start = Instant::now();
        for _ in 0..self.calls_per_sample {
            black_box((self.compile)()?);
        }
        let total = start.elapsed().as_secs_f64() * 1e6;
        self.microseconds.push(total / f64::from(self.calls_per_sample));
        Ok(())
    }

    fn finish(self) -> Measurement {
        Measurement { microseconds: median(self.microseconds), size: self.size }
    }
}
