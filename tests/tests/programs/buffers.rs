//! Storage buffers: slices, helper functions, and the places where Rust would panic.

use crate::host::{Host, bytes, targets};
use crate::screen::{Pixel, assert_picture, cover, one_triangle};
use shades_core::Feature;
use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
struct Particle {
    position: Vec3,
    age: u32,
    trail: [f32; 3],
}

#[shader]
impl Particle {
    fn advance(&mut self, step: f32) {
        self.trail[self.age as usize % 3] = self.position.x;
        self.position += step;
        self.age += 1;
    }
}

fn particles() -> [Particle; 5] {
    [0, 1, 2, 3, 4].map(|age| Particle { position: vec3(1.0, 2.0, 4.0) * age as f32, age, trail: [0.5; 3] })
}

#[test]
fn slices_are_measured_iterated_and_passed_on() {
    shades! {
        fn total(values: &[f32]) -> f32 {
            values.iter().sum()
        }

        fn advance_all(particles: &mut [Particle], steps: &[f32]) {
            for (particle, step) in particles.iter_mut().zip(steps.iter().rev()) {
                particle.advance(*step);
            }
        }

        fn oldest(particles: &[Particle]) -> Option<&Particle> {
            particles.iter().max_by_key(|particle| particle.age)
        }
    }

    #[shader(compute(1))]
    fn simulate(
        #[storage] steps: &[f32],
        #[storage] others: &[f32],
        #[storage] particles: &mut [Particle],
        #[storage] results: &mut [f32],
    ) {
        let before = particles[1];
        advance_all(particles, steps);
        advance_all(&mut particles[3..], &others[1..]);
        particles[steps.len()].advance(0.25);
        particles.swap(0, others.len());
        let (lengths, sums) = results.split_at_mut(3);
        lengths.copy_from_slice(&[steps.len(), particles.len(), sums.len()].map(|len| len as f32));
        sums[0] = total(steps) + 100.0 * total(others) + total(&particles[2].trail);
        sums[1] = before.position.y + oldest(particles).map_or(0.0, |particle| particle.position.z);
        sums[2] = steps.last().copied().unwrap_or(-1.0) + others.get(7).copied().unwrap_or(-1.0);
        if let [first, .., last] = steps {
            sums[3] = last - first;
        }
        sums[4] = steps.windows(2).map(|pair| pair[0] * pair[1]).sum();
        let chosen = if sums[0] > 0.0 { &steps[1..] } else { &steps[..1] };
        sums[5] = total(chosen);
        sums[6..].fill(9.0);
    }

    let (steps, others, mut particles, mut results) = ([1.0, 2.0, 4.0], [8.0, 16.0], particles(), [0.0; 11]);
    let host = Host::default().buffer("steps", &steps).buffer("others", &others);
    let host = host.buffer("particles", &particles).buffer("results", &results);
    simulate(&steps, &others, &mut particles, &mut results);
    for (target, buffers) in host.dispatch(simulate::stage(), [1; 3]) {
        assert_eq!((&buffers["particles"], &buffers["results"]), (&bytes(&particles), &bytes(&results)), "{target:?}");
    }
}

#[test]
fn invocations_past_the_end_change_nothing() {
    #[shader(compute(64))]
    fn update(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] particles: &mut [Particle],
        #[storage] counts: &mut [u32],
        #[storage] fixed: &mut ([u32; 5], u32),
    ) {
        let index = id.x as usize;
        particles[index].advance(1.0);
        particles[index].position.y = index as f32;
        counts[index] += id.x + 1;
        let count = &mut counts[index];
        *count *= 2;
        fixed.0[index] = core::mem::replace(count, id.x + 50);
    }

    let (mut particles, mut counts, mut fixed) = (particles(), [10, 20, 30, 40, 50], ([0; 5], 77));
    let host = Host::default().buffer("particles", &particles).buffer("counts", &counts).buffer("fixed", &fixed);
    (0..5).for_each(|x| update(uvec3(x, 0, 0), &mut particles, &mut counts, &mut fixed));
    for (target, buffers) in host.dispatch(update::stage(), [3, 1, 1]) {
        let got = ["particles", "counts", "fixed"].map(|name| buffers[name].clone());
        assert_eq!(got, [bytes(&particles), bytes(&counts), bytes(&fixed)], "{target:?}");
    }
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[test]
fn out_of_bounds_a_read_stays_in_the_array_and_a_write_is_dropped() {
    #[shader(compute(1))]
    fn stray(
        #[builtin(global_invocation_id)] id: UVec3,
        #[storage] indices: &[usize],
        #[uniform] fenced: &(u32, [u32; 3], u32),
        #[storage] data: &[u32],
        #[storage] reads: &mut [[u32; 6]],
        #[storage] writes: &mut [[u32; 4]],
    ) {
        let (own, index) = (id.x as usize, indices[id.x as usize]);
        let (mut local, mut nested, mut vector) = (*fenced, [fenced.1; 2], UVec3::from(fenced.1));
        reads[own] =
            [data[index], fenced.1[index], local.1[index], nested[index][index], vector[index], data[1..][index]];
        local.1[index] = 0;
        local.1[1..][index] = 0;
        local.1.swap(0, index);
        nested[0][index] += 100;
        nested[index][0] = 0;
        vector[index] = 0;
        let digits = |[a, b, c]: [u32; 3]| a * 100 + b * 10 + c;
        writes[own] =
            [local.0 + local.2, digits(local.1), digits(nested[0]) + digits(nested[1]), digits(vector.into())];
        writes[own][index.max(4)] = 0;
    }

    let indices = [3, 4, 1000, 1 << 30, 1 << 31, u32::MAX];
    let host = Host::default().buffer("indices", &indices).buffer("fenced", &(7, [1, 2, 3], 9));
    let host = host.buffer("data", &[1, 2, 3]).buffer("reads", &[[99; 6]; 6]).buffer("writes", &[[0; 4]; 6]);
    for (target, buffers) in host.dispatch(stray::stage(), [6, 1, 1]) {
        assert!(words(&buffers["reads"]).iter().all(|&read| read <= 3), "{target:?}: {:?}", words(&buffers["reads"]));
        assert_eq!(words(&buffers["writes"]), [16, 123, 246, 123].repeat(6), "{target:?}");
    }
}

