//! `return` and `?` from deep inside loops, operands and functions that have to be inlined.

use shades_tests::Trace;

fn find(grid: &[[u32; 3]; 3], wanted: u32, steps: &mut u32) -> Option<(usize, usize)> {
    for (y, row) in grid.iter().enumerate() {
        let mut x = 0;
        while x < 3 {
            *steps += 1;
            loop {
                match row[x] {
                    0 => return None,
                    1 => break,
                    cell if cell == wanted => return Some((x, y)),
                    _ => break,
                }
            }
            x += 1;
        }
    }
    None
}

fn first_passing(values: &[u32], mut test: impl FnMut(u32) -> bool) -> Option<u32> {
    for round in 0..2 {
        for &value in values {
            if test(value.checked_sub(round)?) {
                return Some(value);
            }
        }
    }
    None
}

fn in_operands(n: u32, trace: &mut Trace) -> u32 {
    let pair = (trace.note(1), if n == 0 { return 50 } else { trace.note(2) });
    let sum = trace.note(3)
        + match n {
            1 => return 60,
            _ => n,
        }
        + trace.note(4);
    let _ = n != 2 || return 70;
    while if n == 3 { return 80 } else { trace.0 % 4 == 0 } {
        trace.note(5);
    }
    [pair.0, sum, pair.1][if n == 4 { return 90 } else { n as usize % 3 }]
}

fn only_effects(n: u32, trace: &mut Trace) {
    for step in 0..4 {
        if step == n {
            return;
        }
        trace.note(step);
    }
    trace.note(n);
}

fn never_falls_out(mut n: u32) -> u32 {
    loop {
        while n > 3 {
            return n;
        }
        n += 2;
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let grid = [x.u.xyz(), x.u.wzy(), x.i.xyz().as_uvec3()].map(|row| (row % 9).to_array());
    let mut steps = 0;
    a.maybe(find(&grid, 5, &mut steps).map(|(x, y)| (x * 3 + y) as u32));
    a.note(steps);
    for row in &grid {
        let found = first_passing(&row[1..], |value| b.note(value) == 4);
        b.maybe(found);
    }
    let result = in_operands(x.u.x % 7, &mut c);
    c.note(result);
    only_effects(x.u.y % 6, &mut d);
    d.note(never_falls_out(x.u.z % 6));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
