use shades_core::prelude::*;

#[shader]
trait Bytes {
    fn to_le_bytes(self) -> [u32; 4];
}

#[shader]
impl Bytes for u32 {
    fn to_le_bytes(self) -> [u32; 4] {
        [self & 0xff, self >> 8 & 0xff, self >> 16 & 0xff, self >> 24]
    }
}

#[shader]
fn lowest(word: u32) -> u32 {
    word.to_le_bytes()[0] as u32
}

fn main() {}
