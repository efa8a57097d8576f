//! Methods and generic functions can be `-> !`.

struct Guard;

impl Guard {
    fn trip(&self, _: &u32) -> ! {
        unreachable!()
    }
}

trait Fail {
    fn fail(&self) -> ! {
        unreachable!()
    }

    fn give_up() -> !;
}

impl Fail for Guard {
    fn give_up() -> ! {
        unreachable!()
    }
}

fn reject<T>(_: T) -> ! {
    unreachable!()
}

fn checked<T: Fail>(guard: T, value: u32) -> u32 {
    match value {
        9 => guard.fail(),
        10 => T::give_up(),
        11 => Guard.trip(&value),
        12 => Guard::trip(&Guard, &value),
        13 => reject(value),
        _ => value * 2,
    }
}

pub fn run(x: In) -> Out {
    Out { f: x.a, u: UVec4::splat(checked(Guard, x.u.x % 9)) }
}
