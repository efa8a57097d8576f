//! The PBR material with ten of its features behind specialisation constants.

use super::pbr::*;
use shades_core::prelude::*;

pub const SWITCHES: [&str; 10] = [
    "has_albedo_map",
    "has_normal_map",
    "has_orm_map",
    "has_glow",
    "has_cutoff",
    "has_local_lights",
    "has_shadows",
    "has_ambient",
    "has_fog",
    "has_tone_map",
];

#[shader(fragment)]
#[allow(clippy::too_many_arguments, reason = "one for each binding and switch")]
pub fn fs(
    v: Varyings,
    #[uniform] scene: &Scene,
    #[uniform] material: &Material,
    #[binding(set = 1, slot = 0)] albedo_map: &Texture2D,
    #[binding(set = 1, slot = 1)] normal_map: &Texture2D,
    #[binding(set = 1, slot = 2)] orm_map: &Texture2D,
    #[binding(set = 1, slot = 3)] emissive_map: &Texture2D,
    #[binding(set = 1, slot = 4)] shadow_map: &TextureDepth2D,
    #[binding(set = 1, slot = 5)] samp: &Sampler,
    #[binding(set = 1, slot = 6)] shadow_samp: &SamplerComparison,
    #[spec_constant(default = true)] has_albedo_map: bool,
    #[spec_constant(default = true)] has_normal_map: bool,
    #[spec_constant(default = true)] has_orm_map: bool,
    #[spec_constant(default = true)] has_glow: bool,
    #[spec_constant(default = true)] has_cutoff: bool,
    #[spec_constant(default = true)] has_local_lights: bool,
    #[spec_constant(default = true)] has_shadows: bool,
    #[spec_constant(default = true)] has_ambient: bool,
    #[spec_constant(default = true)] has_fog: bool,
    #[spec_constant(default = true)] has_tone_map: bool,
) -> Vec4 {
    let base = if has_albedo_map { albedo_map.sample(samp, v.uv) * material.base } else { material.base };
    let orm = if has_orm_map { orm_map.sample(samp, v.uv).xyz() } else { Vec3::splat(1.0) };
    let mut total = Vec3::splat(0.0);
    if has_glow {
        total = emissive_map.sample(samp, v.uv).xyz() * material.emissive.xyz();
    }
    let metal = orm.z * material.metal;
    let s = Surface {
        albedo: base.xyz(),
        n: if has_normal_map {
            perturb(material, normal_map, samp, v.normal, v.tangent, v.uv)
        } else {
            v.normal.normalize()
        },
        v: (scene.eye.xyz() - v.world).normalize(),
        f0: Vec3::splat(0.04).lerp(base.xyz(), metal),
        rough: (orm.y * material.rough).clamp(0.045, 1.0),
        metal,
    };
    if has_cutoff && base.w < material.cutoff {
        discard();
    }
    for i in 0..8 {
        let light = scene.lights[i];
        let mut l = -light.direction.xyz();
        let mut att = 1.0;
        if has_local_lights && light.position.w > 0.5 {
            let d = light.position.xyz() - v.world;
            let dist2 = d.dot(d);
            l = d * dist2.sqrt().recip();
            att = falloff(light, l, dist2);
        }
        if has_shadows && i == 0 {
            att *= pcf(scene, shadow_map, shadow_samp, v.world, s.n.dot(l).max(0.0));
        }
        total += brdf(s, l) * light.color.xyz() * (light.color.w * att);
    }
    if has_ambient {
        let nv = s.n.dot(s.v).max(0.0001);
        let ibl = s.albedo * (1.0 - s.metal) + env_brdf(s.f0, s.rough, nv);
        total += ibl * scene.ambient.xyz() * orm.x;
    }
    if has_fog {
        let haze = 1.0 - (-scene.fog.w * scene.eye.xyz().distance(v.world)).exp();
        total = total.lerp(scene.fog.xyz(), haze);
    }
    if has_tone_map {
        total = aces(total * scene.exposure).powf(1.0 / 2.2);
    }
    total.extend(base.w)
}
