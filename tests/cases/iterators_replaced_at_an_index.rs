//! Iterators and closures with state are replaced and exchanged at indices that are chosen at run time.

fn digits<'a>(values: impl Iterator<Item = &'a u32>) -> u32 {
    values.fold(0, |all, value| all.wrapping_mul(10).wrapping_add(*value))
}

fn reordered(x: UVec4) -> u32 {
    let values = [x.x % 8, 2, 3, x.y % 8, 5];
    let mut all = [values[x.x as usize % 5..].iter(), values[3..].iter(), [8, 9].iter()];
    all.swap(0, x.y as usize % 3);
    let chosen = &mut all[x.z as usize % 3];
    chosen.next();
    let old = core::mem::replace(chosen, [6, 7, 1].iter());
    chosen.next();
    all.sort_by_key(|iterator| iterator.len());
    digits(all.into_iter().chain([old]).flatten())
}

fn begun(x: UVec4) -> u32 {
    let mut all: [Option<core::slice::Iter<u32>>; 3] = [None, None, None];
    let chosen = &mut all[x.x as usize % 3];
    for _ in 0..x.y % 4 {
        match chosen {
            Some(iterator) => _ = iterator.next(),
            None => *chosen = Some([1, 2, 3].iter()),
        }
    }
    all.swap(x.z as usize % 3, 1);
    if let Some(iterator) = &mut all[x.w as usize % 3] {
        iterator.next();
    }
    all.into_iter().fold(0, |lengths, each| lengths * 10 + each.map_or(0, |iterator| iterator.len() as u32))
}

fn counters(x: UVec4) -> u32 {
    let counter = |mut count: u32| {
        move || {
            count += 1;
            count
        }
    };
    let mut all = [counter(1), counter(5), counter(8)];
    for step in 0..x.y as usize % 4 {
        all.swap(x.x as usize % 3, step);
        all[step]();
    }
    let chosen = &mut all[x.z as usize % 3];
    *chosen = counter(chosen() * 2);
    chosen();
    all[0]() * 10_000 + all[1]() * 100 + all[2]()
}

struct Source {
    numbers: core::ops::RangeFrom<u32>,
}

fn endless(x: UVec4) -> u32 {
    let all = &mut [Source { numbers: 1.. }, Source { numbers: 5.. }];
    all[x.z as usize % 2].numbers.start += 2;
    _ = all.each_mut().map(|source| source.numbers.next());
    all[0].numbers.start * 10 + all[1].numbers.start
}

pub fn run(x: In) -> Out {
    Out { f: Vec4::ZERO, u: uvec4(reordered(x.u), begun(x.u), counters(x.u), endless(x.u)) }
}
