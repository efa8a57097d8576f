//! Signed ranges that touch `MIN` and `MAX`, cross zero or are empty; ranges as values.

use shades_tests::Trace;

use core::ops::Range;

fn note_all(trace: &mut Trace, numbers: impl Iterator<Item = i32>) {
    trace.all(numbers.map(|n| n as u32));
}

fn width(range: &Range<i32>) -> i32 {
    range.end.wrapping_sub(range.start)
}

fn around(centre: i32) -> Range<i32> {
    centre - 1..centre + 2
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let short = x.i.x % 5;
    note_all(&mut a, i32::MAX - short.abs()..=i32::MAX);
    note_all(&mut a, (i32::MIN..=i32::MIN + short.abs()).rev());
    note_all(&mut a, (i32::MIN..i32::MIN + short.abs()).rev());
    note_all(&mut a, (-2..short).rev());
    note_all(&mut a, (short..=-1).rev());
    note_all(&mut b, (i32::MIN..=i32::MAX).step_by(0x5555_5555));
    note_all(&mut b, (i32::MIN..i32::MAX).step_by(0x8000_0001));
    note_all(&mut b, (x.i.y..=x.i.z).rev().step_by(1 << 30));
    note_all(&mut b, (-7..short).step_by(3).rev());
    note_all(&mut c, (x.i.y..x.i.z).take(2));
    note_all(&mut c, around(short));
    c.note(width(&(x.i.y..x.i.w)) as u32);
    c.note((short..3).len() as u32);
    d.test((x.i.y..x.i.z).contains(&x.i.w));
    d.test((x.i.y..=x.i.z).contains(&x.i.w));
    d.test((x.a.x..x.a.y).contains(&x.a.z));
    d.test((x.i.y..x.i.z).is_empty());
    d.test((x.i.y..=x.i.z).is_empty());
    let mut end = short;
    for n in 0..end {
        end += n;
    }
    d.note(end as u32);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
