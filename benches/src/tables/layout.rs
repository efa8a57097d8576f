//! Times writing a million structs as std430 bytes, beside encase.

use std::hint::black_box;
use std::time::Instant;

use encase::{ShaderType, StorageBuffer};
use shades_core::prelude::*;
use shades_core::{Layout, Packing, to_bytes, vec_from_bytes};

use crate::timing::median;
use crate::{Result, markdown};

const COUNT: usize = 1_000_000;
const SAMPLES: usize = 21;

// encase has an attribute of the same name.
#[shades_core::shader]
#[derive(Clone, Copy, PartialEq, ShaderType)]
struct Particle {
    mass: f32,
    position: Vec3,
    velocity: Vec3,
    age: u32,
    turn: Mat3,
    size: Vec2,
}

type Job<'a> = &'a mut dyn FnMut() -> Result<()>;

/// Prints a Markdown table.
pub fn print() -> Result<()> {
    let particles: Vec<_> = (0..COUNT as u32).map(particle).collect();
    let (particles, layout) = (&particles[..], Layout::of::<[Particle]>(Packing::Std430));
    let bytes = to_bytes(particles, Packing::Std430);
    let (mut ours, mut theirs) = (bytes.clone(), vec![0; bytes.len()]);
    StorageBuffer::new(&mut theirs[..]).write(particles)?;
    if bytes != theirs || vec_from_bytes::<Particle>(&bytes, Packing::Std430)? != particles {
        return Err("shades and encase disagree".into());
    }

    markdown::head(&format!("A million structs of {} bytes, in ms", layout.stride()), 1, &["", "shades", "encase"]);
    row(
        "Write to a new `Vec`",
        [&mut || keep(to_bytes(black_box(particles), Packing::Std430)), &mut || {
            let mut buffer = StorageBuffer::new(Vec::<u8>::new());
            buffer.write(black_box(particles))?;
            keep(buffer)
        }],
    )?;
    row(
        "Write to existing memory",
        [&mut || keep(layout.write(black_box(&mut ours), particles)?), &mut || {
            keep(StorageBuffer::new(black_box(&mut theirs[..])).write(particles)?)
        }],
    )?;
    row(
        "Read to a new `Vec`",
        [&mut || keep(vec_from_bytes::<Particle>(black_box(&bytes), Packing::Std430)?), &mut || {
            keep(StorageBuffer::new(black_box(&bytes[..])).create::<Vec<Particle>>()?)
        }],
    )
}

fn particle(age: u32) -> Particle {
    let (mass, position) = (age as f32, Vec3::splat(age as f32) + vec3(0.25, 0.5, 0.75));
    Particle { mass, position, velocity: -position, age, turn: Mat3::from_diagonal(position), size: position.zy() }
}

fn keep<T>(result: T) -> Result<()> {
    black_box(result);
    Ok(())
}

/// The jobs take turns, so that a busy machine slows both alike. Each figure is a median.
fn row(name: &str, mut jobs: [Job; 2]) -> Result<()> {
    let mut milliseconds = [[0.0; SAMPLES]; 2];
    for sample in 0..SAMPLES {
        for (job, times) in jobs.iter_mut().zip(&mut milliseconds) {
            let start = Instant::now();
            job()?;
            times[sample] = start.elapsed().as_secs_f64() * 1e3;
        }
    }
    let [ours, theirs] = milliseconds.map(|times| median(times.into()));
    println!("| {name} | {ours:.1} | {theirs:.1} |");
    Ok(())
}
