//! `Result`, with `?` and its common methods, and the methods of `Option` that lead to one.

use shades_tests::Trace;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Miss {
    Behind,
    Beyond(u32),
}

fn distance(raw: i32) -> Result<u32, Miss> {
    let distance = u32::try_from(raw).map_err(|_| Miss::Behind)?;
    if distance > 31 { Err(Miss::Beyond(distance)) } else { Ok(distance) }
}

fn both(first: i32, second: i32) -> Result<(u32, f32), Miss> {
    let (first, second) = (distance(first)?, distance(second)?);
    let quotient = first.checked_div(second).ok_or(Miss::Behind)?;
    Ok((quotient, second as f32))
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (first, second) = (distance(x.i.x), distance(x.i.y));
    let length = match both(x.i.x, x.i.y) {
        Ok((quotient, length)) => a.note(quotient) as f32 + length,
        Err(Miss::Beyond(by)) => (a.note(by) % 8) as f32,
        Err(Miss::Behind) => -1.0,
    };
    b.all([first.is_ok(), first.is_err_and(|miss| miss == Miss::Behind), first.is_ok_and(|v| v > 3)].map(u32::from));
    b.test(first == second || second.err() == Some(Miss::Behind));
    b.maybe(first.and_then(|v| distance(v as i32 + 1)).or(second).ok());
    c.all([first.unwrap_or(9), first.unwrap_or_default(), second.map(|v| v * 2).unwrap_or_else(|_| 5)]);
    c.all([first.and(second).map_or(1, |v| v + 2), first.or_else(|_| distance(x.i.z)).map_or_else(|_| 3, |v| v)]);
    c.all([first, second].into_iter().flatten());

    let small: Result<i32, _> = x.u.x.try_into();
    let mut option = small.ok();
    d.maybe(option.take_if(|v| *v % 2 == 0).map(|v| v as u32));
    option.iter_mut().for_each(|v| *v /= 2);
    let (value, flag) = option.zip(Some(true)).unzip();
    d.test(flag.is_some() && value.ok_or_else(|| 3_u32).is_ok());
    d.note(*option.get_or_insert_default() as u32);
    Out { f: Vec4::splat(length), u: uvec4(a.0, b.0, c.0, d.0) }
}
