//! `FnMut`, `FnOnce` and `move` closures own or share their state exactly as in Rust.

use shades_tests::Trace;

struct Account {
    balance: u32,
    fee: u32,
}

fn repeat(times: u32, mut action: impl FnMut(u32)) {
    for turn in 0..times {
        action(turn);
    }
}

fn once<T>(make: impl FnOnce() -> T) -> T {
    make()
}

fn compose(first: impl Fn(u32) -> u32, second: &impl Fn(u32) -> u32, value: u32) -> u32 {
    second(first(value))
}

fn halve(value: u32) -> u32 {
    value / 2
}

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c, mut d] = [Trace(0); 4];
    let mut count = x.u.x % 5;
    let mut counter = move || {
        count += 1;
        count
    };
    count += 100;
    a.all([counter(), counter(), count]);
    let mut twin = counter;
    repeat(x.u.y % 3, |_| _ = twin());
    a.all([counter(), twin(), once(counter), counter()]);

    let mut account = Account { balance: x.u.z % 50, fee: 1 };
    let mut pay = |amount: u32| account.balance += amount;
    account.fee += 1;
    repeat(3, &mut pay);
    pay(account.fee);
    let frozen = move || account.fee;
    account.fee = 9;
    b.all([account.balance, frozen(), account.fee]);

    for turn in 0..2 {
        let mut own = turn;
        let mut nested = |step: u32| {
            let mut inner = || {
                own += step;
                if own > 3 {
                    return 0;
                }
                own
            };
            inner() + inner()
        };
        c.all([nested(1), nested(x.u.w % 3)]);
        c.note(own);
    }

    let offset = x.u.x % 7;
    let shifted = |value: u32| value + offset;
    let offset = 1000;
    let named = halve;
    d.all([
        compose(halve, &shifted, x.u.y),
        compose(shifted, &named, offset),
        (|(p, q): (u32, u32)| p ^ q)((1, x.u.z)),
    ]);
    let mut total = 0;
    let sums = [1, 2, x.u.w % 9].map(|value| {
        total += value;
        total
    });
    d.all(sums);
    Out { f: x.a, u: uvec4(a.0, b.0, c.0, d.0) }
}
