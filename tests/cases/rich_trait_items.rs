//! Supertraits, associated constants and types, generic traits and methods, where clauses and lifetimes.

pub trait Named {
    const ID: u32;
    fn id(&self) -> u32 {
        Self::ID
    }
}

pub trait Field: Named {
    type Sample: Copy + core::ops::Add<Output = Self::Sample>;
    const SCALE: f32 = 2.0;
    fn at(&self, point: Vec2) -> Self::Sample;
    fn twice(&self, point: Vec2) -> Self::Sample {
        self.at(point) + self.at(point * Self::SCALE)
    }
    fn mapped<R>(&self, point: Vec2, then: impl Fn(Self::Sample) -> R) -> R {
        then(self.at(point))
    }
}

pub trait Weigh<Other> {
    fn weigh(&self, other: Other) -> f32;
}

pub struct Ramp(f32);
pub struct Swirl;

impl Named for Ramp {
    const ID: u32 = 3;
}
impl Named for Swirl {
    const ID: u32 = 5;
    fn id(&self) -> u32 {
        Self::ID * 100
    }
}

impl Field for Ramp {
    type Sample = f32;
    fn at(&self, point: Vec2) -> Self::Sample {
        point.x * self.0
    }
}
impl Field for Swirl {
    type Sample = Vec2;
    const SCALE: f32 = -0.5;
    fn at(&self, point: Vec2) -> Vec2 {
        point.perp()
    }
}

impl Weigh<f32> for Ramp {
    fn weigh(&self, other: f32) -> f32 {
        self.0 * other
    }
}
impl Weigh<Vec2> for Ramp {
    fn weigh(&self, other: Vec2) -> f32 {
        self.0 + other.y
    }
}

fn tagged<F>(field: &F, point: Vec2) -> (u32, F::Sample)
where
    F: Field,
{
    (field.id() + F::ID, field.twice(point))
}

fn both<W: Weigh<f32> + Weigh<Vec2>>(scales: &W, point: Vec2) -> f32 {
    scales.weigh(point.x) - scales.weigh(point)
}

pub fn run(x: In) -> Out {
    let ramp = Ramp(x.a.x);
    let ((first, level), (second, turned)) = (tagged(&ramp, x.b.xy()), tagged::<Swirl>(&Swirl, x.b.zw()));
    let length = Swirl.mapped(x.a.yz(), |sample| sample.length()) + ramp.mapped::<f32>(x.a.zw(), f32::abs);
    Out {
        f: vec4(level, turned.x + turned.y, length, both(&ramp, x.a.zw()) + <Ramp as Weigh<f32>>::weigh(&ramp, 2.0)),
        u: uvec4(first, second, <Ramp as Named>::ID, Named::id(&Swirl)),
    }
}
