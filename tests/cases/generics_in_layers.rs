//! Generic types that rely on each other's impls, as a library of noise functions has them.

use core::marker::PhantomData;

trait Noise<Point> {
    fn at(&self, point: Point) -> u32;
}

#[derive(Default)]
struct Hashed(u32);

impl Noise<u32> for Hashed {
    fn at(&self, point: u32) -> u32 {
        (point ^ self.0).wrapping_mul(2_654_435_761)
    }
}

struct Halved<Point, Source: Noise<Point>>(Source, PhantomData<Point>);

impl<Point, Source: Noise<Point>> Noise<Point> for Halved<Point, Source> {
    fn at(&self, point: Point) -> u32 {
        self.0.at(point) / 2
    }
}

struct Octaves<Source> {
    source: Source,
    count: u32,
}

impl<Source: Noise<u32> + Default> Octaves<Source> {
    fn new(count: u32) -> Self {
        Self { source: Source::default(), count }
    }
}

impl<Source: Noise<u32> + Default> Default for Octaves<Source> {
    fn default() -> Self {
        Self::new(3)
    }
}

trait Space {
    type Point: Copy;
}

impl Space for Hashed {
    type Point = u32;
}

struct Position<S: Space>(S::Point);

impl<S: Space> Clone for Position<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Space> Copy for Position<S> {}

type Length = usize;

struct Row<T, const N: Length>([T; N]);

impl<T: Copy, const N: Length> Row<T, N> {
    fn filled<U: Copy>(&self, value: U, other: U) -> [U; N] {
        let mut all = [value; N];
        all[1..].fill(other);
        all
    }
}

trait Sizes {
    fn size(&self) -> u32;
}

impl<T, const N: Length> Sizes for Row<T, N> {
    fn size(&self) -> u32 {
        N as u32
    }
}

fn size_of_three_rows<T>(row: &Row<T, 2>) -> u32 {
    size_of_two_rows(row) + size_of_row(row)
}

fn size_of_two_rows<T>(row: &Row<T, 2>) -> u32 {
    2 * size_of_row(row)
}

fn size_of_row<T>(row: &Row<T, 2>) -> u32 {
    row.size()
}

pub fn run(x: In) -> Out {
    let (octaves, position) = (Octaves::<Hashed>::default(), Position::<Hashed>(x.u.y));
    let (row, copies) = (Row([x.a.x, x.a.y]), [position; 2]);
    Out {
        f: Vec4::splat(row.0[1]),
        u: uvec4(
            Halved(Hashed(x.u.x), PhantomData).at(copies[1].0),
            octaves.source.at(x.u.z) ^ octaves.count,
            row.filled(x.u.x, x.u.y)[x.u.w as usize % 2],
            size_of_three_rows(&row),
        ),
    }
}
