//! Types, fields, variants and functions with raw, non-ASCII, reserved and colliding names.

use shades_tests::Trace;

#[allow(non_camel_case_types, non_snake_case)]
#[derive(Clone, Copy)]
struct vec3 {
    r#in: u32,
    größe: u32,
    gl_Position: u32,
    a__b: u32,
    a_b: u32,
    _0: u32,
    length: u32,
}

#[allow(non_camel_case_types)]
#[derive(Clone, Copy)]
enum Ω形 {
    r#struct { tag: u32 },
    円(u32),
    Other { tag: u32 },
}

mod left {
    pub struct Tuple(pub u32);

    pub const LIMIT: u32 = 1;

    pub fn main(value: u32) -> u32 {
        value ^ LIMIT
    }
}

mod right {
    pub struct Tuple(pub bool, pub u32);

    pub const LIMIT: u32 = 2;

    pub fn main(main: u32) -> u32 {
        main ^ LIMIT
    }
}

const GL_ES: u32 = 3;
const __LINE__: u32 = 4;
const VULKAN: u32 = 5;

fn r#match(r#fn: u32, r#match: u32) -> u32 {
    r#fn.min(r#match)
}

fn 面積(形: Ω形) -> u32 {
    match 形 {
        Ω形::r#struct { tag } => tag,
        Ω形::円(半径) => 半径 / 2,
        Ω形::Other { tag: 直径 } => 直径 / 3,
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let uint = vec3 { r#in: x.u.x, größe: x.u.y, gl_Position: x.u.z, a__b: x.u.w, a_b: 1, _0: 2, length: 3 };
    a.all([uint.r#in, uint.größe, uint.gl_Position, uint.a__b, uint.a_b, uint._0, uint.length]);
    let shapes = [Ω形::r#struct { tag: x.u.x }, Ω形::円(x.u.y), Ω形::Other { tag: x.u.z }];
    b.note(面積(shapes[(x.u.w % 3) as usize]));
    let (min, é, è, __, inputs, outputs) = (x.u.x / 2, x.u.y / 3, x.u.z / 4, x.u.w / 5, x.u.x / 6, x.u.y / 7);
    c.all([min.min(é), è, __, inputs, outputs, r#match(é, è), GL_ES, __LINE__, VULKAN]);
    let both = (left::Tuple(left::main(x.u.x)), right::Tuple(true, right::main(x.u.x)));
    d.all([both.0.0, both.1.0 as u32, both.1.1]);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
