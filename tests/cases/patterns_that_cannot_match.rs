//! The range of a tag rules out the last arm or an alternative, but none of those before it.

#[derive(Clone, Copy)]
enum Shape {
    Pair([u32; 2]),
    Empty,
    Signed { size: i32 },
    Plain(i32),
}

const EMPTY: Shape = Shape::Empty;

fn weight(shape: Shape) -> u32 {
    match shape {
        Shape::Pair(pair) => pair[0] + pair[1] * 3,
        Shape::Empty => 1,
        Shape::Signed { size } | Shape::Plain(size) => size as u32,
    }
}

fn scaled(shape: Shape, scale: u32) -> u32 {
    match (shape, scale) {
        (Shape::Pair([size, _]), scale) => size + scale,
        (Shape::Empty, _) => 5,
        (Shape::Plain(size), scale) | (Shape::Signed { size }, scale) => size as u32 + scale,
    }
}

pub fn run(x: In) -> Out {
    let either = match (x.u.y.checked_sub(2), None::<u32>, x.u.z % 5) {
        (Some(value), _, extra) | (_, Some(value), extra) => value % 100 + extra,
        _ => 3,
    };
    let given = weight(Shape::Signed { size: x.i.x % 50 }) ^ weight(Shape::Plain(2));
    Out { f: x.a, u: uvec4(weight(EMPTY), scaled(EMPTY, x.u.w % 9), either, given) }
}
