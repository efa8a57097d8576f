//! The operators and library calls that programs use, as [rules](super::rule): a weight, a result and a text.
//!
//! No rule can panic, and each keeps `f32` and `usize` within the bounds that [`Ty`](super::types::Ty) states.
//! Each text is one operand, and is not a place.

use super::rule::Rule;

type Table = &'static [(usize, &'static str, &'static [&'static str])];

pub fn rules() -> Vec<Rule> {
    let groups = [NUMBERS, VECTORS, VALUES, REFERENCES, ITERATORS, CONSUMERS].concat();
    groups
        .into_iter()
        .flat_map(|(weight, result, texts)| texts.iter().map(move |text| Rule::parse(weight, result, text)))
        .collect()
}

/// For a `Result` that is called `R`, of `A` or `B`.
#[rustfmt::skip]
pub const RESULTS: [(&str, &str); 9] = [
    ("R", "$?A.ok_or($B)"), ("R", "$R.map(${A>A})"), ("R", "$R.map_err(${B>B})"), ("R", "$R.and_then(${A>R})"), ("R", "$R.or($R)"),
    ("?A", "$R.ok()"), ("?B", "$R.err()"), ("A", "$R.unwrap_or_else(${B>A})"), ("b", "$.R.is_ok()"),
];

#[rustfmt::skip]
const NUMBERS: Table = &[
    (12, "I", &["($I + $'I)", "($I - $'I)", "($I * $'I)", "($I ^ $'I)", "($J as $:I)"]),
    (4, "I", &[
        "($I & $'I)", "($I | $'I)", "(!$I)", "($I << $J)", "($I >> $J)", "($I >> ($J & 7))", "($I % 5)", "($I / 3)", "($I & 15)",
        "(($I | 1) / ($I | 1))", "(($I | 1) % ($I | 1))", "($I / (($I & 15) + 1))", "($I % (($I & 3) + 1))",
        "($I - $I * $I ^ $I >> 3 & $I)", "($I - ($I - $I))", "($b as $:I)", "($z as $:I)", "($f as $:I)",
        "$I.min($'I)", "$I.max($'I)", "$I.clamp(2, 9)",
    ]),
    (1, "I", &[
        "$I.wrapping_div($I | 1)", "$I.wrapping_rem_euclid($I | 1)", "$I.rem_euclid(7)", "$I.saturating_add($'I)",
        "$I.saturating_sub($'I)", "$I.saturating_mul($'I)", "$I.wrapping_neg()", "$I.rotate_left($'u)", "$I.wrapping_shr($'u)",
        "$I.pow($u % 4)", "$I.pow(2)", "$I.swap_bytes()", "$I.reverse_bits()", "(($f * 268435456.0) as $:I)", "$:I::from($b)",
        "core::cmp::max($I, $'I)", "$:I::min($I, $'I)", "$:I::MAX", "$:I::MIN", "($&I + $I)", "($.I.cmp($&I) as $:I)",
    ]),
    (3, "u", &["$I.count_ones()", "$I.leading_zeros()", "$I.trailing_zeros()", "$I.abs_diff($'I)", "$i.unsigned_abs()"]),
    (20, "u", &["$A.digest()"]),
    (4, "i", &["(-$i)", "$i.abs()", "$i.signum()", "($i % -4)", "($i / -2)"]),
    (20, "z", &["(($u % 7) as usize)", "(($i & 3) as usize)", "(($z + $'z) % 9)", "$z.saturating_sub($'z)", "($z / 2)", "$z.min($'z)", "($b as usize)", "$&[A.len()"]),
    (8, "f", &[
        "($f + $'f).clamp(-64.0, 64.0)", "($f - $'f).max(-64.0).min(64.0)", "($f.clamp(-8.0, 8.0) * $f.clamp(-8.0, 8.0)).floor()",
        "(-$f)", "$f.abs()", "$f.min($'f)", "$f.max($'f)", "$f.round()", "$f.ceil()", "$f.trunc()", "$f.fract()", "($f % 4.0)",
        "(($I % 100) as f32)", "(($I % 64) as f32 * 0.125)", "($z as f32)",
    ]),
    (20, "b", &["($S < $'S)", "($S >= $'S)", "($I > $'I)", "($I <= $'I)", "($I & 1 == 0)", "($I % 3 != 1)", "($b && $b)", "($b || $b)", "(!$b)"]),
    (4, "b", &[
        "($S == $'S)", "($z < $'z)", "($b & $b)", "($b | $b)", "($b ^ $b)", "($b == $b)", "($b || $b && $b)", "($.E == $E)", "($.E != $E)",
        "($.O < $O)", "($.O >= $O)", "($&E == $&E)", "($&[E == $&[E)", "($I..$I).contains($&I)", "$.I.cmp($&I).then($.J.cmp($&J)).is_lt()",
    ]),
    (3, "?I", &["$I.checked_add($'I)", "$I.checked_sub($'I)", "$I.checked_mul($'I)", "$I.checked_div($'I)", "$I.checked_shl($'u)"]),
    (10, "(Ib)", &["$I.overflowing_add($'I)", "$I.overflowing_mul($'I)"]),
];

