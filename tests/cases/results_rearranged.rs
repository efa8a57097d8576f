//! `transpose` and its kin, `ControlFlow`, and a `?` that converts the error of a closure.

use core::ops::ControlFlow;

#[derive(Clone, Copy)]
enum Fault {
    Odd,
    Large,
}

struct Code(u32);

impl From<Fault> for Code {
    fn from(fault: Fault) -> Self {
        Self(fault as u32 + 100)
    }
}

fn halved(value: u32) -> Result<u32, Fault> {
    match value {
        12.. => Err(Fault::Large),
        _ if value % 2 == 1 => Err(Fault::Odd),
        _ => Ok(value / 2),
    }
}

fn twice<T, E>(value: T, step: impl Fn(T) -> Result<T, E>) -> Result<T, E> {
    let both = |value| Ok(step(step(value)?)?);
    both(value)
}

fn visit(total: f32, value: f32) -> ControlFlow<u32, f32> {
    if total + value > 4.0 { ControlFlow::Break(value as u32) } else { ControlFlow::Continue(total + value) }
}

fn visit_both(values: Vec2) -> ControlFlow<u32, f32> {
    let total = visit(0.0, values.x)?;
    visit(total, values.y)
}

pub fn run(x: In) -> Out {
    let lanes = x.u % 16;
    let converted: Result<u32, Code> = [lanes.x, lanes.y].into_iter().try_fold(0, |total, it| Ok(total + halved(it)?));
    let (Ok(converted) | Err(Code(converted))) = converted;
    let turned = (lanes.z > 2).then(|| halved(lanes.w)).transpose();
    let mut seen = 0;
    let back = turned.inspect(|inner| seen = inner.unwrap_or(50)).inspect_err(|fault| seen = 60 + *fault as u32);
    let back = back.transpose().map_or(70, |inner| inner.as_ref().copied().map_or_else(|_| 80, |it| it + 1));
    let flat = halved(lanes.x).map(halved).flatten().unwrap_or(90) + twice(lanes.y, halved).unwrap_or(200);
    let folded = match x.a.to_array().into_iter().try_rfold(0.0, visit) {
        ControlFlow::Continue(total) => total,
        ControlFlow::Break(last) => last as f32 * 100.0,
    };
    let both = visit_both(x.b.xy());
    let same = both.is_break() == (both != ControlFlow::Continue(x.b.x + x.b.y));
    Out {
        f: vec4(folded, both.continue_value().unwrap_or(9.0), both.break_value().unwrap_or(9) as f32, same.into()),
        u: uvec4(converted, seen, back, flat),
    }
}
