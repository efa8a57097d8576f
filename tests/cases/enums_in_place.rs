//! Enums are changed through `&mut` patterns, nested in each other, and matched while they change.

use shades_tests::Trace;

#[derive(Clone, Copy, PartialEq, PartialOrd, Default)]
enum State {
    #[default]
    Idle,
    Moving {
        speed: f32,
        laps: [u32; 2],
    },
    Waiting(Option<Side>, u32),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Side {
    Left = -1,
    Right = 4,
}

impl State {
    fn step(&mut self, input: u32) -> u32 {
        match self {
            Self::Idle if input % 2 == 0 => *self = Self::Moving { speed: 1.0, laps: [input, 0] },
            Self::Idle => *self = Self::Waiting((input > 3).then_some(Side::Left), input),
            Self::Moving { laps: [0, done], .. } => *self = Self::Waiting(Some(Side::Right), *done),
            Self::Moving { speed, laps } => {
                *speed *= 2.0;
                laps[0] /= 4;
                laps[input as usize % 2] += input / 6;
            }
            Self::Waiting(side @ Some(Side::Left), _) => *side = None,
            &mut Self::Waiting(side, left) => {
                *self = if left < 2 { Self::default() } else { Self::Waiting(side, left / 3) };
                return left ^ side.map_or(0, |side| side as i32 as u32);
            }
        }
        1
    }
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut states = [State::Idle; 2];
    for turn in 0..x.u.y % 9 {
        a.note(states[(x.u.z >> turn) as usize & 1].step(x.u.x >> (turn * 3) & 7));
    }
    b.all([states[0] == states[1], states[0] < states[1]].map(u32::from));
    let mut speed = 0.0;
    match states[0] {
        State::Moving { speed: own, laps } => {
            states[0] = State::Idle;
            speed = own;
            c.all(laps);
        }
        State::Waiting(_, ref mut left) => *left += 1,
        State::Idle => {}
    }
    d.note(states[0].step(1));
    Out { f: Vec4::splat(speed), u: uvec4(a.0, b.0, c.0, d.0) }
}
