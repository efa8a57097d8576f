//! Arrays too long to be written out: filled, mapped, compared, copied and passed.

use shades_tests::Trace;

const SQUARES: [u32; 300] = {
    let (mut squares, mut n) = ([0; 300], 0);
    while n < 300 {
        squares[n] = (n * n) as u32;
        n += 1;
    }
    squares
};

fn spoil(mut copy: [u32; 40], index: usize) -> [u32; 40] {
    copy[index] ^= 1;
    copy
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let index = (x.u.x % 40) as usize;
    let ramp: [u32; 40] = core::array::from_fn(|n| a.note(SQUARES[n * 7 + index % 9]));
    let (spoilt, halves) = (spoil(ramp, index), ramp.map(|n| (n / 2, n % 2 == 0)));
    b.all([spoilt[index], ramp[index], halves[39 - index].0, halves[index].1 as u32]);
    c.all([ramp == spoilt, ramp < spoilt, spoil(spoilt, index) >= ramp].map(|holds| holds as u32));
    let mut grid = [[x.u.y; 18]; 2];
    grid[index % 2][index % 18] = 1;
    let copy = grid;
    grid[0] = grid[1];
    d.all([copy[0][3], grid[0][3], (copy == grid) as u32, <[u32; 20]>::default()[index / 2]]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
