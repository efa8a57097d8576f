//! A forward PBR material with eight lights, normal mapping, filtered shadows and fog.

use std::f32::consts::PI;

use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
pub struct Light {
    pub position: Vec4,
    pub direction: Vec4,
    pub color: Vec4,
    pub cone: Vec4,
}

#[shader]
#[derive(Clone, Copy)]
pub struct Surface {
    pub albedo: Vec3,
    pub n: Vec3,
    pub v: Vec3,
    pub f0: Vec3,
    pub rough: f32,
    pub metal: f32,
}

#[shader]
pub struct Scene {
    pub shadow_matrix: Mat4,
    pub eye: Vec4,
    pub ambient: Vec4,
    pub fog: Vec4,
    pub exposure: f32,
    pub shadow_texel: f32,
    pub lights: [Light; 8],
}

#[shader]
pub struct Material {
    pub base: Vec4,
    pub emissive: Vec4,
    pub rough: f32,
    pub metal: f32,
    pub normal_scale: f32,
    pub cutoff: f32,
}

#[shader]
pub struct Varyings {
    pub world: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    pub uv: Vec2,
}

#[shader]
fn d_ggx(nh: f32, rough: f32) -> f32 {
    let a = rough * rough;
    let a2 = a * a;
    let d = nh * nh * (a2 - 1.0) + 1.0;
    a2 / (PI * d * d)
}

#[shader]
fn v_smith(nv: f32, nl: f32, rough: f32) -> f32 {
    let a = rough * rough;
    let a2 = a * a;
    let gv = nl * (nv * nv * (1.0 - a2) + a2).sqrt();
    let gl = nv * (nl * nl * (1.0 - a2) + a2).sqrt();
    0.5 / (gv + gl).max(0.0001)
}

#[shader]
fn f_schlick(f0: Vec3, vh: f32) -> Vec3 {
    let f = (1.0 - vh).powf(5.0);
    f0 + (Vec3::splat(1.0) - f0) * f
}

#[shader]
pub fn env_brdf(f0: Vec3, rough: f32, nv: f32) -> Vec3 {
    let r = rough * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    let a = (r.x * r.x).min((-9.28 * nv).exp2()) * r.x + r.y;
    let ab = vec2(-1.04, 1.04) * a + r.zw();
    f0 * ab.x + Vec3::splat(ab.y)
}

#[shader]
pub fn perturb(material: &Material, normal_map: &Texture2D, samp: &Sampler, n0: Vec3, t0: Vec4, st: Vec2) -> Vec3 {
    let m = normal_map.sample(samp, st).xyz() * 2.0 - Vec3::splat(1.0);
    let n = n0.normalize();
    let t = (t0.xyz() - n * n.dot(t0.xyz())).normalize();
    let b = n.cross(t) * t0.w;
    let tbn = Mat3::from_cols(t, b, n);
    (tbn * (m.xy() * material.normal_scale).extend(m.z)).normalize()
}

#[shader]
pub fn pcf(scene: &Scene, shadow_map: &TextureDepth2D, shadow_samp: &SamplerComparison, p: Vec3, nl: f32) -> f32 {
    let clip = scene.shadow_matrix * p.extend(1.0);
    let ndc = clip.xyz() / clip.w;
    let st = ndc.xy() * vec2(0.5, -0.5) + Vec2::splat(0.5);
    if ndc.z > 1.0 || clip.w <= 0.0 {
        return 1.0;
    }
    let depth = ndc.z - (0.005 * (1.0 - nl)).max(0.0005);
    let mut sum = 0.0;
    for y in -1..=1 {
        for x in -1..=1 {
            let o = vec2(x as f32, y as f32) * scene.shadow_texel;
            sum += shadow_map.sample_compare_level(shadow_samp, st + o, depth);
        }
    }
    sum / 9.0
}

#[shader]
pub fn falloff(light: Light, l: Vec3, dist2: f32) -> f32 {
    let ratio = dist2 / (light.direction.w * light.direction.w);
    let window = (1.0 - ratio * ratio).clamp(0.0, 1.0);
    let mut att = window * window / dist2.max(0.0001);
    if light.position.w > 1.5 {
        let cd = (-l).dot(light.direction.xyz());
        att *= cd.smoothstep(light.cone.y, light.cone.x);
    }
    att
}

#[shader]
pub fn brdf(s: Surface, l: Vec3) -> Vec3 {
    let h = (s.v + l).normalize();
    let nl = s.n.dot(l).max(0.0);
    let nv = s.n.dot(s.v).max(0.0001);
    let nh = s.n.dot(h).max(0.0);
    let vh = s.v.dot(h).max(0.0);
    let f = f_schlick(s.f0, vh);
    let spec = f * (d_ggx(nh, s.rough) * v_smith(nv, nl, s.rough));
    let diffuse = (Vec3::splat(1.0) - f) * (1.0 - s.metal) * s.albedo / PI;
    (diffuse + spec) * nl
}

#[shader]
pub fn aces(x: Vec3) -> Vec3 {
    let num = x * (2.51 * x + Vec3::splat(0.03));
    let den = x * (2.43 * x + Vec3::splat(0.59)) + Vec3::splat(0.14);
    (num / den).clamp(Vec3::splat(0.0), Vec3::splat(1.0))
}

#[shader(fragment)]
#[allow(clippy::too_many_arguments, reason = "one for each binding")]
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
) -> Vec4 {
    let base = albedo_map.sample(samp, v.uv) * material.base;
    let orm = orm_map.sample(samp, v.uv).xyz();
    let glow = emissive_map.sample(samp, v.uv).xyz() * material.emissive.xyz();
    let metal = orm.z * material.metal;
    let s = Surface {
        albedo: base.xyz(),
        n: perturb(material, normal_map, samp, v.normal, v.tangent, v.uv),
        v: (scene.eye.xyz() - v.world).normalize(),
        f0: Vec3::splat(0.04).lerp(base.xyz(), metal),
        rough: (orm.y * material.rough).clamp(0.045, 1.0),
        metal,
    };
    if base.w < material.cutoff {
        discard();
    }
    let mut total = Vec3::splat(0.0);
    for i in 0..8 {
        let light = scene.lights[i];
        let mut l = -light.direction.xyz();
        let mut att = 1.0;
        if light.position.w > 0.5 {
            let d = light.position.xyz() - v.world;
            let dist2 = d.dot(d);
            l = d * dist2.sqrt().recip();
            att = falloff(light, l, dist2);
        }
        if i == 0 {
            att *= pcf(scene, shadow_map, shadow_samp, v.world, s.n.dot(l).max(0.0));
        }
        total += brdf(s, l) * light.color.xyz() * (light.color.w * att);
    }
    let nv = s.n.dot(s.v).max(0.0001);
    let ibl = s.albedo * (1.0 - s.metal) + env_brdf(s.f0, s.rough, nv);
    total += ibl * scene.ambient.xyz() * orm.x + glow;
    let haze = 1.0 - (-scene.fog.w * scene.eye.xyz().distance(v.world)).exp();
    total = total.lerp(scene.fog.xyz(), haze);
    let mapped = aces(total * scene.exposure).powf(1.0 / 2.2);
    mapped.extend(base.w)
}
