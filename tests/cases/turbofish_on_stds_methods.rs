//! std's methods with their generic arguments written out, beside methods of one's own with those names.

use core::ops::{Range, RangeFrom};

struct Mask(u32);

impl Mask {
    fn contains<const BIT: u32>(&self, other: &u32) -> bool {
        (self.0 & other) >> BIT & 1 == 1
    }

    fn get<const BIT: u32>(&self, shift: u32) -> u32 {
        self.0 >> (BIT + shift) & 1
    }
}

pub fn run(x: In) -> Out {
    let (small, mask) = (x.u.x % 5, Mask(x.u.y));
    let tests = [
        (1..3).contains::<u32>(&small),
        (1..=3).contains::<_>(&small),
        (0.0..).contains::<f32>(&x.a.x),
        (..2).contains::<u32>(&small),
        Range::contains::<u32>(&(2..4), &small),
        mask.contains::<1>(&x.u.z),
    ];
    let mut lanes = x.u.to_array().map::<_, u32>(|lane| lane % 16);
    lanes.sort_by_key::<u32, _>(|lane| 15 - lane);
    lanes.copy_within::<Range<usize>>(0..1, 2);
    if let Some(lane) = lanes.get_mut::<usize>(small as usize) {
        *lane += mask.get::<2>(1);
    }
    let rest = lanes.get::<RangeFrom<usize>>(small as usize..).map_or(0, |rest| rest.iter().sum());
    let chosen = (small > 1).then_some::<u32>(3).ok_or::<u32>(4).unwrap_or_else(|error| error);
    let mapped = Option::map::<u32, _>(<[u32]>::get::<usize>(&lanes, small as usize), |lane| lane + 1);
    let bits = tests.into_iter().fold(0, |bits, holds| bits * 2 + u32::from(holds));
    let paired: u32 = lanes.iter().zip::<Range<u32>>(1..9).map(|(a, b)| a * b).chain::<[u32; 2]>([4, 5]).sum();
    let joined = mapped.and::<f32>(Some(2.0)).zip::<u32>(mapped).ok_or(0).or::<()>(Ok((3.0, 9))).unwrap_or_default();
    Out { f: Vec4::splat(joined.0), u: uvec4(bits, rest + paired, chosen + joined.1, mapped.unwrap_or(0)) }
}
