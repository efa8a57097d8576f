//! Extension traits on slices, arrays and iterators.

pub trait Samples {
    fn total(&self) -> f32;
    fn scale(&mut self, by: f32);
    fn doubled(&self) -> f32 {
        self.total() * 2.0
    }
}

impl Samples for [f32] {
    fn total(&self) -> f32 {
        self.iter().sum()
    }
    fn scale(&mut self, by: f32) {
        for sample in self {
            *sample *= by;
        }
    }
}

pub trait Ends<T> {
    fn ends(self) -> (T, T);
}

impl<T: Copy, const N: usize> Ends<T> for [T; N] {
    fn ends(self) -> (T, T) {
        (self[0], self[N - 1])
    }
}

pub trait Statistics: Iterator<Item = f32> + Sized {
    fn mean(self) -> f32 {
        let (sum, count) = self.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
        sum / count
    }
    fn squares(self) -> impl Iterator<Item = f32> {
        self.map(|value| value * value)
    }
}

impl<I: Iterator<Item = f32>> Statistics for I {}

pub trait Mix: Sized {
    fn mix(self) -> u32;
}

impl<I> Mix for I
where
    I: IntoIterator<Item = u32>,
{
    fn mix(self) -> u32 {
        self.into_iter().fold(7_u32, |hash, word| hash.wrapping_mul(31) ^ word)
    }
}

fn either<'a, T: ?Sized>(first: bool, a: &'a T, b: &'a T) -> &'a T {
    if first { a } else { b }
}

pub fn run(x: In) -> Out {
    let mut samples = x.a.to_array();
    samples[1..].scale(x.b.x);
    let (first, last) = x.u.to_array().ends();
    Out {
        f: vec4(samples.total(), samples[..2].doubled(), samples.into_iter().squares().mean(), *either(first < last, &x.b.y, &x.b.z)),
        u: uvec4(first, last, (0..x.u.x % 5).map(|word| word * 3).mix(), x.u.to_array().mix()),
    }
}
