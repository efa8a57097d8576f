//! Statements, patterns and types that a `macro_rules!` is given.

use shades_tests::Trace;

macro_rules! statements {
    ($separated:ident, $unseparated:ident, $n:ident, [$($statement:stmt),*], $result:expr) => {
        fn $separated(mut $n: u32) -> u32 {
            $($statement;)*
            $result
        }

        fn $unseparated(mut $n: u32) -> u32 {
            $($statement)*
            $result
        }
    };
}
statements!(
    separated,
    unseparated,
    n,
    [let half = n / 2, n += half, n ^= 1, let Some(n) = n.checked_sub(4) else { return 1 }, let last: u32, last = 2],
    n * last
);

macro_rules! patterns {
    ($name:ident, $pattern:pat) => {
        fn $name(n: u32) -> [u32; 4] {
            let bound = match n {
                same @ $pattern => same,
                _ => 9,
            };
            let behind = match &n {
                &$pattern => 1,
                _ => 2,
            };
            [bound, behind, matches!(&n, &$pattern) as u32, matches!(Some(n), Some($pattern)) as u32]
        }
    };
}
patterns!(choice, 1 | 2 | 5);
patterns!(closed, 1..=3);
patterns!(open, 4..);

macro_rules! bindings {
    ($name:ident, $pattern:pat, $result:expr) => {
        fn $name(n: &u32) -> u32 {
            let &$pattern = n;
            $result
        }
    };
}
bindings!(copied, mut copy, {
    copy += 1;
    copy
});

macro_rules! types {
    ($name:ident, $number:ty, $closure:ty) => {
        fn $name(n: u32, apply: &$closure) -> [u32; 2] {
            assert!(n as $number < 100);
            [(n as $number < 3) as u32, apply((n as $number << 2) as u32)]
        }
    };
}
types!(cast, i32, impl Fn(u32) -> u32 + Copy);

macro_rules! blocks {
    ($name:ident, $n:ident, $block:block, $branch:expr, $value:block, $statement:stmt) => {
        #[allow(unused_braces)]
        fn $name(mut $n: u32) -> [u32; 4] {
            let mut other = 1;
            let lent = &mut other;
            $block *lent += 1;
            #[allow(unused)]
            $block *lent += 2;
            $branch *lent += 4;
            let arm = match $n % 3 {
                0 => $value
                1 => $value.count_zeros(),
                _ => 1 + $value,
            };
            let negated = { $block !$n };
            let scaled = { $statement ($n + 1) * 2 };
            $block [other, arm, negated, scaled ^ $n]
        }
    };
}
blocks!(after_blocks, n, { n ^= 9 }, if n > 4 { n += 2 }, { n / 2 }, n += 1);

macro_rules! forwarded {
    ($value:literal) => {
        mod inner {
            macro_rules! constant {
                ($literal:literal $name:ident) => {
                    pub fn $name() -> u32 {
                        $literal
                    }
                };
            }
            constant! { $value three }
        }
    };
}
forwarded!(3);

pub fn run(x: In) -> Out {
    let [mut a, mut b, mut c] = [Trace(0); 3];
    let n = x.u.x % 8;
    a.all([separated(n), unseparated(n)]);
    b.all(choice(n));
    b.all(closed(n));
    b.all(open(n));
    c.all(cast(n, &|n| n + 1));
    c.all(after_blocks(n));
    c.note(inner::three());
    Out { f: Vec4::ZERO, u: uvec4(a.0, b.0, c.0, copied(&n)) }
}
