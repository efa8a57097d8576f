//! A method takes a closure for a `fn` pointer, and an `Option` gives up its closure or iterator once.

#[derive(Clone, Copy)]
struct Bits(u32);

impl Bits {
    fn map(self, change: fn(u32) -> u32) -> Self {
        Self(change(self.0))
    }

    fn update(&mut self, seed: u32, mix: fn(&mut u32, u32), prepare: impl Fn(u32) -> u32) {
        mix(&mut self.0, prepare(seed));
    }
}

trait Measure {
    fn measure(&self, norm: fn(Vec2) -> f32) -> f32;
}

impl Measure for Vec4 {
    fn measure(&self, norm: fn(Vec2) -> f32) -> f32 {
        norm(self.xy()) - norm(self.zw())
    }
}

fn taken_once(seed: UVec4) -> u32 {
    let values = seed.to_array();
    let (mut callback, mut pending) = (Some(move |turn: u32| turn ^ seed.y), Some(values.iter().map(|value| value % 7)));
    let mut total = 0_u32;
    for turn in 0..seed.x % 4 {
        if let Some(call) = callback.take_if(|call| call(turn) % 2 == 0) {
            total = total.wrapping_add(call(100));
        }
        total ^= pending.take().map_or(turn, |items| items.sum());
    }
    total ^ callback.take().map_or(0, |call| call(9))
}

pub fn run(x: In) -> Out {
    let mut bits = Bits(x.u.x).map(|word| word.rotate_left(3) ^ 1);
    bits.update(3, |word, key| *word ^= key.count_ones(), |key| key ^ x.u.y);
    let shifted = Some(x.u.w).and_then(|key| (key % 3 == 0).then_some(move |word: u32| word ^ key));
    Out {
        f: Vec4::splat(x.a.measure(|half| half.dot(half))),
        u: uvec4(bits.0, taken_once(x.u), shifted.map_or(0, |shift| shift(bits.0)), 0),
    }
}
