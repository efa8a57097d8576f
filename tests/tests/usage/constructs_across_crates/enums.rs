use shades_core::prelude::*;
use shades_strict_library::constructs::enums::Side::{self, Left, Right};
use shades_strict_library::constructs::enums::{Command, Slot, cost, decode, program_cost};
use shades_tests::{In, Out, Trace, case};

#[shader]
#[derive(Clone, Copy)]
enum Order {
    Face(Side),
    Obey(Command),
}

#[shader]
fn score(first: Command, second: Option<Command>) -> u32 {
    match (first, second) {
        (Command::Rest, None | Some(Command::Rest)) => 1,
        (Command::Turn(Left, steps @ (0..3 | 7)), _) => 10 + steps,
        (Command::Turn(side, _), Some(next @ Command::Turn(other, 2..))) if side != other => 100 + cost(next),
        (Command::Jump { to: [1, rest @ ..] }, _) | (_, Some(Command::Jump { to: [rest @ .., 1] })) => 200 + rest[0],
        (Command::Turn(side, _), _) => side as u32,
        _ => 0,
    }
}

#[shader]
fn second_side(mut bits: u32) -> Option<Side> {
    decode(&mut bits)?;
    let Command::Turn(side, _) = decode(&mut bits)? else { return None };
    Some(side)
}

#[shader]
fn run(x: In) -> Out {
    let [mut inside, mut patterns, mut options, mut held] = [Trace(0); 4];
    inside.maybe(program_cost(x.u.x));
    inside.note(cost(Command::Jump { to: [x.u.y % 2, x.u.z % 2] }));

    let (mut bits, mut last) = (x.u.y, None);
    while let Some(command) = decode(&mut bits) {
        patterns.note(score(command, last.replace(command)));
        patterns.test(matches!(command, Command::Turn(Right, steps) if steps > 2));
        if let Command::Jump { to: [column, row] } = command {
            patterns.note(column * 3 + row);
        }
    }

    let side = second_side(x.u.z);
    options.test(side.is_some());
    options.test(last.is_none());
    options.test(side.is_some_and(|side| side == Left));
    options.note(side.or(second_side(x.u.w)).unwrap_or(Right) as u32);
    options.note(last.and_then(|command| second_side(x.u.x ^ cost(command))).map_or(0, |side| side as u32));
    options
        .note(last.map(cost).filter(|&cost| cost > 5).unwrap_or_else(|| score(Command::Turn(Left, x.u.w % 8), last)));

    let mut slot = side.map(Order::Face).or_else(|| last.take().map(Order::Obey)).map_or(Slot::Free, Slot::Taken);
    held.note(match slot.release() {
        Some(Order::Face(side)) => side as u32,
        Some(Order::Obey(command)) => 10 + cost(command),
        None => 0,
    });
    held.test(matches!(slot, Slot::Free) && last.is_none());
    Out { f: Vec4::ZERO, u: uvec4(inside.0, patterns.0, options.0, held.0) }
}

#[test]
fn enums_options_and_patterns() {
    case!(run).check();
}
