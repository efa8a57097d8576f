//! The names that some version of GLSL has taken.

/// Keywords, reserved words, macros and built-in functions that [`is_in_family`] does not cover.
const WORDS: &str = "\
    active asm attribute bool break buffer case cast centroid class coherent common const continue default defined \
    discard do double else enum extern external false filter fixed flat float for goto half highp if in inline inout \
    input int interface invariant layout long lowp main mediump namespace noinline noperspective out output packed \
    partition patch precise precision public readonly resource restrict return row_major sample sampler shared short \
    sizeof smooth static struct subroutine superp switch template this true typedef uint uniform union unsigned using \
    varying void volatile while writeonly atomic_uint demote devicecoherent nonprivate queuefamilycoherent \
    shadercallcoherent subgroupcoherent workgroupcoherent char signed typeof VULKAN \
    abs acos acosh all any asin asinh atan atanh barrier ceil clamp cos cosh cross degrees determinant distance dot \
    equal exp exp2 faceforward floor fma fract frexp ftransform fwidth inverse inversesqrt isinf isnan ldexp length \
    log log2 max min mix mod modf normalize not pow radians reflect refract round sign sin sinh smoothstep sqrt step \
    tan tanh texture transpose trunc saturate min3 max3 mid3 \
    allInvocations allInvocationsEqual anyInvocation bitCount controlBarrier findLSB findMSB fwidthCoarse fwidthFine \
    greaterThan greaterThanEqual groupMemoryBarrier imulExtended lessThan lessThanEqual notEqual outerProduct \
    roundEven uaddCarry umulExtended usubBorrow dFdx dFdy dFdxCoarse dFdyCoarse dFdxFine dFdyFine debugPrintfEXT \
    EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive ";

/// Stems that a digit or capital turns into a type or built-in function, such as `dmat3x4` or `textureLod`.
const FAMILIES: [&str; 20] = [
    "vec",
    "mat",
    "matrix",
    "sampler",
    "image",
    "texture",
    "texel",
    "shadow",
    "subpass",
    "subgroup",
    "atomic",
    "pack",
    "unpack",
    "noise",
    "bitfield",
    "interpolate",
    "memory",
    "float",
    "int",
    "double",
];

const TABLE_SIZE: usize = 1024;

/// The hashes of [`WORDS`], by open addressing. A name that only shares a hash is renamed needlessly, which is harmless.
static TABLE: [u32; TABLE_SIZE] = {
    let (mut table, words, mut index, mut hash) = ([0; TABLE_SIZE], WORDS.as_bytes(), 0, SEED);
    while index < words.len() {
        if words[index] == b' ' {
            let mut slot = slot(hash);
            while table[slot] != 0 {
                slot = (slot + 1) % TABLE_SIZE;
            }
            (table[slot], hash) = (hash as u32 | 1, SEED);
        } else {
            hash = extend(hash, words[index]);
        }
        index += 1;
    }
    table
};

pub(super) const SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// One step of FNV-1a.
#[inline]
pub(super) const fn extend(hash: u64, byte: u8) -> u64 {
    (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3)
}

#[inline]
const fn slot(hash: u64) -> usize {
    (hash >> 20) as usize % TABLE_SIZE
}

#[inline]
pub(super) fn is_word(hash: u64) -> bool {
    let candidates = (slot(hash)..).map(|slot| TABLE[slot % TABLE_SIZE]);
    candidates.take_while(|&entry| entry != 0).any(|entry| entry == hash as u32 | 1)
}

pub(super) fn is_in_family(name: &str) -> bool {
    let has_stem = |name: &str| {
        let rest = FAMILIES.iter().filter_map(|stem| name.strip_prefix(stem));
        rest.into_iter().any(|rest| rest.starts_with(|next: char| next.is_ascii_digit() || next.is_ascii_uppercase()))
    };
    // The prefix gives the lane type, as in `uvec3` or `f16vec2`.
    let unprefixed = name
        .strip_prefix(['b', 'd', 'f', 'h', 'i', 'u'])
        .map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    name.len() > 3
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && (has_stem(name) || unprefixed.is_some_and(has_stem))
}

/// Whether GLSL forbids how `name` begins, or would once `_` and a suffix are added.
#[inline]
pub(super) fn starts_badly(name: &str) -> bool {
    let has_prefix =
        |prefix: &str| name.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'));
    match name.as_bytes() {
        [] | [b'_'] | [b'0'..=b'9', ..] => true,
        [b'g' | b'G' | b'w' | b'_' | b's', ..] => ["gl", "GL", "webgl", "_webgl", "spirv"].into_iter().any(has_prefix),
        _ => false,
    }
}
