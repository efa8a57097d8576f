//! What lets one function serve scalars and every width of vector.

use shades_macros::library;

#[library]
pub mod lanes {
    use crate::library::gpu;
    use glam::prelude::*;

    /// Chooses each lane by `mask`, which is a `bool` for scalars.
    #[inline(always)]
    fn pick(mask: _, if_true: _, if_false: _) -> _ {
        if gpu::lanes(mask) == 1 {
            if mask { if_true } else { if_false }
        } else if gpu::is_float(if_true) || gpu::has_integer_mix() {
            gpu::select(if_false, if_true, mask)
        } else {
            mix_integers(if_false, if_true, mask)
        }
    }

    #[inline(never)]
    fn mix_integers(if_false: _, if_true: _, mask: _) -> _ {
        gpu::generate(mask, |lane| if mask[lane] { if_true[lane] } else { if_false[lane] })
    }

    #[inline(always)]
    fn any(mask: _) -> bool {
        if gpu::lanes(mask) == 1 { mask } else { gpu::any(mask) }
    }

    #[inline(always)]
    fn all(mask: _) -> bool {
        if gpu::lanes(mask) == 1 { mask } else { gpu::all(mask) }
    }

    fn sum(vector: _) -> _ {
        gpu::reduce(vector, |a, b| a + b)
    }

    /// A float vector without its last lane.
    #[inline(always)]
    fn shorten(vector: _) -> _ {
        if gpu::lanes(vector) == 4 { Vec3(vector) } else { Vec2(vector) }
    }

    /// A float vector with one more lane.
    #[inline(always)]
    fn lengthen(vector: _, last: f32) -> _ {
        if gpu::lanes(vector) == 3 { Vec4(vector, last) } else { Vec3(vector, last) }
    }

    /// The bits of the integer `x`, with the signedness of `model`.
    #[inline(always)]
    fn signed_like(model: _, x: _) -> _ {
        if gpu::is_signed(model) { x as i32 } else { x as u32 }
    }
}