#[test]
fn division_by_zero_gives_the_same_on_every_target() {
    #[shader(compute(1))]
    fn divide(#[storage] numbers: &mut [i32; 8]) {
        let [a, zero, least, minus_one, ..] = *numbers;
        let (b, none) = (a as u32, zero as u32);
        let lanes = ivec2(a, least) / ivec2(zero, minus_one);
        *numbers = [
            a / zero,
            a % zero,
            (b / none) as i32,
            (b % none) as i32,
            least / minus_one,
            least % minus_one,
            lanes.x,
            lanes.y,
        ];
    }

    let host = Host::default().buffer("numbers", &[-7, 0, i32::MIN, -1, 0, 0, 0, 0]);
    for (target, buffers) in host.dispatch(divide::stage(), [1; 3]) {
        assert_eq!(buffers["numbers"], bytes(&[-7, 0, -7, 0, i32::MIN, 0, -7, i32::MIN]), "{target:?}");
    }
}

#[test]
fn a_fragment_stage_reads_and_writes_buffers() {
    #[shader(fragment)]
    fn marking(pixel: Pixel, #[storage] palette: &[Vec4], #[storage] marks: &mut [u32]) -> Vec4 {
        let at = pixel.position.xy().as_uvec2();
        if at.y != 1 {
            discard();
        }
        marks[at.x as usize] = at.x + 1;
        palette[at.x as usize % palette.len()]
    }

    let palette = Vec4::AXES;
    let host = Host::default().buffer("palette", &palette).buffer("marks", &[0_u32; 16]);
    for target in targets(&[Feature::StorageBuffers]) {
        let frame = host.draw_on(target, RenderProgram::new(cover::stage(), marking::stage()), |_| one_triangle());
        assert_picture(target, &frame.targets[0], |pixel| marking(pixel, &palette, &mut [0; 16]));
        assert_eq!(words(&frame.storage[1]), Vec::from_iter(1..=16), "{target:?}");
    }
}

#[test]
fn a_buffer_is_regrouped_in_place() {
    #[shader]
    fn regroup(points: &mut [f32], pairs: &mut [[u32; 2]]) {
        let (triples, rest) = points.as_chunks_mut::<3>();
        for (triple, &scale) in triples.iter_mut().zip(pairs.as_flattened()) {
            *triple = (Vec3::from(*triple).zxy() * scale as f32).to_array();
        }
        rest.reverse();
        pairs.as_flattened_mut()[1..].rotate_left(2);
    }

    #[shader(compute(1))]
    fn regroup_and_overshoot(#[storage] points: &mut [f32], #[storage] pairs: &mut [[u32; 2]]) {
        regroup(points, pairs);
        let count = pairs.len();
        points.as_chunks_mut::<3>().0[count - 1][0] = -1.0;
        pairs[..1].as_flattened_mut()[count] = 99;
        core::slice::from_mut(&mut pairs[0][0])[count] = 99;
    }

    let (mut points, mut pairs) = ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], [[2, 3], [4, 5], [6, 7]]);
    let host = Host::default().buffer("points", &points).buffer("pairs", &pairs);
    regroup(&mut points, &mut pairs);
    for (target, buffers) in host.dispatch(regroup_and_overshoot::stage(), [1; 3]) {
        assert_eq!((&buffers["points"], &buffers["pairs"]), (&bytes(&points), &bytes(&pairs)), "{target:?}");
    }
}
