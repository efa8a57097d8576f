//! An `Option` or `Result` of an adaptor or closure, with `?`.

use shades_tests::Trace;

fn shifted(values: &[u32], n: u32) -> Option<impl Iterator<Item = u32>> {
    let offset = n.checked_sub(3)?;
    Some(values.iter().map(move |value| value % 100 + offset))
}

fn steps(n: u32) -> Result<impl Iterator<Item = u32>, u32> {
    if n == 0 {
        return Err(4_000_000_000);
    }
    let count = n.checked_sub(3).ok_or(5_u32)?;
    Ok((0..count).map(move |step| step + n))
}

fn total(n: u32) -> Result<u32, u32> {
    Ok(steps(n)?.sum())
}

fn either(steps: Result<impl Iterator<Item = u32>, u32>) -> u32 {
    match steps {
        Ok(steps) => steps.sum(),
        Err(error) => error / 3,
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (values, n) = (x.u.to_array(), x.u.x % 7);
    let zipped = || Some((shifted(&values, n)?.zip(steps(n).ok()?), 7_u32));
    a.maybe(shifted(&values, n).map(|values| values.sum()));
    a.maybe(zipped().map(|(pairs, extra)| pairs.count() as u32 + extra));

    let doubled = |n: u32| Ok::<_, u32>(steps(n)?.map(|step| step * 2));
    b.all([either(steps(n)), either(doubled(n)), total(n).unwrap_or_else(|error| error)]);
    b.all([either(steps(n).or(steps(n + 1))), either(steps(n).and_then(|all| steps(all.count() as u32)))]);
    b.all([either(shifted(&values, n).ok_or(9)), either(steps(n).map_err(|error| error / 2))]);
    b.all([steps(n).as_ref().is_ok() as u32, either(Ok::<_, u32>(steps(n)).flatten())]);

    let mut chosen = steps(n);
    if n == 1 {
        chosen = steps(6);
    }
    if let Ok(steps) = chosen.as_mut() {
        c.maybe(steps.next());
    }
    c.note(chosen.unwrap_or(steps(5).unwrap()).sum());

    let add = |value: u32| value + n;
    let some = if n > 2 { Option::Some(add) } else { Option::None };
    let failure = if n > 4 { Result::Ok(4_000_000_000_u32) } else { Result::Err(add) };
    d.all([some.map_or(0, |add| add(1)), failure.unwrap_or_else(|add| add(2))]);
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, d.0) }
}
