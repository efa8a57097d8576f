//! Branches and elements that go through `Deref` to reach the type of another, where nothing else expects one.

use core::ops::{Deref, DerefMut};

struct Light(u32);

/// It counts how often it is lent.
struct Lamp(u32, Light);

impl Deref for Lamp {
    type Target = Light;

    fn deref(&self) -> &Light {
        &self.1
    }
}

impl DerefMut for Lamp {
    fn deref_mut(&mut self) -> &mut Light {
        self.0 += 1;
        &mut self.1
    }
}

struct Room(u32, Lamp);

impl Deref for Room {
    type Target = Lamp;

    fn deref(&self) -> &Lamp {
        &self.1
    }
}

struct Stack([u32; 3], usize);

impl Deref for Stack {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0[..self.1]
    }
}

const IS_LIT: bool = true;

fn either(first: bool, lamp: &Lamp, light: &Light) -> u32 {
    let chosen = if first { lamp } else { light };
    chosen.0
}

pub fn run(x: In) -> Out {
    let (room, mut lamp, mut light) = (Room(1, Lamp(2, Light(3))), Lamp(4, Light(5)), Light(6));
    let (index, is_first) = (x.u.x as usize % 2, x.u.y % 2 == 0);
    let stack = Stack([1, 2, 3], 2);

    let matched = match x.u.z % 3 {
        0 => &lamp,
        1 => &light,
        _ => &room,
    };
    let (early, late) = (if IS_LIT { &lamp } else { &light }, if !IS_LIT { &light } else { &lamp });
    let branches = [matched.0, early.0, late.0, either(is_first, &lamp, &light)];
    let elements =
        [[&lamp, &light][index].0, [&room, &lamp][index].0, [&stack, &[4; 4][..]][index].iter().sum(), room.0];

    let lent = if is_first { &mut lamp } else { &mut light };
    lent.0 += 1;
    for lent in [&mut light, &mut lamp] {
        lent.0 += 2;
    }
    let digits = |all: [u32; 4]| all.into_iter().fold(0, |number, digit| number * 32 + digit);
    Out { f: Vec4::ZERO, u: uvec4(digits(branches), digits(elements), lamp.0, lamp.1.0 * 32 + light.0) }
}
