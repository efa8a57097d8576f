//! `fn` pointers whose result borrows, and generic functions that are `unsafe`.

struct Sides {
    left: u32,
    right: u32,
    others: [u32; 2],
}

fn left(sides: &mut Sides) -> &mut u32 {
    &mut sides.left
}

fn right(sides: &mut Sides) -> &mut u32 {
    &mut sides.right
}

fn raise(sides: &mut Sides, side: fn(&mut Sides) -> &mut u32) {
    *side(sides) += 5;
}

unsafe fn element<T: Copy>(elements: &[T], index: usize) -> T {
    unsafe { *elements.get_unchecked(index) }
}

struct Unit<'a, T>(&'a T);

impl<'a, T: Copy> Unit<'a, T> {
    unsafe fn assumed(value: &'a T) -> Self {
        Self(value)
    }

    unsafe fn mapped<U>(&self, change: impl Fn(T) -> U) -> U {
        change(*self.0)
    }
}

trait Unchecked {
    unsafe fn at<const N: usize>(words: &[u32; N], index: usize) -> u32 {
        unsafe { element(words, index) }
    }
}

impl Unchecked for f32 {}

/// Its path leaves the type open, in a body that may call an `unsafe fn`.
trait Halved {
    fn halved(self) -> Self;
}

impl Halved for u32 {
    fn halved(self) -> Self {
        self / 2
    }
}

pub fn run(x: In) -> Out {
    let small = x.u % 1000;
    let mut sides = Sides { left: small.x, right: small.y, others: [small.z, small.w] };
    raise(&mut sides, if x.i.x < 0 { left } else { right });
    raise(&mut sides, |sides| &mut sides.others[1]);
    let other: fn(&Sides, usize) -> &u32 = |sides, index| &sides.others[index];
    let index = x.u.w as usize % 2;
    sides.left += unsafe { Unit::mapped(&Unit::assumed(&small.w), |word| word / 2) + f32::at(&sides.others, index) };
    sides.right = Halved::halved(sides.right);
    Out {
        f: Vec4::splat(unsafe { element::<f32>(&x.a.to_array(), index) }),
        u: uvec4(sides.left, sides.right, *other(&sides, index), unsafe { element(&sides.others, 1 - index) }),
    }
}
