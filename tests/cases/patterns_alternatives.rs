//! Or-patterns with bindings: a guard is tried again for each alternative that matches.

use shades_tests::Trace;

#[derive(Clone, Copy)]
enum Shape {
    Dot,
    Line(u32),
    Frame { width: u32, height: u32 },
}

const ORIGIN: (u32, u32) = (0, 0);
const LIMIT: i32 = -3;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let pair = (x.u.x % 4, x.u.y % 4);
    a.note(match pair {
        ORIGIN => 0,
        (n, _) | (_, n) if n == 2 => 10 + n,
        (n @ (0 | 1), m) | (m, n @ 1) if n < m => 20 + n * 4 + m,
        _ => 99,
    });
    let tried = match (pair, x.u.z % 2) {
        ((n, 1..) | (1.., n), 0 | 0..=1) if b.note(n) == 3 => n,
        _ => 7,
    };
    b.note(tried);
    let shape = [Shape::Dot, Shape::Line(pair.0), Shape::Frame { width: pair.0, height: pair.1 }][(x.u.w % 3) as usize];
    c.note(match &shape {
        Shape::Line(n) | Shape::Frame { width: n, height: 0 } | Shape::Frame { height: n, .. } if *n > 1 => *n,
        Shape::Dot | Shape::Line(_) => 8,
        whole @ Shape::Frame { .. } => matches!(whole, Shape::Frame { width: 0 | 3, .. }) as u32,
    });
    let ((0, n) | (n, _)) = pair;
    c.note(n);
    c.test(matches!(pair, (n, _) | (_, n) if n > 2));
    d.note(match (x.i.x, x.a.x) {
        (..LIMIT, ..0.0) => 1,
        (LIMIT..=0, 0.0 | -1.5) => 2,
        (i32::MAX | i32::MIN, _) => 3,
        (-1 | 1, 2.0..=4.0) => 4,
        _ => 5,
    });
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
