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

/// Whether `name` is a stem and then a digit or capital, as the types and functions `dmat3x4` and `textureLod` are.
pub(super) fn is_in_family(name: &str) -> bool {
    let is_stem = |stem: &[u8]| {
        matches!(
            stem,
            b"vec"
                | b"mat"
                | b"matrix"
                | b"sampler"
                | b"image"
                | b"texture"
                | b"texel"
                | b"shadow"
                | b"subpass"
                | b"subgroup"
                | b"atomic"
                | b"pack"
                | b"unpack"
                | b"noise"
                | b"bitfield"
                | b"interpolate"
                | b"memory"
                | b"float"
                | b"int"
                | b"double"
        )
    };
    let Some(end) = name.bytes().position(|byte| byte < b'_') else { return false };
    match &name.as_bytes()[..end] {
        // A prefix gives the lane type, as in `f16vec2` and `uvec3`.
        [b'f' | b'i' | b'u'] => is_in_family(name[1..].trim_start_matches(|digit: char| digit.is_ascii_digit())),
        [b'b' | b'd' | b'f' | b'h' | b'i' | b'u', stem @ ..] if is_stem(stem) => true,
        stem => is_stem(stem),
    }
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
