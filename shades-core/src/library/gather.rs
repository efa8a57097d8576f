//! A depth texture's `gather` as four samples at the centres of its texels, for naga's reader, which has no other.

use shades_macros::library;

#[library]
pub mod depth_gather {
    use crate::library::gpu;
    use glam::prelude::*;

    #[inline]
    fn plain(texture: _, sampler: _, at: _) -> Vec4 {
        around(gpu::texture_size(texture) as f32, at, |centre| gpu::sample_level(texture, sampler, centre, 0.0))
    }

    #[inline]
    fn layered(texture: _, sampler: _, at: _, layer: u32) -> Vec4 {
        around(gpu::texture_size(texture) as f32, at, |centre| gpu::sample_level(texture, sampler, centre, layer, 0.0))
    }

    #[inline]
    fn around(size: Vec2, at: _, depth_at: _) -> Vec4 {
        if gpu::lanes(at) == 2 {
            let (xs, ys) = centres(size, at);
            gpu::generate(xs, |lane| depth_at(Vec2(xs[lane], ys[lane])))
        } else {
            let face = cube_face(at);
            let local = at * face;
            let (us, vs) = centres(size, Vec2(local) / local.z * 0.5 + 0.5);
            let (xs, ys) = (us * 2.0 - 1.0, vs * 2.0 - 1.0);
            let depths = gpu::generate(xs, |lane| depth_at(face * folded(Vec2(xs[lane], ys[lane]))));
            // Only three texels meet at a corner, and their mean stands for the fourth.
            let is_missing = gpu::min(gpu::abs(xs), gpu::abs(ys)) > 1.0;
            let present = gpu::select(depths, Vec4::ZERO, is_missing);
            gpu::select(depths, Vec4(gpu::dot(present, Vec4::ONE) / 3.0), is_missing)
        }
    }

    /// The coordinates of the four texels, in the order of a gather.
    fn centres(size: Vec2, uv: Vec2) -> (Vec4, Vec4) {
        let corner = gpu::floor(uv * size - 0.5);
        ((corner.x + Vec4(0.5, 1.5, 1.5, 0.5)) / size.x, (corner.y + Vec4(1.5, 1.5, 0.5, 0.5)) / size.y)
    }

    /// The `u`, `v` and normal of the face that a direction points at.
    fn cube_face(direction: Vec3) -> Mat3 {
        let (reach, sign) = (gpu::abs(direction), gpu::sign(direction));
        if reach.z >= gpu::max(reach.x, reach.y) {
            Mat3(Vec3(sign.z, 0.0, 0.0), Vec3::NEG_Y, Vec3(0.0, 0.0, sign.z))
        } else if reach.y >= reach.x {
            Mat3(Vec3::X, Vec3(0.0, 0.0, sign.y), Vec3(0.0, sign.y, 0.0))
        } else {
            Mat3(Vec3(0.0, 0.0, -sign.x), Vec3::NEG_Y, Vec3(sign.x, 0.0, 0.0))
        }
    }

    /// Past an edge, a face folds over on to the next.
    fn folded(flat: Vec2) -> Vec3 {
        let reach = gpu::abs(flat);
        Vec3(gpu::clamp(flat, -1.0, 1.0), gpu::min(2.0 - gpu::max(reach.x, reach.y), 1.0))
    }
}