#[rustfmt::skip]
const VECTORS: Table = &[
    (8, "<I", &[
        "($<I + $<I)", "($<I - $I)", "($I * $<I)", "($<I ^ $<I)", "(!$<I)", "($<I >> $u)", "($<I << $J)", "($<I % 5)",
        "(($<I | 1) / ($<I | 1))", "$<I.wrapping_mul($<I)", "$<I.saturating_add($<I)",
    ]),
    (8, "<f", &["($<f + $<f).fract()", "($<f - $f).clamp($:<f::splat(-9.0), $:<f::splat(9.0))", "(-$<f)", "$<f.abs()", "$<f.floor()", "($<I % 9).as_vec$N()", "$.m.row($z % $N)"]),
    (8, "<i", &["(-$<i)", "$<i.signum()", "$<u.as_ivec$N()", "$<f.as_ivec$N()"]),
    (8, "<u", &["$<i.as_uvec$N()", "$<f.as_uvec$N()"]),
    (6, "<S", &[
        "$:<S::splat($'S)", "$<S.min($<S)", "$<S.max($<S)", "$<S.with_y($'S)", "$:<S::select($<S.cmplt($<S), $<S, $<S)", "$<S.map(${S>S})",
    ]),
    (12, "2S", &["$2S.yx()", "$3S.zx()", "$4S.ww()", "$3S.truncate()", "$:2S::from($(SS))"]),
    (12, "3S", &["$2S.yxy()", "$3S.zxy()", "$4S.wzx()", "$2S.extend($'S)", "$4S.truncate()", "$3S.with_zx($2S)"]),
    (12, "4S", &["$2S.xxyy()", "$3S.zyxz()", "$4S.wzyx()", "$3S.extend($'S)", "$:4S::from(($2S, $2S))"]),
    (3, "I", &["$<I.dot($<I)", "$<I.element_sum()"]),
    (3, "S", &["$<S.max_element()", "{ $.<S.to_array()[1] }"]),
    (4, "b", &["$<S.cmpge($<S).any()", "($<S.cmpne($<S) & !$<S.cmplt($<S)).all()"]),
    (3, "u", &["$<S.cmpgt($<S).bitmask()"]),
    (20, "m", &["$.m.transpose()", "(-$m)", "$:m::from_diagonal($<f)"]),
];

