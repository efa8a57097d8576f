//! `empty`, and the iterator in a `None`, have no item whose type the linker could go by.

use core::iter::empty;

pub fn run(x: In) -> Out {
    let mut chained = empty::<u32>().map(|value| value + 1).enumerate().map(|(_, value)| value).chain(0..x.u.x % 4);
    chained.next();
    let zipped = |len: u32| empty::<u32>().zip(0..len).map(|(first, second)| first + second);
    let chosen = if x.u.y > 4 { zipped(1) } else { zipped(x.u.z % 3) };
    let mut optional = [None, Some([1, 2, x.u.w % 9].into_iter())];
    let total = optional[x.u.z as usize % 2].as_mut().map_or(7, |items| items.rev().step_by(2).sum());
    Out { f: Vec4::ZERO, u: uvec4(chained.sum(), chosen.sum(), total, 0) }
}
