//! Values that SwiftShader's instructions get wrong: a root of zero, and an infinity that is packed as a half.

pub fn run(x: In) -> Out {
    let bases = Vec4::select(x.a.cmplt(Vec4::ZERO), Vec4::ZERO, x.a);
    let large = [f32::INFINITY, f32::NEG_INFINITY, 65_504.0, -65_536.0, 1e30, 1.5, f32::NAN, 0.0];
    let (first, second) = (large[x.u.x as usize % 8], large[x.u.y as usize % 6]);
    let halves = pack2x16float(vec2(first, second));
    let low = if first.is_nan() { unpack2x16float(halves).x.is_nan() as u32 } else { halves & 0xffff };
    Out {
        f: bases.powf(0.01),
        u: uvec4(low, halves >> 16, (bases.x.cbrt() == 0.0) as u32, (bases.y.powf(1.0 / 2.2) == 0.0) as u32),
    }
}