#[rustfmt::skip]
const VALUES: Table = &[
    (45, "A", &["$A.seen($*t)"]),
    (6, "A", &["core::mem::replace($*A, $A)", "$?A.unwrap_or($A)", "({ *$&A })", "({ *$*A })"]),
    (1, "A", &[
        "$?A.unwrap_or_else(${>A})", "$?X.map_or($A, ${X>A})", "$?B.map_or_else(${>A}, ${B>A})", "$.A.clone()",
        "{ *$!?A.get_or_insert($A) }", "{ *$!?A.get_or_insert_with(${>A}) }", "{ *$?&A.unwrap_or($&A) }", "Some($A).unwrap()",
    ]),
    (1, "D", &["<$:D>::default()", "core::mem::take($*D)", "$?D.unwrap_or_default()"]),
    (4, "b", &["$.?A.is_some()", "$.?A.is_none()", "$?X.is_some_and(${X>b})", "$?A.is_none_or(${A>b})", "$&[A.is_empty()", "$&[E.contains($&E)"]),
    (25, "?A", &["$b.then_some($A)"]),
    (5, "?A", &[
        "$b.then(${>A})", "$?X.map(${X>A})", "$?X.and_then(${X>?A})", "$?A.filter(${&A>b})", "$?A.or($?A)", "$?A.or_else(${>?A})",
        "$?A.xor($?A)", "$?B.and($?A)", "$??A.flatten()", "$?&A.copied()", "$?&A.cloned()", "$!?A.take()", "$!?A.take_if(${*A>b})", "$?A.inspect(${&A>()})", "$+?A.replace($A)",
    ]),
    (20, "?(AB)", &["$?A.zip($?B)"]),
    (15, "#A", &["$#B.map(${B>A})", "core::array::from_fn::<_, $M, _>(${z>A})", "[$A; $M]"]),
    (6, "()", &[
        "core::mem::swap($*A, $*A)", "$!#A.swap($z % $M, $z % $M)", "$*[A.reverse()", "$*[A.fill($A)", "$!#A.copy_from_slice($&#A)",
        "(*$*A = $=A)", "assert!($b || true)", "debug_assert!($=b || true)", "drop($A)",
    ]),
    (10, "()", &[
        "($+<I += $<I)", "($+<I *= $I)", "($+<f -= $<f.fract())",
    ]),
];

#[rustfmt::skip]
const REFERENCES: Table = &[
    (4, "&A", &["(&*$*A)", "(&$&]A[0])", "either($b, $&A, $&A)", "$?&A.unwrap_or($&A)"]),
    (4, "*A", &["(&mut $*]A[0])", "element($*]A, $u)", "$!?A.insert($A)", "$!?A.get_or_insert($A)", "$?*A.unwrap_or($*A)", "after_swaps($u, $*A, $*A)"]),
    (4, "&[A", &["$&]A.split_at(1).1", "(&*$*[A)"]),
    (4, "&]A", &["$&#A.as_slice()", "either($b, $&]A, $&]A)"]),
    (4, "*[A", &["$*]A.split_at_mut(1).1", "after_swaps($u, $*[A, $*[A)"]),
    (4, "*]A", &["$!#A.as_mut_slice()", "after_swaps($u, $*]A, $*]A)"]),
    (6, "?&A", &["$&[A.get($z)", "$&[A.first()", "$&[A.last()", "$&?A.as_ref()", "$b.then_some($&A)", "$?&A.or($?&A)", "$?&A.filter(${&&A>b})"]),
    (6, "?*A", &["$*[A.get_mut($z)", "$*[A.first_mut()", "$*[A.last_mut()", "$!?A.as_mut()", "$b.then_some($*A)", "$?*A.or($?*A)"]),
    (6, "?(&A&[A)", &["$&[A.split_first()", "$&[A.split_last()"]),
    (6, "?(*A*[A)", &["$*[A.split_first_mut()", "$*[A.split_last_mut()"]),
    (6, "(*[A*[A)", &["$*]A.split_at_mut($z % 2)"]),
];

