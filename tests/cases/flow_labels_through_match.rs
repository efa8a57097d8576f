//! Labelled jumps out of `match`es that could be `switch`es, labelled blocks and closures with their own labels.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    'rows: for row in 0..4 {
        'columns: for column in 0..4 {
            match (x.u.x >> (row * 8 + column * 2)) & 7 {
                0 => continue 'rows,
                1 => break 'columns,
                2 if row == 2 => break 'rows,
                3 | 4 => match x.u.y >> column & 3 {
                    0 => continue,
                    1 => {
                        for extra in 0..3 {
                            match extra + row {
                                1 => continue,
                                3 => continue 'columns,
                                4 => break,
                                5 => continue 'rows,
                                _ => a.note(extra),
                            };
                        }
                    }
                    2 => break,
                    _ => {}
                },
                _ => {}
            }
            a.note(column);
        }
        a.note(row + 10);
    }
    'turns: for turn in 0..3 {
        let value = 'found: {
            match x.u.z >> turn & 3 {
                0 => break 'found 7,
                1 if turn == 1 => continue 'turns,
                2 => b.note(5),
                _ => 'inner: loop {
                    if b.test(b.0 % 3 == 0) {
                        break 'inner 1;
                    }
                    if b.0 % 5 == 0 {
                        break 'found 2;
                    }
                },
            };
            9
        };
        b.note(value);
    }
    'same: for outer in 0..3 {
        let search = |limit: u32| {
            'same: for n in 0..8 {
                loop {
                    match n ^ limit {
                        0 => return n,
                        1 => break 'same,
                        2 => continue 'same,
                        _ => break,
                    }
                }
            }
            99
        };
        if c.note(search(x.u.w >> outer & 7)) == 4 {
            break 'same;
        }
    }
    let mut n = x.u.x % 9;
    'chain: while n < 12 {
        n += 1;
        for item in (0..2).chain(4..6).filter(|item| item + n != 7) {
            match (item + n) % 5 {
                0 => continue,
                1 => break,
                2 if n > 8 => break 'chain,
                3 => continue 'chain,
                _ => d.note(item),
            };
        }
        d.note(n);
    }
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
