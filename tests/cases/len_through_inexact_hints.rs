//! The `len` of an iterator comes from its `size_hint`, which may ask an adaptor that does not know its own length.

struct Padded<I: Iterator>(I, usize);

impl<I: Iterator> Iterator for Padded<I> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.1 = self.1.checked_sub(1)?;
        Some(1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.size_hint().0 + self.1;
        (len, Some(len))
    }
}

impl<I: Iterator> ExactSizeIterator for Padded<I> {}

pub fn run(x: In) -> Out {
    let items = 0..x.u.x & 7;
    let lens = [
        Padded(items.clone().filter(|_| false), 3).len(),
        Padded(items.clone().take_while(|_| false), 3).len(),
        Padded(items.clone().map_while(Some), 3).len(),
        Padded(items.map(|item| item + 1).skip(1), 3).len(),
    ];
    Out { f: Vec4::ZERO, u: UVec4::from_array(lens.map(|len| len as u32)) }
}
