//! `From` and `Into`: the user's own, glam's, and in generic code.

#[derive(Clone, Copy)]
pub struct Rgb(Vec3);
pub struct Grey(f32);
pub struct Pair<T>(T, T);

impl From<f32> for Rgb {
    fn from(level: f32) -> Self {
        Self(Vec3::splat(level))
    }
}
impl From<Rgb> for Vec4 {
    fn from(color: Rgb) -> Self {
        color.0.extend(1.0)
    }
}
impl From<&Rgb> for Grey {
    fn from(color: &Rgb) -> Self {
        Grey(color.0.element_sum() / 3.0)
    }
}
impl<T: Copy> From<T> for Pair<T> {
    fn from(value: T) -> Self {
        Pair(value, value)
    }
}
impl Into<f32> for Grey {
    fn into(self) -> f32 {
        self.0 * 2.0
    }
}

fn red(color: impl Into<Rgb>) -> f32 {
    color.into().0.x
}

fn made<T: From<f32>>(level: f32) -> T {
    T::from(level)
}

pub fn run(x: In) -> Out {
    let color: Rgb = x.a.x.into();
    let opaque = Vec4::from(Rgb(x.b.xyz()));
    let level: f32 = Grey::from(&color).into();
    let pair: Pair<u32> = x.u.x.into();
    let lanes: [u32; 2] = x.u.zw().into();
    let optional: Option<u32> = x.u.y.into();
    Out {
        f: opaque + vec4(red(x.a.y), red(color), level, made::<Rgb>(x.a.z).0.y + made::<f32>(x.a.w)),
        u: uvec4(pair.0 ^ (pair.1 >> 1), lanes[1], u32::from(x.a.x > 0.0), optional.unwrap_or(0)),
    }
}
