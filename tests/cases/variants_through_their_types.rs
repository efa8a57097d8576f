//! std's variants, named through their type or an alias, called and passed as functions.

type Checked = Result<u32, i32>;

fn halve(number: u32) -> Checked {
    if number % 2 == 0 { Checked::Ok(number / 2) } else { Result::<u32, i32>::Err(number as i32) }
}

fn flatten(result: Checked) -> u32 {
    match result {
        Result::Ok(half) => half,
        Checked::Err(odd) => odd as u32 ^ 0xff,
    }
}

pub fn run(input: In) -> Out {
    let passed = input.u.y.checked_sub(9).map_or(Result::Err(input.i.x), Result::Ok);
    let option = Option::<u32>::Some(input.u.z).and_then(Option::Some);
    Out { f: Vec4::ZERO, u: UVec4::new(flatten(halve(input.u.x)), flatten(passed), option.unwrap_or(1), 0) }
}
