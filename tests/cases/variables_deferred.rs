//! `let` without a value, for every kind of type and pattern.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (number, vector, pair);
    let reference: &u32;
    let mut changing;
    if x.a.x > 0.0 {
        (number, vector) = (x.u.x, x.a);
        pair = (1, [2, 3]);
        reference = &x.u.y;
        changing = 1;
    } else {
        pair = (x.u.z, [0; 2]);
        vector = x.b;
        number = a.note(4);
        reference = &number;
        changing = 2;
    }
    changing += 1;
    a.all([number, pair.0, pair.1[1], *reference, changing]);
    for turn in 0..3 {
        let inner;
        match x.u.w >> turn & 1 {
            0 => continue,
            _ => inner = turn * 2,
        }
        b.note(inner);
    }
    let found;
    let mut n = x.u.x % 8;
    loop {
        n += 3;
        if n % 4 == 0 {
            found = n;
            break;
        }
    }
    c.note(found);
    let values = x.u.to_array();
    let part;
    if x.a.y > 0.0 {
        part = &values[1..];
    } else {
        part = &values[..2];
    }
    d.all(part.iter().copied());
    let target;
    target = &mut n;
    *target += 1;
    d.note(n);
    Out { f: vector, u: uvec4(a.0, b.0, c.0, d.0) }
}
