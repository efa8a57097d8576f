//! Loops, labelled blocks and matches as values of every kind of type, inside operands and conditions.

use shades_tests::Trace;

#[derive(Clone, Copy)]
struct Hit {
    at: Vec2,
    steps: [u32; 2],
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut n = x.u.x % 16;
    let hit = 'search: loop {
        let mut inner = 0;
        let found = loop {
            inner += 1;
            n += 1;
            match (n % 5, inner) {
                (0, 1) => continue 'search,
                (0, _) => break Some(inner),
                (_, 3) if n % 2 == 0 => break 'search Hit { at: x.b.xy(), steps: [n, 0] },
                (_, 3) => break None,
                _ => {}
            }
        };
        if let Some(inner) = found {
            break Hit { at: x.a.xy(), steps: [n, inner] };
        }
    };
    a.all(hit.steps);
    'outer: while 'test: {
        if n > 40 {
            break 'test false;
        }
        n += 3;
        if n % 7 == 0 {
            break 'outer;
        }
        if n % 4 == 0 {
            continue 'outer;
        }
        true
    } {
        b.note(
            n + loop {
                break n / 2;
            } + if n % 5 == 0 { continue } else { 1 },
        );
    }
    for turn in 0..'count: {
        if x.a.z > 0.0 {
            break 'count 1;
        }
        3
    } {
        let mut values = [turn; 2];
        values[match x.u.y >> turn & 3 {
            0 => continue,
            1 => break,
            other => other as usize - 2,
        }] += c.note(turn);
        d.all(values);
    }
    Out { f: hit.at.xyxy(), u: uvec4(a.0, b.0, c.0, d.0) }
}
