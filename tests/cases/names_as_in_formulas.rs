//! Capitals for functions and bindings, and a small letter for a const parameter, as formulas have them.
#![allow(non_snake_case, non_upper_case_globals)]

const K: u32 = 3;

fn D(roughness: u32) -> u32 {
    roughness * roughness
}

fn scaled<const n: u32>(value: u32) -> u32 {
    value * n
}

pub fn run(x: In) -> Out {
    let small = x.u % 8;
    let Some(N) = small.x.checked_sub(2) else { return Out { f: Vec4::ZERO, u: UVec4::ZERO } };
    let matched = match (small.y, small.z) {
        (K, V) => V,
        (L, _) => L + 100,
    };
    let G = D;
    Out { f: Vec4::ZERO, u: uvec4(N, matched, small.to_array().map(D)[3] + G(N), scaled::<5>(small.w)) }
}
