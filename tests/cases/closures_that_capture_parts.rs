//! A closure captures only the fields that its patterns and `..rest` take, and borrows what is `Copy` or compared.

#[derive(PartialEq, PartialOrd)]
struct Token(u32);

fn spend(token: Token) -> u32 {
    token.0
}

struct Purse {
    left: Token,
    right: Token,
}

#[derive(Clone, Copy)]
struct Tally<T> {
    count: T,
    step: u32,
}

fn total(tally: Tally<u32>) -> u32 {
    tally.count + tally.step
}

#[derive(Clone, Copy)]
struct Level(u32);

fn height(level: Level) -> u32 {
    level.0
}

fn stop() -> ! {
    unreachable!()
}

fn by_patterns(seed: u32) -> u32 {
    let mut purse = Purse { left: Token(seed), right: Token(3) };
    let mixed = || {
        let Purse { ref mut left, right } = purse;
        left.0 += 1;
        spend(right)
    };
    purse.right = Token(80);
    let first = mixed() + purse.right.0 + purse.left.0;

    let mut three = (Token(seed), Token(3), 4);
    let ends = || {
        let (token, .., ref mut count) = three;
        *count += 1;
        spend(token)
    };
    (three.0, three.1) = (Token(50), Token(60));
    first * 1000 + ends() + three.0.0 + three.1.0 + three.2
}

fn by_rest(seed: u32) -> u32 {
    let mut purse = Purse { left: Token(seed), right: Token(3) };
    let refilled = || {
        purse.right.0 += 1;
        Purse { left: Token(1), ..purse }
    };
    purse.left.0 += 5;
    purse.right = Token(90);
    refilled().right.0 * 1000 + purse.left.0 + purse.right.0
}

fn nested(seed: u32) -> u32 {
    let (mut level, mut tally, mut token) = (Level(seed), Tally { count: seed, step: 2 }, Token(seed % 3));
    let mut outer = || {
        let mut sum = 0;
        for round in 0..3 {
            let mut inner = || {
                (level.0, tally.count, token.0) = (level.0 + 1, tally.count + 2, token.0 + 1);
                height(level) + total(tally) + (token == Token(2)) as u32 + (Token(3) < token) as u32
            };
            sum += inner() + inner();
            (level, tally, token) = (Level(sum % 7), Tally { count: round, step: 1 }, Token(round));
        }
        sum
    };
    outer() * 1000 + outer() + level.0 + tally.count + token.0
}

/// The last read seems to show that the closure has borrowed the token.
fn beside_a_dead_end(seed: u32) -> u32 {
    let mut token = Token(seed);
    let consume = || {
        token.0 += 1;
        spend(token)
    };
    let spent = consume();
    if seed > 100 {
        stop();
    } else {
        token = Token(70);
    }
    spent + token.0
}

pub fn run(x: In) -> Out {
    let small = x.u % 9;
    Out { f: x.a, u: uvec4(by_patterns(small.x), by_rest(small.y), nested(small.z), beside_a_dead_end(small.w)) }
}
