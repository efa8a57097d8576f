//! A trait of the user's can have the name of one of std's, and an associated type can have type parameters.

trait Product {
    fn product(self, other: Self) -> u32;
}

trait Index: Copy {
    const STEP: u32;

    fn index(self) -> u32 {
        Self::STEP
    }
}

impl Product for UVec2 {
    fn product(self, other: Self) -> u32 {
        self.x.wrapping_mul(other.y)
    }
}

#[derive(Clone, Copy)]
struct Tile(u32);

impl Index for Tile {
    const STEP: u32 = 3;
}

impl core::ops::Index<Tile> for [u32; 4] {
    type Output = u32;

    fn index(&self, tile: Tile) -> &u32 {
        &self[tile.0 as usize & 3]
    }
}

fn weighed<P: Product + Copy>(value: P, step: impl Index) -> u32 {
    Product::product(value, value)
        ^ <P as Product>::product(value, value) << 1
        ^ value.product(value) << 2
        ^ step.index()
}

trait Lanes {
    type Of<T>;

    fn splat<T: Copy>(value: T) -> Self::Of<T>;
    fn last<T: Copy>(lanes: &Self::Of<T>) -> T;
}

struct Two;

impl Lanes for Two {
    type Of<T> = [T; 2];

    fn splat<T: Copy>(value: T) -> [T; 2] {
        [value; 2]
    }

    fn last<T: Copy>(lanes: &Self::Of<T>) -> T {
        lanes[1]
    }
}

struct Packet<L: Lanes, T> {
    counts: L::Of<u32>,
    values: L::Of<T>,
}

fn packet<L: Lanes, T: Copy>(count: u32, value: T) -> Packet<L, T> {
    Packet { counts: L::splat(count), values: L::splat(value) }
}

fn count<L: Lanes, T>(packet: &Packet<L, T>) -> u32 {
    L::last(&packet.counts)
}

pub fn run(x: In) -> Out {
    let (tile, packet) = (Tile(x.u.z), packet::<Two, _>(x.u.w, x.a));
    let of_std = (1..4).product::<u32>() + (x.u.to_array()[tile] >> 1);
    Out { f: packet.values[0], u: uvec4(weighed(x.u.xy(), tile), of_std, count(&packet), 0) }
}
