//! Functions, types and impls in inner blocks, some with names that mean something else outside.

fn helper(value: f32) -> f32 {
    value + 100.0
}

pub struct Pair(f32, f32);

pub fn run(x: In) -> Out {
    let first = if x.u.x % 2 == 0 {
        const LEN: usize = double(1);
        const fn double(value: usize) -> usize {
            value * 2
        }
        fn helper(value: f32) -> f32 {
            value * LEN as f32
        }
        [x.a.x].map(helper)[0] + helper(LEN as f32)
    } else {
        const LEN: usize = 3;
        #[derive(Clone, Copy, Default, PartialEq)]
        struct Pair {
            values: [Lane; LEN],
        }
        #[derive(Clone, Copy, Default, PartialEq)]
        struct Lane(f32);
        impl Pair {
            const ONE: Self = Self { values: [Lane(1.0); LEN] };
            fn last(&self) -> f32 {
                self.values[LEN - 1].0
            }
        }
        impl core::ops::Mul<f32> for Pair {
            type Output = f32;
            fn mul(self, by: f32) -> f32 {
                self.last() * by
            }
        }
        Pair::ONE * x.a.y + Pair::default().last() + (Pair::ONE == Pair::default()) as u32 as f32
    };
    let mut total = 0;
    for lane in x.u.to_array() {
        enum Pair {
            Even(u32),
            Odd,
        }
        use Pair::*;
        trait Weigh {
            fn weigh(&self) -> u32;
        }
        impl Weigh for Pair {
            fn weigh(&self) -> u32 {
                match self {
                    Even(half) => *half % 100,
                    Odd => 1,
                }
            }
        }
        total += if lane % 2 == 0 { Even(lane / 2) } else { Odd }.weigh();
    }
    let pair = Pair(helper(x.b.x), x.b.y);
    Out { f: vec4(first, pair.0, pair.1, 0.0), u: UVec4::splat(total) }
}
