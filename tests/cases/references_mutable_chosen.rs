//! A `&mut` is chosen at run time among variables, fields, variants and arrays.

use core::mem::{swap, take};
use core::ops::{Index, IndexMut};

#[derive(Clone, Copy, Default)]
struct Player {
    score: u32,
    moves: [u32; 3],
    bonus: Option<u32>,
}

impl Player {
    fn play(&mut self, value: u32) {
        self.moves[value as usize % 3] += 1;
        self.score = self.score * 3 + *self.bonus.get_or_insert(value);
    }

    fn digest(&self) -> u32 {
        digest(&self.moves) ^ self.score << 8 ^ self.bonus.unwrap_or(77)
    }
}

#[derive(Default)]
struct Game {
    white: Player,
    black: Player,
    is_whites_turn: bool,
}

impl Game {
    fn sides(&mut self) -> (&mut Player, &mut Player) {
        if self.is_whites_turn { (&mut self.white, &mut self.black) } else { (&mut self.black, &mut self.white) }
    }
}

struct Colour {
    red: f32,
    green: f32,
    blue: f32,
}

impl Index<usize> for Colour {
    type Output = f32;

    fn index(&self, channel: usize) -> &f32 {
        [&self.red, &self.green, &self.blue][channel]
    }
}

impl IndexMut<usize> for Colour {
    fn index_mut(&mut self, channel: usize) -> &mut f32 {
        match channel {
            0 => &mut self.red,
            1 => &mut self.green,
            _ => &mut self.blue,
        }
    }
}

enum State {
    Idle,
    Walking { timer: u32 },
    Falling { speed: u32, timer: u32 },
}

impl State {
    fn timer(&mut self) -> Option<&mut u32> {
        match self {
            Self::Walking { timer } | Self::Falling { timer, .. } => Some(timer),
            Self::Idle => None,
        }
    }
}

fn digest(values: &[u32]) -> u32 {
    values.iter().fold(1, |digest, value| digest.wrapping_mul(31) ^ value)
}

fn game(seed: UVec4) -> u32 {
    let mut game = Game { is_whites_turn: seed.x % 2 == 0, ..Game::default() };
    for turn in 0..seed.y % 6 {
        let (mover, other) = game.sides();
        mover.play(seed.z % 7 + turn);
        match seed.w >> turn & 7 {
            0 => swap(mover, other),
            1 => other.score += take(mover).score,
            // The loop has a copy, which the writes do not reach.
            _ => mover.moves.into_iter().for_each(|count| mover.moves[2] += count),
        }
        game.is_whites_turn = !game.is_whites_turn;
    }
    game.white.digest().wrapping_mul(5) ^ game.black.digest()
}

fn timers(seed: UVec4) -> u32 {
    let mut state = match seed.x % 3 {
        0 => State::Idle,
        1 => State::Walking { timer: 1 },
        _ => State::Falling { speed: 5, timer: 2 },
    };
    let mut spare = 0;
    let timer = state.timer().unwrap_or(&mut spare);
    let mut tick = |step| {
        *timer += step;
        *timer
    };
    let seen = tick(10) + tick(seed.y % 4);
    let left = match state {
        State::Idle => 0,
        State::Walking { timer } => timer,
        State::Falling { speed, timer } => speed * 20 + timer,
    };
    digest(&[seen, left, spare])
}

fn ping_pong(seed: UVec4) -> u32 {
    let (mut front, mut back) = ([seed.x % 9, 1, 2, 3], [0; 5]);
    let (mut from, mut to): (&mut [u32], &mut [u32]) = (&mut front, &mut back[1..]);
    for _ in 0..seed.y % 5 {
        (0..4).for_each(|index| to[index] = from[index] + from[(index + 1) % 4]);
        swap(&mut from, &mut to);
    }
    from.sort();
    let rest: &mut [u32] = if seed.z % 2 == 0 { &mut to[2..] } else { &mut [] };
    rest.fill(seed.w % 5);
    digest(&front) ^ digest(&back) << 3
}

fn largest(seed: UVec4) -> u32 {
    let (mut first, mut second, mut floor) = ([seed.x % 9, seed.y % 9], [seed.z % 9, seed.w % 9], 4);
    let mut best = &mut floor;
    for value in first.iter_mut().chain(&mut second) {
        if *value > *best {
            best = value;
        }
    }
    // The first operand is read before the second writes.
    *best = *best + { *best = 20; *best };
    digest(&[digest(&first), digest(&second), floor])
}

pub fn run(x: In) -> Out {
    let mut colour = Colour { red: x.a.x, green: x.a.y, blue: x.a.z };
    colour[x.u.x as usize % 3] = colour[x.u.y as usize % 3] * 2.0;
    let (mut vector, mut matrix) = (vec4(colour.red, colour.green, colour.blue, 1.0), Mat4::IDENTITY);
    let column = if x.i.x < 0 { &mut vector } else { matrix.col_mut(x.u.z as usize % 4) };
    column[x.u.w as usize % 4] += 1.0;
    *column *= 0.5;
    Out { f: vector + matrix * vec4(1.0, 2.0, 3.0, 4.0), u: uvec4(game(x.u), timers(x.u), ping_pong(x.u), largest(x.u)) }
}
