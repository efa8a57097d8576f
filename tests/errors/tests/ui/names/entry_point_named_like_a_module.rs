mod blur {
    use shades_core::prelude::*;

    #[shader(fragment)]
    pub fn blur() -> Vec4 {
        Vec4::ONE
    }
}

pub use blur::blur;

fn main() {}
