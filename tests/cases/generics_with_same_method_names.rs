//! One name in two traits and in inherent impls of a generic type, general and special.

pub trait Area {
    fn size(&self) -> f32;
    fn mapped<F: Fn(f32) -> f32>(&self, change: F) -> f32 {
        change(self.size())
    }
}

pub trait Perimeter {
    fn size(&self) -> f32;
}

pub trait Side: Copy {
    fn side(self) -> f32;
}

impl Side for f32 {
    fn side(self) -> f32 {
        self
    }
}

impl Side for u32 {
    fn side(self) -> f32 {
        (self % 8) as f32
    }
}

pub struct Square<T: Side, const SCALE: u32>(T);

impl<T: Side, const SCALE: u32> Area for Square<T, SCALE> {
    fn size(&self) -> f32 {
        self.0.side() * self.0.side() * SCALE as f32
    }
}

impl<T: Side, const SCALE: u32> Perimeter for Square<T, SCALE> {
    fn size(&self) -> f32 {
        self.0.side() * 4.0
    }
}

impl<const SCALE: u32> Square<u32, SCALE> {
    fn size(&self) -> f32 {
        -1.0
    }
}

impl<T: Side> Square<T, 2> {
    fn mapped<F: Fn(f32) -> f32>(&self, change: F) -> f32 {
        change(change(self.0.side()))
    }
}

pub fn run(x: In) -> Out {
    let (float, whole) = (Square::<f32, 1>(x.a.x), Square::<u32, 2>(x.u.x));
    let shift = |value: f32| value + x.b.x;
    Out { f: vec4(Area::size(&float) - Perimeter::size(&float), whole.size(), float.mapped(shift), whole.mapped(shift)), u: x.u }
}
