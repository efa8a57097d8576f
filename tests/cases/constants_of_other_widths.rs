//! A constant of a type that shaders lack can be cast to one that they have.

const GOLDEN: f64 = 1.618_033_988_749_895;
const SEED: u64 = 0xdead_beef_cafe;

mod limits {
    pub const DEPTH: i16 = -300;
}

pub fn run(x: In) -> Out {
    Out {
        f: x.a * vec4(u8::MAX as f32, GOLDEN as f32, (-GOLDEN / 2.0) as f32, core::f64::consts::PI as f32),
        u: x.u ^ uvec4(u16::MAX as u32, (SEED >> 32) as u32, SEED as u32, limits::DEPTH as u32),
    }
}
