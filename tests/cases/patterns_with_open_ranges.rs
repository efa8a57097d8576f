//! A range without a start needs no parentheses in an array's pattern.

pub fn run(x: In) -> Out {
    let pair = [x.i.x, x.i.y];
    let matched = match pair {
        [..0, ..=5] => 1,
        [_, ..-3] => 7,
        [small @ ..9, _] => small as u32,
        _ => 2,
    };
    assert!(match pair {
        [..0, _] => x.i.x < 0,
        _ => x.i.x >= 0,
    });
    let has_negative = matches!(pair, [..0, ..] | [.., ..=-1]);
    Out { f: Vec4::ZERO, u: uvec4(matched, u32::from(has_negative), pair[..1].len() as u32, 0) }
}
