//! Side effects in operands, indices, fields, guards and loop conditions happen once, in Rust's order.

use shades_tests::Trace;

struct Pair {
    first: u32,
    second: u32,
}

fn bump(n: &mut u32) -> u32 {
    *n += 1;
    *n
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut n = x.u.x % 3;
    let mut grid = [[1_u32, 2, 3], [4, 5, 6], [7, 8, 9]];
    grid[bump(&mut n) as usize % 3][bump(&mut n) as usize % 3] += bump(&mut n) * n;
    a.note(
        grid[n as usize % 3][{
            grid[0][0] += 10;
            grid[1][1] += 10;
            n += 1;
            n as usize % 3
        }],
    );
    a.all(grid.into_iter().flatten());
    let pair = Pair { second: bump(&mut n), first: n + bump(&mut n) };
    let other = Pair { first: bump(&mut n), ..Pair { first: bump(&mut n), second: n } };
    a.all([pair.first, pair.second, other.first, other.second, n, bump(&mut n), n]);
    a.note(n.min(bump(&mut n)) + (n << (bump(&mut n) % 4)) + uvec2(n, bump(&mut n)).element_product());
    a.all(n..bump(&mut n) + 1);

    let arm = match (x.u.y % 4, x.u.z % 2) {
        (0, _) | (_, 0) if b.test(x.a.x > 0.0) => 1,
        (1, other) if b.note(other) == 1 => 2,
        (first, _) if bump(&mut n) % 2 == first => 3,
        _ => 4,
    };
    b.all([arm, n]);
    b.note(match n {
        20 => 0,
        old => bump(&mut n) + old,
    });

    while bump(&mut n) % 5 != 0 && c.test(n % 7 != 0) {
        if n % 2 == 0 {
            continue;
        }
        c.note(n);
    }
    let mut flag = x.a.y > 0.0;
    c.test(
        flag & {
            flag = !flag;
            flag
        } | flag,
    );
    c.test(
        flag == {
            flag = x.a.z > 0.0;
            flag
        },
    );

    let mut v = x.u % 16;
    v.x += {
        v = v.yzwx();
        v.x
    };
    v[(bump(&mut n) % 4) as usize] = v.y + bump(&mut n);
    v = v + {
        v.z += 1;
        v
    };
    (v.x, v.y, n) = (v.y, n, v.x);
    [v.z, _, v.w] = [v.w, bump(&mut n), v.z];
    d.all(v.to_array());
    d.all([bump(&mut n); 3]);
    d.all([bump(&mut n); 0]);
    let _ = bump(&mut n);
    d.note(n);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
