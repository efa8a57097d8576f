//! A slice that is advanced in place, as parsers and writers do it.

use core::mem::take;
use core::ops::AddAssign;

trait Read {
    fn read(&mut self) -> u32;

    fn read_two(&mut self) -> u32 {
        self.read() ^ self.read().rotate_left(1)
    }
}

impl Read for &[u32] {
    fn read(&mut self) -> u32 {
        let first = self[0];
        *self = &self[1..];
        first
    }
}

impl Read for Option<&[u32]> {
    fn read(&mut self) -> u32 {
        if let Some(words) = self { words.read() } else { 0 }
    }
}

struct Skip(usize);

impl AddAssign<Skip> for &[u32] {
    fn add_assign(&mut self, count: Skip) {
        *self = &self[count.0..];
    }
}

fn skip_one(words: &mut &[u32]) {
    *words = &words[1..];
}

fn third(mut words: &[u32]) -> u32 {
    skip_one(&mut words);
    words.read();
    words[0]
}

struct Reader<'a> {
    words: &'a [u32],
    count: u32,
}

impl Reader<'_> {
    fn skip(&mut self) {
        let Self { words, count } = self;
        skip_one(words);
        *count += words.len() as u32;
    }
}

trait Write {
    fn write(&mut self, value: u32);
}

impl Write for &mut [u32] {
    fn write(&mut self, value: u32) {
        let (first, rest) = take(self).split_at_mut(1);
        first[0] = value;
        *self = rest;
    }
}

pub fn run(x: In) -> Out {
    let lanes = x.u.to_array();
    let (mut words, mut maybe, mut reader) = (&lanes[..], Some(&lanes[..]), Reader { words: &lanes, count: 0 });
    for _ in 0..x.u.x % 2 {
        words.read();
    }
    words += Skip(1);
    maybe.read();
    if let Some(inner) = &mut maybe {
        skip_one(inner);
    }
    reader.skip();
    let mut written = [0; 4];
    let mut rest = &mut written[..];
    for value in 0..x.u.y % 4 {
        rest.write(value + 1);
    }
    Out {
        f: vec4(written[0] as f32, written[1] as f32, written[2] as f32, reader.count as f32),
        u: uvec4(words.read_two(), maybe.read(), reader.words.read_two() ^ reader.words[0], third(&lanes)),
    }
}
