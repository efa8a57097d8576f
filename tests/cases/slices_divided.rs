//! Remainders, runs and disjoint elements.

use core::slice::GetDisjointMutError;

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31).wrapping_add(*value))
}

fn remainders(mut values: [u32; 6], size: usize, is_own: bool) -> u32 {
    let others = [1, 2, 3, 4, 5, 6, 7];
    let mut chunks = if is_own { values.chunks_exact(size) } else { others.chunks_exact(4) };
    let read = chunks.next().map_or(0, digest) ^ digest(chunks.remainder());
    let mut chunks = values.chunks_exact_mut(size);
    chunks.by_ref().for_each(|chunk| chunk.reverse());
    chunks.into_remainder().fill(9);
    read ^ digest(&values)
}

/// Takes from the front or the back, as the bits of `ends` say.
fn from_both_ends<'a>(mut runs: impl DoubleEndedIterator<Item = &'a [u32]>, ends: u32) -> u32 {
    (0..5).fold(0, |all: u32, bit| {
        let run = if ends >> bit & 1 == 0 { runs.next() } else { runs.next_back() };
        all.wrapping_mul(7) ^ run.map_or(0, digest)
    })
}

fn runs(values: &mut [u32], ends: u32) -> u32 {
    let mut asked = 0_u32;
    let mut note = |value: u32| {
        asked = asked.wrapping_mul(3) ^ value;
        value
    };
    let between = from_both_ends(values.split(|value| note(*value) < 2), ends);
    let rising = from_both_ends(values.chunk_by(|a, b| note(*a) <= *b), ends);
    let backwards = from_both_ends(values.rsplit(|value| *value > 3), ends);
    values.split_mut(|value| *value == 0).for_each(|run| run.reverse());
    values.rsplit_mut(|value| *value == 1).take(1).for_each(|run| run.sort());
    values.chunk_by_mut(|a, b| a % 2 == b % 2).for_each(|run| run[0] += run.len() as u32);
    digest(&[asked, between, rising, backwards, digest(values)])
}

fn disjoint(values: &mut [u32], positions: [usize; 3]) -> u32 {
    match values.get_disjoint_mut(positions) {
        Ok([first, second, third]) => {
            core::mem::swap(first, second);
            *third += 10;
            digest(values)
        }
        Err(GetDisjointMutError::IndexOutOfBounds) => 1,
        Err(GetDisjointMutError::OverlappingIndices) => 2,
    }
}

struct Generation(u32);

impl Clone for Generation {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

pub fn run(x: In) -> Out {
    let (small, signed) = (x.u % 6, x.i.as_uvec4() % 7);
    let mut values = [small.x, small.y, small.z, small.w, signed.x, signed.y];
    let mut generations = [Generation(1), Generation(2), Generation(3)];
    generations[1..].clone_from_slice(&[Generation(small.x), Generation(small.y)]);
    Out {
        f: Vec4::ZERO,
        u: uvec4(
            remainders(values, 1 + small.w as usize, x.a.x < 4.0),
            runs(&mut values[..signed.z as usize], x.u.w),
            disjoint(&mut values[..5], [small.x as usize, small.y as usize, signed.w as usize]),
            digest(&generations.map(|generation| generation.0)),
        ),
    }
}
