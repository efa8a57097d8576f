//! A blanket impl over `?Sized` reaches slices, also through the trait of another.

trait Ends {
    fn ends(&self) -> u32;
}

impl<T> Ends for T
where
    T: Total + ?Sized,
{
    fn ends(&self) -> u32 {
        self.total() * 16 + self.one()
    }
}

trait Total {
    fn total(&self) -> u32;
}

impl<T: AsRef<[u32]> + ?Sized> Total for T {
    fn total(&self) -> u32 {
        self.as_ref().iter().sum()
    }
}

trait One {
    fn one(&self) -> u32 {
        1
    }
}

impl<T: ?Sized> One for T {}

fn of_any<E: Ends + ?Sized>(value: &E) -> u32 {
    value.ends()
}

pub fn run(x: In) -> Out {
    let lanes = (x.u % 8).to_array();
    let rest = &lanes[x.u.x as usize % 4..];
    Out { f: Vec4::ZERO, u: uvec4(rest.total() + rest.one(), rest.ends(), lanes.ends(), of_any(rest)) }
}
