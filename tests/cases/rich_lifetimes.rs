//! Named lifetimes on functions, structs and impls.

pub struct View<'a> {
    values: &'a [f32; 4],
    offset: usize,
}

impl<'a> View<'a> {
    fn new(values: &'a [f32; 4], offset: usize) -> Self {
        Self { values, offset }
    }
    fn get(&self, index: usize) -> &'a f32 {
        &self.values[(index + self.offset) % 4]
    }
}

pub trait Total {
    fn total(&self) -> f32;
}

impl Total for View<'_> {
    fn total(&self) -> f32 {
        self.get(0) + *self.get(1)
    }
}

impl<T: Total> Total for &T {
    fn total(&self) -> f32 {
        T::total(self) * 2.0
    }
}

fn larger<'a, 'b: 'a>(a: &'a Vec4, b: &'b Vec4) -> &'a Vec4 {
    if a.x > b.x { a } else { b }
}

fn first<'a, T: Copy>(values: &'a [T]) -> T
where
    T: 'a,
{
    values[0]
}

fn total_of(anything: impl Total) -> f32 {
    anything.total()
}

fn each(point: Vec4, visit: impl for<'v> Fn(&'v Vec4) -> f32) -> f32 {
    visit(&point)
}

pub fn run(x: In) -> Out {
    let values = x.a.to_array();
    let view = View::new(&values, x.u.x as usize % 4);
    Out {
        f: vec4(view.total(), total_of(&view), larger(&x.a, &x.b).y, first(&values) + each(x.b, |point| point.w)),
        u: x.u,
    }
}
