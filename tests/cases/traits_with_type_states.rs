//! Generic traits, marker types, associated constants as sizes, and functions that are passed around.

use core::marker::PhantomData;
use core::ops::{Index, IndexMut, Mul};

pub trait Lerp<Weight = f32>: Copy {
    fn mix(self, other: Self, weight: Weight) -> Self;
}

impl Lerp for Vec3 {
    fn mix(self, other: Self, weight: f32) -> Self {
        self.lerp(other, weight)
    }
}

impl Lerp<bool> for Vec3 {
    fn mix(self, other: Self, weight: bool) -> Self {
        if weight { other } else { self }
    }
}

pub trait Encoding: 'static {
    const GAMMA: f32 = 1.0;
    type Other: Encoding;
    fn decode(value: f32) -> f32 {
        value.abs().powf(Self::GAMMA)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Linear;
#[derive(Clone, Copy, Default)]
pub struct Srgb;

impl Encoding for Linear {
    type Other = Srgb;
}

impl Encoding for Srgb {
    const GAMMA: f32 = 2.0;
    type Other = Linear;
}

#[derive(Clone, Copy)]
pub struct Color<E: Encoding = Linear> {
    rgb: Vec3,
    encoding: PhantomData<E>,
}

impl<E: Encoding> Color<E> {
    const fn new(rgb: Vec3) -> Self {
        Self { rgb, encoding: PhantomData }
    }
    fn converted(self) -> Color<E::Other> {
        Color::new(self.rgb.map(E::decode) * <E::Other>::GAMMA)
    }
    fn cast<To: Encoding>(self) -> Color<To> {
        Color::<To>::new(self.rgb)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Matrix<const ROWS: usize, const COLUMNS: usize>([[f32; COLUMNS]; ROWS]);

impl<const ROWS: usize, const COLUMNS: usize> Matrix<ROWS, COLUMNS> {
    fn from_fn(mut entry: impl FnMut(usize, usize) -> f32) -> Self {
        Self(core::array::from_fn(|row| std::array::from_fn(|column| entry(row, column))))
    }
    fn transposed(&self) -> Matrix<COLUMNS, ROWS> {
        Matrix::from_fn(|row, column| self[(column, row)])
    }
}

impl<const N: usize> Matrix<N, N> {
    fn trace(&self) -> f32 {
        (0..N).map(|index| self[(index, index)]).sum()
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Index<(usize, usize)> for Matrix<ROWS, COLUMNS> {
    type Output = f32;
    fn index(&self, (row, column): (usize, usize)) -> &Self::Output {
        &self.0[row][column]
    }
}

impl<const ROWS: usize, const COLUMNS: usize> IndexMut<(usize, usize)> for Matrix<ROWS, COLUMNS> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut Self::Output {
        &mut self.0[row][column]
    }
}

impl<const A: usize, const B: usize, const C: usize> Mul<&Matrix<B, C>> for &Matrix<A, B> {
    type Output = Matrix<A, C>;
    fn mul(self, other: &Matrix<B, C>) -> Self::Output {
        Self::Output::from_fn(|row, column| (0..B).map(|inner| self[(row, inner)] * other[(inner, column)]).sum())
    }
}

pub trait Source {
    type Sample<'a>: Copy + Into<f32>
    where
        Self: 'a;
    fn sample(&self) -> Self::Sample<'_>;
    fn samples(&self) -> impl Iterator<Item = f32> {
        (0..2).map(|step| self.sample().into() + step as f32)
    }
}

impl Source for Vec2 {
    type Sample<'a> = f32;
    fn sample(&self) -> f32 {
        self.x
    }
}

fn clear<T: IndexMut<usize, Output = f32> + ?Sized>(values: &mut T) {
    values[1] = 0.0;
}

fn both<W, T>(from: T, to: T, weight: W) -> T
where
    T: Lerp<W> + Lerp,
{
    from.mix(to, weight).mix(to, 0.5)
}

pub fn run(x: In) -> Out {
    let color = Color::<Srgb>::new(x.a.xyz()).converted().cast::<Srgb>();
    let mut matrix = Matrix::<2, 3>::from_fn(|row, column| x.a[row] + x.b[column]);
    matrix[(0, 1)] *= 2.0;
    let (mut lanes, mut vector) = (x.b.to_array(), x.a);
    clear(&mut lanes);
    clear(&mut vector);
    Out {
        f: vec4(
            both(color.rgb, x.b.xyz(), x.u.x % 2 == 0).x + <Vec3 as Lerp<_>>::mix(Vec3::X, Vec3::Y, 0.25).y,
            (&matrix * &matrix.transposed()).trace(),
            x.b.xy().samples().sum(),
            lanes[1] + lanes[2] + vector.element_sum(),
        ),
        u: x.u,
    }
}
