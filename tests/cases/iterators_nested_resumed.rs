//! A `flat_map` is stopped and taken up again, and `next` gives references that can be written through.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (n, mut grid) = (x.u.x % 5, [[x.u.x, x.u.y, 1], [x.u.z, 2, x.u.w]]);
    let mut cells = (0..n).flat_map(|row| (0..row).filter(|column| *column != 1).map(move |column| row * 8 + column));
    a.maybe(cells.next());
    while let (Some(first), Some(second)) = (cells.next(), cells.next()) {
        if a.note(first ^ second) == x.u.y % 4 {
            break;
        }
    }
    a.all(cells);

    let mut all = grid.iter().flatten().copied();
    b.all(all.by_ref().take(n as usize));
    b.test(all.any(|v| v % 2 == 0));
    b.all((10..).zip(all).map(|(n, v)| n ^ v));

    let mut deep = (0..n).flat_map(|i| (0..i).flat_map(move |j| [i, j]));
    for _ in 0..x.u.z % 6 {
        c.maybe(deep.next());
    }
    c.note(deep.count() as u32);

    let mut slots = grid.iter_mut().flatten();
    if let Some(slot) = slots.nth(n as usize) {
        *slot = 77;
    }
    slots.for_each(|slot| *slot ^= 1);
    if let Some(least) = grid[0].iter_mut().min_by_key(|v| **v) {
        *least = 99;
    }
    if let Some(odd) = grid[1].iter_mut().find(|v| **v % 2 == 1) {
        *odd /= 2;
    }
    let [first, second] = &mut grid;
    for row in [second, first] {
        row[n as usize % 3] ^= d.note(row[0]);
    }
    let mut rest = &mut grid[0][..];
    while let Some((head, tail)) = rest.split_first_mut() {
        *head ^= tail.len() as u32;
        rest = tail;
    }
    d.all(grid.into_iter().flatten());
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
