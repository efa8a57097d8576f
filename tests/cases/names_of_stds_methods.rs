//! A trait and methods of one's own, named like those of std's collections.

trait Extend {
    fn extend(self, last: f32) -> Vec2;
}

impl Extend for f32 {
    fn extend(self, last: f32) -> Vec2 {
        vec2(self, last)
    }
}

struct Tap(f32);

impl Tap {
    fn from_iter(weight: f32) -> Self {
        Self(weight)
    }

    fn collect<const N: usize>(&self) -> f32 {
        self.0 * N as f32
    }

    fn sum<T: Default + Into<f32>>(&self) -> f32 {
        self.0 + T::default().into()
    }
}

fn widened<T: Extend>(value: T) -> Vec3 {
    value.extend(2.0).extend(3.0)
}

pub fn run(x: In) -> Out {
    let tap = Tap::from_iter(x.a.z);
    let f = vec4(widened(x.a.x).element_sum(), Extend::extend(x.a.y, 1.0).x, tap.collect::<3>(), tap.sum::<bool>());
    Out { f, u: x.u }
}
