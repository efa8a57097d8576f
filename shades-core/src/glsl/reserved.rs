//! The names that some version of GLSL has taken.

/// Keywords, reserved words, macros, built-in functions and our own helpers that [`is_in_family`] does not cover.
/// Each is followed by a space.
pub(super) const WORDS: &str = "\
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
    tan tanh texture transpose trunc saturate min3 max3 mid3 min_number max_number \
    allInvocations allInvocationsEqual anyInvocation bitCount controlBarrier findLSB findMSB fwidthCoarse fwidthFine \
    greaterThan greaterThanEqual groupMemoryBarrier imulExtended lessThan lessThanEqual notEqual outerProduct \
    roundEven uaddCarry umulExtended usubBorrow dFdx dFdy dFdxCoarse dFdyCoarse dFdxFine dFdyFine debugPrintfEXT nonuniformEXT \
    average averageRounded absoluteDifference addSaturate subtractSaturate countLeadingZeros countTrailingZeros \
    multiply32x16 halfBitsToInt16 halfBitsToUint16 \
    EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive ";

/// What a family of types or functions starts with. A letter of [`LANE_PREFIXES`] may come before it.
const STEMS: &str = "\
    vec mat matrix sampler image texture texel shadow subpass subgroup atomic pack unpack noise bitfield interpolate \
    memory float int double ";
const LANE_PREFIXES: &[u8] = b"bdfhiu";

/// Beginnings that GLSL keeps for itself, if `_` or nothing follows.
const BAD_STARTS: [&str; 5] = ["gl", "GL", "webgl", "_webgl", "spirv"];

const TABLE_BITS: u32 = 11;

/// By open addressing: each word, and each stem with [`STEM_MARK`]. Only a hash of its first 15 bytes is kept, and a
/// name that merely shares one is renamed needlessly, which is harmless.
static TABLE: [u32; 1 << TABLE_BITS] = {
    const fn insert(table: &mut [u32], word: u128) {
        let mut slot = slot(word);
        while table[slot] != 0 {
            slot = (slot + 1) % table.len();
        }
        table[slot] = fingerprint(word);
    }
    let (mut table, mut words, mut stems) = ([0; 1 << TABLE_BITS], WORDS.as_bytes(), STEMS.as_bytes());
    while let Some(word) = next_word(&mut words) {
        insert(&mut table, word);
    }
    while let Some(stem) = next_word(&mut stems) {
        insert(&mut table, stem | STEM_MARK);
        let mut prefix = 0;
        while prefix < LANE_PREFIXES.len() {
            insert(&mut table, LANE_PREFIXES[prefix] as u128 | stem << 8 | STEM_MARK);
            prefix += 1;
        }
    }
    table
};

const STEM_MARK: u128 = 1 << 127;

const fn next_word(rest: &mut &[u8]) -> Option<u128> {
    let mut len = 0;
    while len < rest.len() && rest[len] != b' ' {
        len += 1;
    }
    let Some((word, after)) = rest.split_at_checked(len + 1) else { return None };
    *rest = after;
    Some(packed(word.split_at(len).0))
}

/// The first 15 bytes, padded with zeros. Overlapping reads take the place of a loop.
#[inline(always)]
pub(super) const fn packed(bytes: &[u8]) -> u128 {
    let len = if bytes.len() < 15 { bytes.len() } else { 15 };
    let bytes = bytes.split_at(len).0;
    if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from_le_bytes(low) as u128 | ((u64::from_le_bytes(high) >> 8 >> (8 * (15 - len))) as u128) << 64
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u32::from_le_bytes(low) as u64 | (u32::from_le_bytes(high) as u64) << (8 * (len - 4))) as u128
    } else if let [first, .., last] | [first @ last] = *bytes {
        (first as u64 | (bytes[len / 2] as u64) << (8 * (len / 2)) | (last as u64) << (8 * (len - 1))) as u128
    } else {
        0
    }
}

#[inline(always)]
const fn mixed(word: u128) -> u64 {
    (word as u64 ^ ((word >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
const fn slot(word: u128) -> usize {
    (mixed(word) >> (64 - TABLE_BITS)) as usize
}

#[inline(always)]
const fn fingerprint(word: u128) -> u32 {
    (mixed(word) >> 22) as u32 | 1
}

#[inline(always)]
fn is_listed(word: u128) -> bool {
    let (mut slot, fingerprint) = (slot(word), fingerprint(word));
    while TABLE[slot] != 0 && TABLE[slot] != fingerprint {
        slot = (slot + 1) % TABLE.len();
    }
    TABLE[slot] != 0
}

/// Whether a [`packed`] name can stay as it is. This looks at all bytes at once, and says no where that cannot tell.
#[inline(always)]
pub(super) fn is_surely_legal(word: u128) -> bool {
    const ONES: u128 = u128::MAX / 0xff;
    const TOPS: u128 = ONES << 7;
    // A sum sets the top bit of each ASCII byte that is at least `_`, or above it.
    let (from, above) =
        (word.wrapping_add(ONES * (0x80 - b'_' as u128)), word.wrapping_add(ONES * (0x7f - b'_' as u128)));
    let (underscores, others) = (from & !above & TOPS, !from & TOPS);
    if word & TOPS | underscores & underscores << 8 != 0 || may_start_badly(word) || is_listed(word) {
        return false;
    }
    let stem = word & (others ^ (others - 1)) >> 8;
    // `f16vec2` and the like have five bytes at least.
    stem == word || !(is_listed(stem | STEM_MARK) || (matches!(stem, 0x66 | 0x69 | 0x75) && word >> 32 != 0))
}

#[inline(always)]
fn may_start_badly(word: u128) -> bool {
    const STARTS: [u16; BAD_STARTS.len()] = {
        let (mut starts, mut at) = ([0; BAD_STARTS.len()], 0);
        while at < starts.len() {
            starts[at] = packed(BAD_STARTS[at].as_bytes()) as u16;
            at += 1;
        }
        starts
    };
    (word as u8) < b'A' || word as u8 == b'_' || STARTS.contains(&(word as u16))
}

pub(super) fn is_word(name: &[u8]) -> bool {
    is_listed(packed(name))
}

/// Whether `name` is a stem and then a digit or capital, as the types and functions `dmat3x4` and `textureLod` are.
pub(super) fn is_in_family(name: &[u8]) -> bool {
    let Some(end) = name.iter().position(|&byte| byte < b'_') else { return false };
    match &name[..end] {
        // A prefix gives the lane type, as in `f16vec2`.
        [b'f' | b'i' | b'u'] => {
            is_in_family(&name[1 + name[1..].iter().take_while(|byte| byte.is_ascii_digit()).count()..])
        }
        stem => is_listed(packed(stem) | STEM_MARK),
    }
}

/// Whether GLSL forbids how `name` begins, or would once `_` and a suffix are added.
pub(super) fn starts_badly(name: &[u8]) -> bool {
    let has_prefix =
        |prefix: &str| name.strip_prefix(prefix.as_bytes()).is_some_and(|rest| rest.is_empty() || rest[0] == b'_');
    matches!(name, [] | [b'_'] | [b'0'..=b'9', ..]) || BAD_STARTS.into_iter().any(has_prefix)
}
