//! What a GPU does besides computing: it reads textures, and lets invocations work together.

use super::TextureOp;
use crate::target::Feature;
use spirv::{GroupOperation, Op};

/// An instruction that needs more than the values of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// On a texture or image.
    Texture(TextureOp),
    /// On an atomic integer.
    Atomic(AtomicOp),
    /// Among the active invocations of a subgroup.
    Subgroup(SubgroupOp),
    /// Waits for the whole workgroup.
    Barrier(Barrier),
}

impl Operation {
    /// Whether it changes its first operand.
    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Texture(TextureOp::Write)) || matches!(self, Self::Atomic(op) if op != AtomicOp::Load)
    }
}

/// The writes that a barrier shows to the rest of the workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Those to workgroup memory.
    Workgroup,
    /// Those to buffers and images as well.
    Storage,
}

pub(crate) struct AtomicOpInfo {
    pub glsl: &'static str,
    /// For `i32` and for `u32`.
    pub spirv: [Op; 2],
}

pub(crate) struct SubgroupOpInfo {
    pub glsl: &'static str,
    /// For `f32`, `i32`, and `u32` or `bool`.
    pub spirv: [Op; 3],
    /// Whose values arithmetic combines.
    pub among: Option<GroupOperation>,
    pub feature: Feature,
}

macro_rules! table {
    (
        $(#[$doc:meta])* $variant:ident($ops:ident): $info:ident in $module:ident;
        $($name:ident $function:ident: $row:expr;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "named as in Rust")]
        #[non_exhaustive]
        pub enum $ops {
            $($name,)*
        }

        impl $ops {
            pub(crate) fn info(self) -> &'static $info {
                static TABLE: &[$info] = &[$($row,)*];
                &TABLE[self as usize]
            }
        }

        /// The operations under the names that the library calls them by.
        #[allow(non_upper_case_globals)]
        pub(crate) mod $module {
            use crate::graph::{Fact, Operation, $ops};
            $(pub const $function: Fact = Fact::Operation(Operation::$variant($ops::$name));)*
        }
    };
}

const fn atomic(glsl: &'static str, op: Op) -> AtomicOpInfo {
    AtomicOpInfo { glsl, spirv: [op; 2] }
}

table! {
    /// The operands are the atomic and the values that Rust's method takes. In a graph the orderings follow.
    Atomic(AtomicOp): AtomicOpInfo in atomics;
    // GLSL has no atomic load: it sets no bits instead.
    Load atomic_load: atomic("atomicOr", Op::AtomicLoad);
    Store atomic_store: atomic("atomicExchange", Op::AtomicStore);
    Swap atomic_swap: atomic("atomicExchange", Op::AtomicExchange);
    CompareExchange atomic_compare_exchange: atomic("atomicCompSwap", Op::AtomicCompareExchange);
    Add atomic_add: atomic("atomicAdd", Op::AtomicIAdd);
    And atomic_and: atomic("atomicAnd", Op::AtomicAnd);
    Or atomic_or: atomic("atomicOr", Op::AtomicOr);
    Xor atomic_xor: atomic("atomicXor", Op::AtomicXor);
    Min atomic_min: AtomicOpInfo { glsl: "atomicMin", spirv: [Op::AtomicSMin, Op::AtomicUMin] };
    Max atomic_max: AtomicOpInfo { glsl: "atomicMax", spirv: [Op::AtomicSMax, Op::AtomicUMax] };
}

const fn plain(glsl: &'static str, op: Op, feature: Feature) -> SubgroupOpInfo {
    SubgroupOpInfo { glsl, spirv: [op; 3], among: None, feature }
}

const fn arithmetic(glsl: &'static str, spirv: [Op; 3], among: GroupOperation) -> SubgroupOpInfo {
    SubgroupOpInfo { glsl, spirv, among: Some(among), feature: Feature::SubgroupArithmetic }
}

const SUM: [Op; 3] = [Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd];
const PRODUCT: [Op; 3] = [Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul];
const LEAST: [Op; 3] = [Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin];
const GREATEST: [Op; 3] = [Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax];

table! {
    /// The operands are the arguments of the Rust function.
    Subgroup(SubgroupOp): SubgroupOpInfo in subgroups;
    Elect subgroup_elect: plain("subgroupElect", Op::GroupNonUniformElect, Feature::Subgroups);
    All subgroup_all: plain("subgroupAll", Op::GroupNonUniformAll, Feature::SubgroupVote);
    Any subgroup_any: plain("subgroupAny", Op::GroupNonUniformAny, Feature::SubgroupVote);
    Ballot subgroup_ballot: plain("subgroupBallot", Op::GroupNonUniformBallot, Feature::SubgroupBallot);
    BroadcastFirst subgroup_broadcast_first: plain("subgroupBroadcastFirst", Op::GroupNonUniformBroadcastFirst, Feature::SubgroupBallot);
    Shuffle subgroup_shuffle: plain("subgroupShuffle", Op::GroupNonUniformShuffle, Feature::SubgroupShuffle);
    ShuffleXor subgroup_shuffle_xor: plain("subgroupShuffleXor", Op::GroupNonUniformShuffleXor, Feature::SubgroupShuffle);
    ShuffleUp subgroup_shuffle_up: plain("subgroupShuffleUp", Op::GroupNonUniformShuffleUp, Feature::SubgroupShuffleRelative);
    ShuffleDown subgroup_shuffle_down: plain("subgroupShuffleDown", Op::GroupNonUniformShuffleDown, Feature::SubgroupShuffleRelative);
    Add subgroup_add: arithmetic("subgroupAdd", SUM, GroupOperation::Reduce);
    InclusiveAdd subgroup_inclusive_add: arithmetic("subgroupInclusiveAdd", SUM, GroupOperation::InclusiveScan);
    ExclusiveAdd subgroup_exclusive_add: arithmetic("subgroupExclusiveAdd", SUM, GroupOperation::ExclusiveScan);
    Mul subgroup_mul: arithmetic("subgroupMul", PRODUCT, GroupOperation::Reduce);
    InclusiveMul subgroup_inclusive_mul: arithmetic("subgroupInclusiveMul", PRODUCT, GroupOperation::InclusiveScan);
    ExclusiveMul subgroup_exclusive_mul: arithmetic("subgroupExclusiveMul", PRODUCT, GroupOperation::ExclusiveScan);
    Min subgroup_min: arithmetic("subgroupMin", LEAST, GroupOperation::Reduce);
    Max subgroup_max: arithmetic("subgroupMax", GREATEST, GroupOperation::Reduce);
    And subgroup_and: arithmetic("subgroupAnd", [Op::GroupNonUniformBitwiseAnd; 3], GroupOperation::Reduce);
    Or subgroup_or: arithmetic("subgroupOr", [Op::GroupNonUniformBitwiseOr; 3], GroupOperation::Reduce);
    Xor subgroup_xor: arithmetic("subgroupXor", [Op::GroupNonUniformBitwiseXor; 3], GroupOperation::Reduce);
}
