//! Annotations that mention a closure's or an iterator's parameter, and repeated elements that hold closures or slices.

use shades_tests::Trace;

fn of_closure<F: Fn(u32) -> u32 + Copy>(apply: F) -> [u32; 6] {
    let pair: (F, u32) = (apply, 4_000_000_000);
    let (both, borrowed): ([F; 2], &F) = ([apply, apply], &apply);
    let none: Option<F> = None;
    let next = |pair: (F, u32)| -> (F, u32) { (pair.0, pair.1 + 1) };
    let empty: [F; 0] = [];
    let last = (apply as F)(empty.len() as u32);
    [pair.0(pair.1 / 3), both[1](1), borrowed(2), none.map_or(3, |apply| apply(4)), next(pair).1, last]
}

fn of_iterator<I: Iterator<Item = u32>>(items: I) -> u32 {
    let (mut items, start): (I, u32) = (items, 4_000_000_000);
    let lent: &mut I = &mut items;
    lent.next();
    let two: core::iter::Take<I> = { items.take(2) };
    two.sum::<u32>() + start / 3
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c] = [Trace(0); 3];
    a.all(of_closure(|n| n ^ x.u.x));

    let mut count = x.u.y % 5;
    let counter = move || {
        count += 1;
        count
    };
    let mut counters = [counter; 3];
    b.all([counters[0](), counters[0](), counters[1](), counters[x.u.z as usize % 3]()]);
    let weighted = [(|n: u32| n ^ x.u.w, 4_000_000_000); 3];
    let mut slots = [None; 3];
    slots[1] = Some(|n: u32| n / 2);
    b.all([weighted[2].0(weighted[1].1 / 3), slots[x.u.y as usize % 3].map_or(1, |apply| apply(x.u.x))]);

    let lanes = x.u.to_array();
    let pairs: [(&[u32], u32); 2] = [(&lanes, 7); 2];
    let options: [Option<&[u32]>; 2] = [Some(&lanes); 2];
    let nested: [[&[u32]; 1]; 2] = [[&lanes]; 2];
    c.all([pairs[1].0[2], pairs[0].1, options[1].map_or(0, |lanes| lanes[3]), nested[1][0][1]]);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, of_iterator((0..x.u.x % 7).map(|n| n * 2))) }
}
