//! What the library is built from: the GPU's instructions, and the linker's own operations.
//!
//! Operators in the library have Rust's meaning, lane by lane, and a scalar stands for every lane.
//! `<` and its kin give masks on vectors, while `==` gives one `bool`. `as` converts each lane.
//! The functions have the GPU's meaning: `div(a, b)` is the bare instruction, and so is
//! `convert(x, model)`, which gives lanes of the scalar `model`'s type.

use crate::graph::{Barrier, Fact, Intrinsic, Operation};
use crate::target::Feature;

pub use crate::graph::{atomics::*, primitives::*, subgroups::*, textures::*};

macro_rules! facts {
    ($kind:ident($table:ident): $($(#[$doc:meta])* $function:ident = $name:ident;)*) => {
        $($(#[$doc])* pub const $function: Fact = Fact::$kind($table::$name);)*
    };
}

// Questions are answered while linking. An `if` on one links only the branch that is taken, so the
// other need not suit the types at hand.
facts! { Has(Feature):
    has_bit_functions = BitFunctions;
    has_half_packing = HalfPacking;
    has_integer_mix = IntegerMix;
}

pub const is_known_below: Fact = Fact::Known(|a, b| a < b);

facts! { Intrinsic(Intrinsic):
    /// `lanes(x)`: a vector's lanes or a matrix's columns, and 1 for a scalar, as a `u32`.
    lanes = Lanes;
    /// `is_constant(x)`: whether the value is known. Arithmetic and comparisons on known scalars fold.
    is_constant = IsConstant;
    /// `is_known_number(x)`: whether no lane can be NaN.
    is_known_number = IsNumber;
    /// `is_known_natural(x)`: whether no lane can be negative.
    is_known_natural = IsNatural;
    /// `is_float(x)`: whether the lanes are `f32`.
    is_float = IsFloat;
    /// `is_signed(x)`: whether the lanes are `i32`.
    is_signed = IsSigned;
    /// `is_struct(x)`: whether it is a struct, such as an affine transform.
    is_struct = IsStruct;
    /// `at_most(x, limit)`: `x`, with the promise that its lanes are in `0..=limit`.
    at_most = AtMost;
    /// `like(model, x)`: the scalar `x`, converted to `model`'s lane type and put in each of its lanes.
    like = Like;
    /// `reinterpret(x, model)`: the bits of `x`'s lanes as lanes of the scalar `model`'s type.
    reinterpret = Reinterpret;
    /// `reshape(a, ..)`: the scalars of all arguments in order, converted and regrouped as `Output`.
    reshape = Reshape;
    /// `generate(model, |i| ..)`: a vector, matrix or array as long as `model`. For a vector or matrix `i` is a
    /// constant, and the lane type is the closure's.
    generate = Generate;
    /// `reduce(vector, |a, b| ..)`: folds the lanes from the left.
    reduce = Reduce;
    /// `discard()`
    discard = Discard;
    /// `emit_to(stream, vertex)`: emits a vertex, if there is room. Without a vertex it ends the strip.
    emit_to = EmitTo;

    /// `zero()`: the `Output` whose bits are all zero. For an `Option` that is `None`.
    zero = Zero;
    /// `nothing()`: the first value of a variable whose type shows only when it is assigned to.
    nothing = Nothing;
    /// `prepare(&mut variable, model)`: gives such a variable the type of `model`, so that it can be read.
    prepare = Prepare;
    /// `success(x)`: `Some(x)` or `Ok(x)`, as `Output`.
    success = Success;
    /// `failure(x)` or `failure(x, model)`: `Err(x)`, as `Output` or as the model's type.
    failure = Failure;
    /// `succeeds(x)`: whether it is `Some` or `Ok`.
    succeeds = Succeeds;
    /// `tag(x)`: the discriminant of an enum as an `i32`, and otherwise 0.
    tag = Tag;
    /// `or_none(option)`: the same, or the `None` of `Output` if nothing has given its payload a type.
    or_none = OrNone;
    /// `maybe(condition, x)`: `Some(x)` or `None`, without a branch. `x` may be a `&mut`.
    maybe = Maybe;

    /// `len(x)`: the length of an array, slice or iterator of known size.
    len = Len;
    /// `unchecked(x, index)`: the place `x[index]`, which must exist.
    unchecked = Unchecked;
    /// `is_within(x, index)`: whether `x[index]` exists, for a position or a range.
    is_within = IsWithin;
    /// `start(range)`: its start, or 0 if it has none.
    start = Start;
    /// `is_inclusive(range)`
    is_inclusive = IsInclusive;
    /// `subslice(x, start, len)`: part of an array or slice, unchecked. Borrow the result to keep it.
    /// `x` may also be a *view*: a closure that gives a reference to the element at any position.
    subslice = Subslice;
    /// `subarray(x, start, len)`: the same, where Rust has it for an array. The length must be known.
    subarray = Subarray;

    /// `iter(x)`: `IntoIterator::into_iter`, for ranges, arrays, slices, `Option` and references to them.
    /// What may be a user's collection needs the given `NameOf` its type as a second argument.
    iter = Iter;
    /// `next(iterator)`: as `Iterator::next`, giving `Output`.
    next = Next;
    /// `size_hint(iterator)`
    size_hint = SizeHint;
    /// `generator(state, next)` or `generator(state, (next, next_back, len, size_hint))`: an iterator by its methods,
    /// which are closures that take `&mut state`, or `nothing()`.
    generator = Generator;
    /// `with_state(generator, work)`: `work(&mut state)`. For a `map`, `work` is given what its closure has captured.
    with_state = WithState;
    /// `duplicate(iterator)`: as `Clone::clone`. What may be a reference needs the given `NameOf` its type too.
    duplicate = Duplicate;
    /// `is_indexed(iterator)`: whether its items follow from their positions.
    is_indexed = IsIndexed;
    /// `cycle(iterator)`, for such an iterator only.
    cycle = Cycle;
    /// This and the rest: the adaptors of `Iterator`, with the same arguments.
    rev = Rev;
    fuse = Fuse;
    enumerate = Enumerate;
    zip = Zip;
    chain = Chain;
    skip = Skip;
    take = Take;
    step_by = StepBy;
    map = Map;
    copied = Copied;
    filter = Filter;
    filter_map = FilterMap;
    flat_map = FlatMap;
    take_while = TakeWhile;
    map_while = MapWhile;
    skip_while = SkipWhile;
}

pub const workgroup_barrier: Fact = Fact::Operation(Operation::Barrier(Barrier::Workgroup));
pub const storage_barrier: Fact = Fact::Operation(Operation::Barrier(Barrier::Storage));
