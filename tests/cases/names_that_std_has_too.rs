//! A turbofish reaches the user's function, although one of std's has its name.

struct Bits(u32);

impl Bits {
    fn find_by_key<const SHIFT: u32, K: Into<u32>>(&self, key: K) -> u32 {
        self.0 >> SHIFT ^ key.into()
    }

    fn map<F: Fn(u32) -> u32, const SHIFT: u32>(&self, each: F) -> u32 {
        each(self.0 >> SHIFT)
    }

    fn ok_or<const OTHER: u32>(&self) -> u32 {
        self.0.max(OTHER)
    }
}

trait Pick {
    fn get<const AT: usize>(&self) -> u32;
}

impl Pick for [u32; 4] {
    fn get<const AT: usize>(&self) -> u32 {
        self[AT]
    }
}

const LEAST: u32 = 9;

pub fn run(x: In) -> Out {
    let bits = Bits(x.u.x);
    let picked = <[u32; 4]>::get::<3>(&x.u.to_array());
    let u = uvec4(bits.find_by_key::<3, _>(x.u.y), bits.map::<_, 2>(|it| it ^ 5), bits.ok_or::<LEAST>(), picked);
    Out { f: Vec4::ZERO, u }
}