/// std leaves open how often `zip` advances an iterator that has side effects.
#[rustfmt::skip]
const ITERATORS: Table = &[
    (12, "^I", &["(0..$I % 5)", "($I % 3..$I % 5)", "{ let from = $I; from..from.saturating_add(3) }"]),
    (6, "~I", &["(1..=$I % 4)", "{ let to = $I; to.saturating_sub(2)..=to }", "($I..$I).take(3)", "($I..=$I).rev().take(3)", "($I..=$I).step_by(3).take(3)"]),
    (30, "^z", &["(0..$z % 5)"]),
    (25, "^A", &["$#A.into_iter()", "$~X.map(${X>A})"]),
    (10, "^A", &["$~&A.copied()"]),
    (2, "^A", &["$~&A.cloned()", "$?A.into_iter()"]),
    (60, "^&A", &["$&[A.iter()"]),
    (60, "^*A", &["$*[A.iter_mut()"]),
    (20, "^&]A", &["$&[A.windows(2)", "$&[A.chunks(2)", "$&[A.chunks_exact(2)"]),
    (20, "^*]A", &["$*[A.chunks_mut(2)", "$*[A.chunks_exact_mut(2)"]),
    (100, "^(zX)", &["$~X.enumerate()"]),
    (80, "^(XY)", &["$=~X.zip($=~Y)"]),
    (8, "^X", &["$^X.rev()", "$!^X.by_ref()"]),
    (2, "^X", &["$=^X.skip($z % 3)", "$=^X.take($z)", "$=^X.step_by($z % 3 + 1)", "$~X.fuse()", "$~X.peekable()"]),
    (2, "~X", &["$^X.filter(${&X>b}).rev()"]),
    (2, "~I", &["(0..$I % 3).cycle().take($z)", "(1..=$I % 4).filter(|n| n & 1 == 1).cycle().take($z)"]),
    (4, "~X", &[
        "$~X.filter(${&X>b})", "$~X.skip($z % 3)", "$~X.take($z)", "$~X.step_by($z % 3 + 1)", "$~X.take_while(${&X>b})",
        "$~X.skip_while(${&X>b})", "$~X.inspect(${&X>()})", "$!~X.by_ref()",
    ]),
    (4, "~C", &["$~C.chain($~C)", "$^C.chain($^C).rev()"]),
    (4, "~A", &["$~X.filter_map(${X>?A})"]),
    (2, "%A", &["$~X.map_while(${X>?A})", "$~X.scan($B, ${*BX>?A})"]),
    (2, "~A", &["$~X.flat_map(${X>#A})", "$^X.flat_map(${X>#A}).rev()", "$~X.flat_map(${X>?A})", "$~?A.flatten()", "$~#A.flatten()"]),
    (4, "~I", &["$~I.flat_map(|n| (0..n % 3).map(move |k| n ^ k))"]),
];

#[rustfmt::skip]
const CONSUMERS: Table = &[
    (4, "A", &["$~X.fold($A, ${AX>A})"]),
    (1, "A", &["$^X.rfold($A, ${AX>A})"]),
    (3, "I", &["{ let mut range = $I % 3..$I % 5; range.next(); range.end += $I & 1; range.next_back(); range.start * 8 + range.sum::<$:I>() }"]),
    (4, "I", &["$~I.sum::<$:I>()", "$~I.product::<$:I>()"]),
    (8, "z", &["$~X.count()", "$=^X.len()"]),
    (5, "b", &["$~X.any(${X>b})", "$~X.all(${X>b})"]),
    (15, "?z", &["$~X.position(${X>b})", "$^X.rposition(${X>b})"]),
    (5, "?I", &["$~I.min()", "$~I.max()"]),
    (3, "?C", &["$~C.next()", "$~C.nth($z % 3)", "$~C.last()", "$^C.next_back()", "$=^C.nth_back($z % 3)", "$^C.rfind(${&C>b})", "$~C.find(${&C>b})", "$~C.min_by_key(${&C>I})", "$~C.max_by_key(${&C>I})"]),
    (3, "?A", &["$~X.find_map(${X>?A})", "$~A.reduce(${AA>A})", "$~X.try_fold($A, ${AX>?A})", "(match $~A.peekable() { mut items => items.next_if(${&A>b}).or(items.peek().copied()) })"]),
    (40, "?A", &["$!~A.next()", "$!^A.next_back()"]),
    (10, "()", &["$~X.for_each(${X>()})"]),
];
