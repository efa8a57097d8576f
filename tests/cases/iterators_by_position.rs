//! The adaptors, on sources whose every item follows from its position.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let values = [x.u.x, x.u.y, x.u.z, x.u.w, 5, 6];
    let (n, step) = ((x.i.x & 7) as usize, (x.i.y & 3) as usize + 1);
    a.all(values.iter().rev().skip(n).copied());
    a.all(values.iter().skip(n).rev().cloned());
    a.all(values.into_iter().take(n).rev());
    a.all(values.into_iter().step_by(step).rev().skip(1));
    a.all(values.into_iter().skip(x.u.x as usize).take(x.u.y as usize));
    b.all(values.iter().enumerate().rev().map(|(index, value)| index as u32 ^ value));
    b.all(values.iter().rev().enumerate().skip(n).map(|(index, value)| index as u32 ^ value));
    b.all(values.iter().step_by(step).enumerate().map(|(index, value)| index as u32 ^ value));
    c.all(values.iter().zip(&values[step..]).rev().map(|(first, second)| first ^ (second / 2)));
    c.all((10..).zip(values).take(n).map(|(first, second): (u32, u32)| first ^ second));
    c.all(values.into_iter().take(n).chain(1..3).rev());
    d.all(
        [values.iter().skip(n).len(), values.iter().step_by(step).len(), (0..n).zip(values).len()]
            .map(|len| len as u32),
    );
    d.all([[1, 2], [x.u.x, x.u.y]].into_iter().flatten().skip(step));
    d.all((0..n as u32).flat_map(|row| (0..row).rev().map(move |column| row * 8 + column)).take(9));
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
