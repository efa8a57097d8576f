//! The methods of `Option` that give a value. Closures run only when Rust runs them.

use shades_tests::Trace;

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let (first, second) = ((x.a.x > 0.0).then_some(x.u.x % 9), (x.a.y > 0.0).then(|| a.note(x.u.y % 9)));
    a.all([first.is_some(), first.is_none(), first == second, first < second].map(|holds| holds as u32));
    let tests = [first.is_some_and(|n| a.note(n) > 3), second.is_none_or(|n| a.note(n) > 3)];
    a.all(tests.map(u32::from));
    let values = [
        first.unwrap_or(b.note(10)),
        first.unwrap_or_else(|| b.note(11)),
        first.unwrap_or_default(),
        first.or(Some(12)).unwrap(),
        second.or(Some(13)).expect("there is a fallback"),
        first.map_or(b.note(14), |n| b.note(n + 1)),
        first.map_or_else(|| 15, |n| b.note(n + 2)),
    ];
    b.all(values);
    let options = [
        first.map(|n| c.note(n) * 2),
        first.and(second),
        first.and_then(|n| c.note(n).checked_sub(3)),
        first.filter(|n| c.note(*n) % 2 == 0),
        first.or(second),
        first.or_else(|| Some(c.note(16))),
        first.xor(second),
        first.zip(second).map(|(n, m)| n * 9 + m),
        first.map(|_| second).flatten(),
        first.as_ref().copied(),
        second.as_ref().cloned(),
    ];
    options.into_iter().for_each(|option| c.maybe(option));
    d.all(first.iter().chain(&second).copied());
    d.all(second.into_iter().map(Some).flatten());
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
