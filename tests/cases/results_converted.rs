//! `?` goes through `From`.

#[derive(Clone, Copy)]
struct TooSmall(u32);

#[derive(Clone, Copy)]
enum Fault {
    Small(u32),
    Negative,
    Code(i32),
}

impl From<TooSmall> for Fault {
    fn from(error: TooSmall) -> Self {
        Self::Small(error.0 + 1)
    }
}

impl From<core::num::TryFromIntError> for Fault {
    fn from(_: core::num::TryFromIntError) -> Self {
        Self::Negative
    }
}

fn large(value: u32) -> Result<u32, TooSmall> {
    if value % 4 == 1 { Err(TooSmall(value % 100)) } else { Ok(value % 1000) }
}

fn checked(x: In) -> Result<u32, Fault> {
    let first = large(x.u.x)?;
    let second = u32::try_from(x.i.x)?;
    let same = (x.i.y != 1).then_some(5).ok_or(Fault::Code(x.i.z % 7))?;
    Ok(first + second % 10 + same)
}

fn generic<E, F: From<E>>(result: Result<u32, E>) -> Result<u32, F> {
    Ok(result? + 1)
}

fn unchanged<E>(result: Result<u32, E>) -> Result<u32, E> {
    Ok(result? + 2)
}

fn widened(value: u32) -> Result<u32, i32> {
    Ok(if value % 3 == 1 { Err(value % 2 == 1) } else { Ok(3) }?)
}

fn code(result: Result<u32, Fault>) -> u32 {
    match result {
        Ok(value) => value,
        Err(Fault::Small(value)) => 10_000 + value,
        Err(Fault::Negative) => 20_000,
        Err(Fault::Code(value)) => (30_000 + value) as u32,
    }
}

pub fn run(x: In) -> Out {
    let annotated = |value| -> Result<u32, Fault> { Ok(large(value)? * 2) };
    let inferred = |value| Ok::<_, TooSmall>(large(value)? * 3);
    let plain = inferred(x.u.w).unwrap_or(1) + widened(x.u.w).unwrap_or_else(|error| error as u32 + 7);
    Out { f: x.a, u: uvec4(code(checked(x)), code(generic(unchanged(large(x.u.y)))), code(annotated(x.u.z)), plain) }
}
