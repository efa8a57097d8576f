//! `Index` and `IndexMut` on the user's types, and operators on references.

use core::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub};

#[derive(Clone, Copy)]
pub enum Channel {
    Red,
    Green,
}

pub struct Grid<T, const WIDTH: usize> {
    cells: [[T; WIDTH]; 2],
}

impl<T, const WIDTH: usize> Index<UVec2> for Grid<T, WIDTH> {
    type Output = T;
    fn index(&self, at: UVec2) -> &T {
        &self.cells[at.y as usize % 2][at.x as usize % WIDTH]
    }
}

impl<T, const WIDTH: usize> IndexMut<UVec2> for Grid<T, WIDTH> {
    fn index_mut(&mut self, at: UVec2) -> &mut Self::Output {
        &mut self.cells[at.y as usize % 2][at.x as usize % WIDTH]
    }
}

pub struct Dual(Vec2);

impl Index<Channel> for Dual {
    type Output = f32;
    fn index(&self, channel: Channel) -> &Self::Output {
        match channel {
            Channel::Red => &self.0.x,
            Channel::Green => &self.0.y,
        }
    }
}

impl Add for &Dual {
    type Output = Dual;
    fn add(self, other: Self) -> Dual {
        Dual(self.0 + other.0)
    }
}
impl<'a> Sub<&'a Dual> for Dual {
    type Output = Self;
    fn sub(self, other: &'a Dual) -> Self {
        Dual(self.0 - other.0)
    }
}
impl Mul<&Dual> for f32 {
    type Output = Dual;
    fn mul(self, other: &Dual) -> Dual {
        Dual(self * &other.0)
    }
}
impl Neg for &Dual {
    type Output = Dual;
    fn neg(self) -> Dual {
        Dual(-self.0)
    }
}
impl AddAssign<&Dual> for Dual {
    fn add_assign(&mut self, other: &Dual) {
        self.0 += other.0;
    }
}

fn sum<T>(a: &T, b: &T) -> T
where
    for<'a> &'a T: Add<Output = T>,
{
    a + b
}

pub fn run(x: In) -> Out {
    let mut grid = Grid { cells: [x.a.xyz().to_array(), x.b.xyz().to_array()] };
    grid[x.u.xy()] += 1.0;
    grid[x.u.zw()] = grid[x.u.yx()].abs();
    let (a, b) = (Dual(x.a.xy()), Dual(x.b.zw()));
    let mut mixed = sum(&a, &b) - &(x.a.w * &b);
    mixed += &-&a;
    let channel = if x.i.x > 0 { Channel::Red } else { Channel::Green };
    Out { f: vec4(grid[x.u.xy()], grid[x.u.zw()], mixed[channel], sum(&x.a.x, &x.a.y)), u: &x.u ^ &x.u.yzwx() }
}
