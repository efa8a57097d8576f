//! Enums, `Option` and patterns.

use gpu::prelude::*;

/// It has no data.
#[shader]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The lower one.
    Left = 2,
    /// The higher one.
    Right = 5,
}

/// It has each form of variant.
#[shader]
#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// Does nothing.
    Rest,
    /// By some steps.
    Turn(Side, u32),
    /// To a cell.
    Jump {
        /// Its coordinates.
        to: [u32; 2],
    },
}

/// It can hold another crate's type.
#[shader]
#[derive(Clone, Copy, Debug)]
pub enum Slot<T> {
    /// It holds nothing.
    Free,
    /// It holds this.
    Taken(T),
}

#[shader]
impl<T: Copy> Slot<T> {
    /// Frees it.
    pub const fn release(&mut self) -> Option<T> {
        let Self::Taken(value) = *self else { return None };
        *self = Self::Free;
        Some(value)
    }
}

/// Takes a command from the low bits.
#[shader]
pub const fn decode(bits: &mut u32) -> Option<Command> {
    let (code, operand) = (*bits % 5, *bits / 5 % 8);
    *bits /= 40;
    Some(match code {
        0 => return None,
        1 => Command::Rest,
        2 => Command::Turn(Side::Left, operand),
        3 => Command::Turn(Side::Right, operand),
        _ => Command::Jump { to: [operand % 3, operand / 3] },
    })
}

/// Uses each kind of pattern.
#[shader]
#[must_use]
pub const fn cost(command: Command) -> u32 {
    match command {
        Command::Rest | Command::Turn(_, 0) => 1,
        Command::Turn(side, steps @ 1..=3) => side as u32 * steps,
        Command::Turn(side, steps) if matches!((side, steps), (Side::Left, 4 | 6)) => 20,
        Command::Jump { to: [0, far] | [far, 0] } => 30 + far,
        Command::Turn(..) | Command::Jump { .. } => 40,
    }
}

/// The costs of the commands in `bits`, as digits. There must be a first one.
#[shader]
#[must_use]
pub fn program_cost(mut bits: u32) -> Option<u32> {
    let mut total = decode(&mut bits).map(cost)?;
    while let Some(command) = decode(&mut bits) {
        if let Command::Jump { to: [.., last] } = command {
            total += last.checked_sub(1).unwrap_or(7);
        }
        total = total.wrapping_mul(41).wrapping_add(cost(command));
    }
    Some(total).filter(|total| total % 4 != 0).and_then(|total| total.checked_sub(2)).or(Some(0))
}
