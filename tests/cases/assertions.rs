//! Assertions that hold leave only the effects of their conditions, and panics that are not reached leave nothing.

use shades_tests::Trace;

fn name_of(digit: u32) -> (u32, Vec2) {
    match digit {
        0 => (10, Vec2::X),
        1 | 2 => (20, Vec2::Y),
        3 => unimplemented!(),
        4 => todo!("digit {digit}"),
        _ => unreachable!("{} is no digit here", digit),
    }
}

fn checked(value: u32) -> u32 {
    if value > 100 {
        panic!("too large");
    }
    value
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    assert!(a.note(x.u.x % 4) < 4);
    assert!(a.test(x.a.x > 0.0) || a.note(1) == 1, "never {}", a.note(2));
    assert_eq!(b.note(x.u.y), b.note(x.u.y));
    assert_ne!(b.note(1), 2, "one is not two");
    debug_assert!(x.a.x.abs() <= 8.0);
    debug_assert_eq!(x.u.x, x.u.x);
    let (name, axis) = name_of(x.u.z % 3);
    c.note(name);
    let Some(small) = (x.u.w % 8).checked_add(1) else { unreachable!() };
    d.all([small, 5].map(|value| if value == 0 { unreachable!() } else { checked(value) }));
    Out { f: axis.xyxy(), u: uvec4(a.0, b.0, c.0, d.0) }
}
