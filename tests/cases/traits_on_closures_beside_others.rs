//! `closures` on a module that also has traits which no closure implements.

#[shader(closures)]
mod materials {
    pub trait Falloff {
        fn at(&self, distance: f32) -> f32;
    }

    impl<F: Fn(f32) -> f32> Falloff for F {
        fn at(&self, distance: f32) -> f32 {
            self(distance)
        }
    }

    pub trait Glow {
        fn glow(&self, distance: f32) -> f32;
    }

    pub struct Lamp<F>(pub F);

    pub fn lamp<F: Falloff>(falloff: F) -> Lamp<F> {
        Lamp(falloff)
    }

    impl<F: Falloff> Glow for Lamp<F> {
        fn glow(&self, distance: f32) -> f32 {
            self.0.at(distance)
        }
    }

    pub fn brighter(a: &impl Glow, b: &impl Glow, distance: f32) -> f32 {
        a.glow(distance).max(b.glow(distance))
    }
}

pub fn run(x: In) -> Out {
    let (linear, square) = (materials::lamp(|distance| x.a.x - distance), materials::lamp(|distance| distance * distance));
    Out { f: Vec4::splat(materials::brighter(&linear, &square, x.a.y)), u: UVec4::ZERO }
}
