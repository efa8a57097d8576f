//! The names that some version of GLSL has taken.

/// Keywords, reserved words, macros and built-in functions that [`is_in_family`] does not cover.
/// Each is followed by a space, and the last by enough for [`Scan::of`].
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
    EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive         ";

const TABLE_SIZE: usize = 2048;

/// The hashes of [`WORDS`], by open addressing. A name that only shares a hash is renamed needlessly, which is harmless.
static TABLE: [u32; TABLE_SIZE] = {
    let (mut table, mut rest, mut len) = ([0; TABLE_SIZE], WORDS.as_bytes(), 0);
    while rest[0] != b' ' {
        while rest[len] != b' ' {
            len += 1;
        }
        let hash = Scan::of(rest, len).hash;
        let mut slot = slot(hash);
        while table[slot] != 0 {
            slot = (slot + 1) % TABLE_SIZE;
        }
        (table[slot], rest, len) = (hash as u32 | 1, rest.split_at(len + 1).1, 0);
    }
    table
};

/// What one pass over a name finds, eight bytes at a time.
pub(super) struct Scan {
    pub hash: u64,
    /// Whether it has `__`, or anything but ASCII.
    pub is_illegal: bool,
    /// Whether it has a digit or capital.
    pub is_mixed: bool,
}

impl Scan {
    /// The name is the first `len` bytes of `padded`, which has seven more at least.
    #[inline]
    pub const fn of(mut padded: &[u8], mut len: usize) -> Self {
        const ONES: u64 = 0x0101_0101_0101_0101;
        const TOPS: u64 = ONES << 7;
        let (mut hash, mut illegal, mut mixed, mut carried) = (0_u64, 0, 0, 0);
        while len > 0
            && let Some((chunk, rest)) = padded.split_first_chunk()
        {
            let used = if len < 8 { len } else { 8 };
            let inside = u64::MAX >> (64 - 8 * used);
            let bytes = u64::from_le_bytes(*chunk) & inside;
            hash = (hash ^ bytes).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
            // A sum sets the top bit of each ASCII byte that is at least `_`, or above it.
            let (from, above) =
                (bytes.wrapping_add(ONES * (0x80 - b'_' as u64)), bytes.wrapping_add(ONES * (0x7f - b'_' as u64)));
            let underscores = from & !above & TOPS;
            illegal |= bytes & TOPS | underscores & (underscores << 8 | carried);
            mixed |= !from & TOPS & inside;
            (padded, len, carried) = (rest, len - used, underscores >> 56);
        }
        Self { hash, is_illegal: illegal != 0, is_mixed: mixed != 0 }
    }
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
pub(super) fn is_in_family(name: &[u8]) -> bool {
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
    let Some(end) = name.iter().position(|&byte| byte < b'_') else { return false };
    match &name[..end] {
        // A prefix gives the lane type, as in `f16vec2` and `uvec3`.
        [b'f' | b'i' | b'u'] => {
            is_in_family(&name[1 + name[1..].iter().take_while(|byte| byte.is_ascii_digit()).count()..])
        }
        [b'b' | b'd' | b'f' | b'h' | b'i' | b'u', stem @ ..] if is_stem(stem) => true,
        stem => is_stem(stem),
    }
}

/// Whether GLSL forbids how `name` begins, or would once `_` and a suffix are added.
#[inline]
pub(super) fn starts_badly(name: &[u8]) -> bool {
    let has_prefix =
        |prefix: &str| name.strip_prefix(prefix.as_bytes()).is_some_and(|rest| rest.is_empty() || rest[0] == b'_');
    match name {
        [] | [b'_'] | [b'0'..=b'9', ..] => true,
        [b'g', b'l', ..] | [b'G' | b'_', ..] | [b'w', b'e', b'b', ..] | [b's', b'p', b'i', ..] => {
            ["gl", "GL", "webgl", "_webgl", "spirv"].into_iter().any(has_prefix)
        }
        _ => false,
    }
}
