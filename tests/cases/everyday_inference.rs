//! Code whose types rustc settles late, or through a coercion.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub gain: f32,
    pub steps: u32,
    pub tint: Option<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Default)]
pub enum Token {
    #[default]
    Empty,
    Number { value: f32, digits: u32 },
    Pair(u32, u32),
}

pub type Outcome<T> = Option<T>;

mod random {
    pub struct Rng(pub u32);

    impl Rng {
        pub fn next(&mut self) -> u32 {
            self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.0 >> 8
        }
        pub fn sample<T: Random>(&mut self) -> T {
            T::random(self)
        }
    }

    pub trait Random: Sized {
        fn random(rng: &mut Rng) -> Self;
    }

    impl Random for u32 {
        fn random(rng: &mut Rng) -> Self {
            rng.next() % 100
        }
    }

    impl Random for f32 {
        fn random(rng: &mut Rng) -> Self {
            u32::random(rng) as Self / 64.0
        }
    }

    impl<A: Random, B: Random> Random for (A, B) {
        fn random(rng: &mut Rng) -> Self {
            (rng.sample(), Random::random(rng))
        }
    }
}

use random::Rng;

fn total(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |sum, value| sum + value)
}

fn parse(bits: u32) -> Outcome<Token> {
    let token = match bits % 4 {
        0 => None?,
        1 => Token::default(),
        2 => Token::Pair(bits & 7, bits >> 29),
        _ => return Some(Token::Number { value: 1.5, digits: 2 }),
    };
    Outcome::Some(token)
}

fn apply<F>(value: f32, mut change: F) -> f32
where
    F: for<'a> FnMut(&'a f32) -> f32,
{
    let once = change(&value);
    change(&once)
}

pub fn run(x: In) -> Out {
    let mut best = None;
    let mut count = 0;
    let mut calls = Default::default();
    let scale = |value, by| value * by;
    for (index, value) in x.a.to_array().iter().enumerate() {
        match best {
            Some((_, old)) if old >= *value => continue,
            _ => best = Some((index, *value)),
        }
        count += 1;
    }
    let mut rng = Rng(x.u.x);
    let (jitter, seed): (f32, _) = rng.sample();
    let settings = Settings { steps: seed, ..<_>::default() };
    let samples: &[f32] = if x.u.y % 2 == 0 { &[1.0, 2.0] } else { &[3.0] };
    let bumped = apply(x.b.x, |value| {
        calls += 1_u32;
        value + jitter
    });
    let calls: u32 = calls;
    let digits = if let Some(Token::Number { digits, .. } | Token::Pair(digits, _)) = &parse(x.u.z) { *digits } else { 9 };
    Out {
        f: vec4(total(samples) + total(&[x.b.y; 2]), scale(bumped, 2.0_f32), settings.tint.unwrap_or(Vec3::ONE).x, rng.sample::<f32>()),
        u: uvec4(best.map_or(9, |(index, _)| index as _), count, settings.steps + calls, digits + (parse(x.u.z) != parse(x.u.w)) as u32),
    }
}
