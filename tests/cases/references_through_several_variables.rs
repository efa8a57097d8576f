//! A `mut` variable holds a `&mut` to one that holds a `&mut`.

fn advance(rest: &mut &mut [u32]) {
    *rest = &mut core::mem::take(rest)[1..];
}

pub fn run(x: In) -> Out {
    let mut values = (x.u % 9).to_array();
    let mut rest = &mut values[..];
    let mut outer = &mut rest;
    advance(outer);
    outer[0] += 10;
    let outermost = &mut outer;
    let mut step = || {
        advance(outermost);
        outermost[0] += 20;
    };
    step();
    outermost.reverse();
    rest[0] += 30;
    Out { f: Vec4::ZERO, u: UVec4::from_array(values) }
}
