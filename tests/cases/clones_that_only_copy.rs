//! An iterator or closure can be cloned with values whose hand-written `Clone` does what a copy does.

#[derive(Copy)]
struct Whole(u32);

impl Clone for Whole {
    fn clone(&self) -> Self {
        *self
    }
}

struct Tagged<T> {
    value: T,
    tag: UVec2,
}

impl<T> Tagged<T> {
    fn new(value: T, tag: UVec2) -> Self {
        Self { value, tag }
    }
}

impl<T: Clone> Clone for Tagged<T> {
    fn clone(&self) -> Self {
        Self::new(self.value.clone(), uvec2(self.tag.x, self.tag.y))
    }
}

#[derive(Clone)]
struct Derived(Option<Whole>);

pub fn run(x: In) -> Out {
    let (least, tag) = (Whole(x.u.x % 5), x.u.zw() % 9);
    let above = (0..9).filter(move |&item| item > [least][0].0).cycle().take(9).sum();
    let borrowed = [&least, &Whole(2)].into_iter().cycle().take(5).map(|each| each.0).sum();
    let mut tagged = (0..3).map(|item| Tagged::new(Whole(item), tag)).peekable();
    tagged.peek();
    let peeked = tagged.clone().map(|each| each.value.0 + each.tag.y).sum::<u32>() + tagged.count() as u32;
    let derived = core::iter::once(Derived(Some(least))).cycle().take(3).filter_map(|each| Some(each.0?.0)).sum();
    Out { f: Vec4::ZERO, u: uvec4(above, borrowed, peeked, derived) }
}
