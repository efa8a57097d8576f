//! Functions, closures and iterators are chosen at run time, kept in variables, and replaced.

use shades_tests::Trace;

fn double(n: u32) -> u32 {
    n.wrapping_mul(2)
}

fn flip(n: u32) -> u32 {
    !n
}

fn apply(function: impl Fn(u32) -> u32, n: u32) -> u32 {
    function(function(n))
}

fn multiples(of: u32, limit: u32) -> impl Iterator<Item = u32> {
    let keep = move |n: &u32| n % of.max(1) == 0;
    if of == 0 {
        return (0..0).filter(keep);
    }
    let end = limit + of;
    (1..end).filter(keep)
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let function = if x.a.x > 0.0 { double } else { flip };
    let closure = match x.u.x % 3 {
        0 => |n: u32| double(n) / 3,
        1 => |n: u32| n.rotate_left(3) ^ 5,
        _ => u32::swap_bytes,
    };
    a.all([function(x.u.y), apply(closure, x.u.z), [double, flip, u32::reverse_bits][x.u.y as usize % 3](7)]);
    let mut current = function;
    for n in 0..x.u.z % 4 {
        a.note(current(n));
        current = if n % 2 == 0 { u32::count_zeros } else { closure };
    }

    let offset = x.u.w;
    let shift = if x.a.y > 0.0 {
        let step = offset % 7;
        Some(move |n: u32| n + step)
    } else {
        None
    };
    b.maybe(shift.map(|shift| shift(1)));
    let mut previous = None;
    for turn in 0..3 {
        let salt = offset.rotate_left(turn);
        if let Some(previous) = previous {
            b.note(apply(previous, turn));
        }
        previous = Some(move |n: u32| n.wrapping_add(salt));
    }

    let (short, long) = ([x.u.x, 1], [x.u.y, x.u.z, 2, 3]);
    c.all((if x.a.z > 0.0 { short.iter() } else { long.iter() }).copied());
    let numbers = if x.a.w > 0.0 { (0..offset % 9).step_by(2) } else { (3..12).step_by(x.u.x as usize % 3 + 1) };
    c.all(numbers.zip(long).map(|(n, value)| n ^ value).rev());
    c.all(multiples(x.u.y % 4, x.u.z % 8));

    let mut items = short.iter();
    for _ in 0..7 {
        match items.next() {
            Some(&item) => _ = d.note(item),
            None => items = long[(x.u.x % 3) as usize..].iter(),
        }
    }
    let mut other = long.iter();
    core::mem::swap(&mut items, &mut other);
    d.all(items.chain(other).copied());
    let (mut front, mut back) = (&short[..], &long[..]);
    for _ in 0..x.u.w % 3 {
        core::mem::swap(&mut front, &mut back);
    }
    d.all([front[1], back.len() as u32]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
