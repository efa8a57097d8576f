//! Names that look like those of what shaders lack, and the uses of such things that Rust evaluates on the host.

mod engine {
    mod core {
        pub mod hash {
            pub fn mix(n: u32) -> u32 {
                n ^ 3
            }
        }
    }

    use core::hash::mix;

    pub fn twice(n: u32) -> u32 {
        mix(core::hash::mix(n) / 2)
    }
}

const SIZE: u64 = 4;

type Wide = u64;

#[cfg(any())]
type Real = f64;
#[cfg(not(any()))]
type Real = f32;

fn size<const SIZE: usize>() -> Real {
    let size = SIZE;
    size as Real
}

pub fn run(x: In) -> Out {
    let of_host = SIZE as u32 + size_of::<Wide>() as u32 + const { SIZE.pow(2) as u32 };
    Out { f: Vec4::splat(size::<3>()), u: uvec4(engine::twice(x.u.x), of_host, core::num::NonZeroU32::BITS, Wide::BITS) }
}
