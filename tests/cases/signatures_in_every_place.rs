//! Each signature is that of a free function, of methods, and of traits' functions, and is called in every way.

use core::ops::{Add, IndexMut};

trait Weighed {
    const BASE: u32 = 2;

    fn weight(&self) -> u32;

    fn grow(&mut self);
}

impl Weighed for u32 {
    fn weight(&self) -> u32 {
        *self
    }

    fn grow(&mut self) {
        *self += 1;
    }
}

struct Borrowed<'a, T>(&'a T);

macro_rules! in_every_place {
    ($(
        $name:ident: [$($generics:tt)*] ($($param:ident: $ty:ty),*) -> $output:ty $(where [$($bounds:tt)*])? $body:block,
        |$u:ident| $(::<$explicit:ty>)? ($($arg:expr),*) $(.$then:ident())*;
    )*) => {
        $(mod $name {
            use super::*;

            fn free<$($generics)*>($($param: $ty),*) -> $output $(where $($bounds)*)? $body

            struct Plain;

            impl Plain {
                fn method<$($generics)*>(&self, $($param: $ty),*) -> $output $(where $($bounds)*)? $body
            }

            struct Generic<'g, X, const Z: usize>(&'g [X; Z]);

            impl<'g, X: Weighed, const Z: usize> Generic<'g, X, Z> {
                fn method<$($generics)*>(&self, $($param: $ty),*) -> $output $(where $($bounds)*)? $body
            }

            trait Both<'h, X> {
                fn same(&self, x: &'h X) -> &'h X {
                    x
                }

                fn provided<$($generics)*>(&self, $($param: $ty),*) -> $output $(where $($bounds)*)? $body

                fn required<$($generics)*>($($param: $ty),*) -> $output $(where $($bounds)*)?;
            }

            impl Both<'_, u32> for Plain {
                fn required<$($generics)*>($($param: $ty),*) -> $output $(where $($bounds)*)? $body
            }

            fn in_generic_code<'h, Y: Both<'h, u32>>(y: Y, $u: u32) -> u32 {
                y.provided $(::<$explicit>)? ($($arg),*) $(.$then())* + Y::required $(::<$explicit>)? ($($arg),*) $(.$then())*
            }

            pub fn all($u: u32) -> u32 {
                let results = [
                    free $(::<$explicit>)? ($($arg),*) $(.$then())*,
                    Plain.method $(::<$explicit>)? ($($arg),*) $(.$then())*,
                    Plain::method $(::<$explicit>)? (&Plain, $($arg),*) $(.$then())*,
                    Generic(&[$u]).method $(::<$explicit>)? ($($arg),*) $(.$then())*,
                    Both::provided $(::<$explicit>)? (&Plain, $($arg),*) $(.$then())*,
                    in_generic_code(Plain, *Plain.same(&$u)),
                ];
                results.into_iter().sum()
            }
        })*

        fn every_signature(u: u32) -> u32 {
            [$($name::all(u)),*].into_iter().fold(0, |digest: u32, result| digest.wrapping_mul(31).wrapping_add(result))
        }
    };
}

in_every_place! {
    shared: [T: Weighed] (p: &T) -> u32 { p.weight() }, |u| (&u);
    mutable: [] (p: &mut impl Weighed) -> u32 { p.grow(); p.weight() }, |u| (&mut { u });
    slice: [T] (p: &[T]) -> u32 where [T: Weighed] { p[1].weight() }, |u| (&[1, u]);
    named: ['a, T: Weighed] (p: Borrowed<'a, T>, q: &'a T) -> &'a T { if p.0.weight() > 9 { p.0 } else { q } },
        |u| (Borrowed(&u), &7).weight();
    closure: [F: Fn(u32) -> u32] (p: &F) -> u32 { p(3) }, |u| (&|k| k.count_ones() + u);
    items: ['a, T: Weighed + 'a] (p: impl IntoIterator<Item = &'a T>) -> u32 { p.into_iter().map(T::weight).sum() },
        |u| (&[u, 2]);
    opaque: [T: Weighed] (p: &[T]) -> impl Iterator<Item = u32> { p.iter().map(T::weight) }, |u| (&[u, 2]).max().unwrap();
    operator: ['a, T] (p: &'a T) -> T where [&'a T: Add<Output = T>] { p + p }, |u| (&u).weight();
    ranked: [T] (p: T, q: T) -> T where [T: for<'x> Add<&'x T, Output = T>] { p + &q }, |u| (u, 3);
    element: [T: IndexMut<usize>] (p: &mut T) -> u32 where [T::Output: Weighed] { p[1].grow(); p[1].weight() },
        |u| (&mut [1, u]);
    explicit: [T: Weighed] (p: u32) -> u32 { T::BASE + p }, |u| ::<u32> (u);
}

pub fn run(x: In) -> Out {
    Out { f: Vec4::ZERO, u: UVec4::splat(every_signature(x.u.x % 20)) }
}
