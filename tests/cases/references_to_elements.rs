//! A `&mut` that is chosen among one array's elements is only an index.

pub fn run(x: In) -> Out {
    let (mut bits, pattern) = ((x.u % 2).to_array(), [1, 0, 1, 0]);
    let one = if x.u.y > 4 { &mut bits[0] } else { &mut bits[1] };
    *one ^= 1;
    let part = match x.u.z % 2 {
        0 => &mut bits[..2],
        _ => &mut bits[1..],
    };
    part[0] ^= 1;

    let mut vector = x.u;
    vector.as_mut()[x.u.x as usize % 4] = 5;
    for lane in vector.as_mut() {
        *lane >>= 1;
    }
    let lanes = *vector.as_mut();
    *vector.as_mut() = [lanes[1], lanes[0], lanes[3], lanes[2]];

    let (whole, same) = (&pattern[..], bits.iter_mut().zip(&pattern).filter(|(bit, other)| bit == other).count());
    Out { f: vec4((bits == whole) as u32 as f32, same as f32, 0.0, 0.0), u: vector }
}
