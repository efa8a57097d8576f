//! What the spelling of a method call tells, before rustc has resolved it.

use super::closure::is_no_reference;
use super::literal::is_literal;
use super::path::{last_ident, prefix};
use crate::declared::Declared;
use crate::std_traits;
use crate::tokens::bare;
use proc_macro2::Ident;
use syn::{AngleBracketedGenericArguments, Expr, ExprMethodCall, GenericArgument, Type};

/// How a method's name changes what is asked about it.
#[derive(Clone, Copy, PartialEq)]
pub enum Quirk {
    None,
    /// Its text is only for a panic, and so only for the CPU.
    Message,
    /// The library's sibling learns its generic arguments from the result.
    TypedByResult,
    Clone,
    /// Its closure gives the type of its first argument, and its result is of that type or holds it.
    Fold,
}

impl Quirk {
    pub fn of(name: &Ident) -> Self {
        match name.to_string().as_str() {
            "expect" | "expect_err" => Self::Message,
            "unzip"
            | "partition"
            | "array_windows"
            | "as_chunks"
            | "as_chunks_mut"
            | "first_chunk"
            | "first_chunk_mut"
            | "last_chunk"
            | "last_chunk_mut"
            | "split_first_chunk"
            | "split_first_chunk_mut"
            | "split_last_chunk"
            | "split_last_chunk_mut" => Self::TypedByResult,
            "clone" => Self::Clone,
            "fold" | "rfold" | "try_fold" | "try_rfold" | "map_or" => Self::Fold,
            _ => Self::None,
        }
    }
}

/// Whether the library's function of this name has an `Output` that can hold a closure or iterator, which is no shader type.
pub fn may_give_code(name: &Ident) -> bool {
    const NAMES: &str = "Break Continue and and_then as_deref as_deref_mut as_mut as_ref break_value cloned \
        continue_value copied each_ref err expect_err find find_map flatten fold from_fn identity last map map_err \
        map_or max_by max_by_key min_by min_by_key next next_back next_if nth nth_back ok ok_or ok_or_else once or \
        or_else peek peek_mut reduce repeat repeat_n replace rfind rfold take take_if then then_some transpose \
        try_fold try_for_each try_rfold unwrap_err unwrap_err_unchecked unwrap_or unwrap_or_else";
    let name = name.to_string();
    NAMES.split(' ').any(|known| known == name)
}

/// Whether std's function of this name goes through the `Clone` or `Default` of what may hold a closure or iterator.
pub fn may_copy_code(name: &Ident) -> bool {
    ["clone", "clone_from", "clone_from_slice", "cloned", "fill", "take"].iter().any(|known| name == known)
}

/// Whether Rust may coerce `argument` to a generic type that the library's function of this name is not told.
pub fn may_be_coerced(name: &Ident, argument: &Expr, has_turbofish: bool) -> bool {
    const NAMES: &str = "binary_search contains fill fold from_mut from_ref get_or_insert identity insert map_or \
        next_if_eq ok_or once repeat repeat_n replace rfold scan then_some try_fold try_rfold unwrap_or";
    let is_generic = NAMES.split(' ').any(|known| name == known) || (has_turbofish && is_typed_by_argument(name));
    is_generic && !is_no_reference(argument) && !is_literal(argument)
}

/// The turbofish that a sibling gets. The library's take none where the call shows the types anyway, as in `fold::<f32, _>`.
pub fn turbofish(call: &ExprMethodCall, declared: &Declared) -> syn::Result<Option<AngleBracketedGenericArguments>> {
    let Some(given) = &call.turbofish else { return Ok(None) };
    let is_of_iterators = std_traits::is_of_iterators(&call.method);
    if is_of_iterators {
        crate::unsupported::check_arguments(given, declared)?;
    }
    let is_open = |argument| matches!(argument, Some(&GenericArgument::Type(Type::Infer(_))));
    let leaves_closure_open = is_open(given.args.last()) && (is_of_iterators || takes_closure(&call.method));
    // That of arrays has its closure first.
    let is_array_map = call.method == "map" && call.args.len() == 1 && is_open(given.args.first());
    let shows_types = is_array_map || (is_typed_by_argument(&call.method) && !call.args.is_empty());
    let is_rare = shows_types || (!is_of_iterators && call.method.to_string().ends_with("_by_key"));
    if is_rare && (has_constant(given) || declared.has_generic_method(&call.method)) {
        return Ok(Some(given.clone()));
    }
    let is_own_partition = call.method == "partition" && given.args.len() != 2;
    let is_typed_by_result = Quirk::of(&call.method) == Quirk::TypedByResult && !is_own_partition;
    Ok((!leaves_closure_open && !shows_types && !is_typed_by_result).then(|| given.clone()))
}

/// Whether a turbofish has a literal, which those of std's functions that are named here never have.
pub fn has_constant(given: &AngleBracketedGenericArguments) -> bool {
    given.args.iter().any(|argument| matches!(argument, GenericArgument::Const(_)))
}

/// Whether std's method of this name has a closure and another type as its generic arguments.
fn takes_closure(method: &Ident) -> bool {
    const NAMES: &str = "and_then binary_search_by_key is_sorted_by_key map_err map_or map_or_else ok_or_else or_else \
        select_nth_unstable_by_key sort_by_key sort_unstable_by_key then";
    NAMES.split(' ').any(|name| method == name)
}

/// Whether the arguments of std's method of this name show all its generic ones.
fn is_typed_by_argument(method: &Ident) -> bool {
    "and chain copy_within get_disjoint_mut next_if_eq ok_or or then_some zip".split(' ').any(|name| method == name)
}

/// Whether the library has a generic function of this name for `Option`, `Result`, `bool`, ranges or slices.
pub fn is_generic_in_std(function: &Ident) -> bool {
    takes_closure(function)
        || is_typed_by_argument(function)
        || "contains get get_mut get_unchecked get_unchecked_mut map".split(' ').any(|name| function == name)
}

/// Whether this is like `2.0.sqrt()`, which rustc refuses in the same words only if the literal has no witness.
pub fn lacks_float_suffix(call: &ExprMethodCall) -> bool {
    const INHERENT: &str = "abs acos asin atan cbrt cos exp ln log2 max min powf powi recip sin sqrt tan to_radians";
    super::literal::is_float(&call.receiver) && INHERENT.split(' ').any(|name| call.method == name)
}

/// Whether `items` is spelled like a range, an array or one of std's iterators, none of which has an impl of the user's.
pub fn is_std_iterable(items: &Expr) -> bool {
    match bare(items) {
        Expr::MethodCall(call) if std_traits::is_adaptor(&call.method) => {
            borrows_items(&call.receiver) || is_std_iterable(&call.receiver)
        }
        Expr::MethodCall(call) => call.method == "into_iter",
        other => matches!(other, Expr::Range(_) | Expr::Array(_)),
    }
}

/// Whether `expr` is spelled like an adaptor of std, or one of its sources that has a closure.
pub fn is_adapted(expr: &Expr) -> bool {
    let is_source = |name: &Ident| ["from_fn", "once_with", "repeat_with", "successors"].iter().any(|it| name == it);
    match bare(expr) {
        Expr::MethodCall(call) => std_traits::is_adaptor(&call.method),
        Expr::Call(call) => {
            matches!(bare(&call.func), Expr::Path(path) if is_source(last_ident(path)) && prefix(path).is_none_or(|it| it == "iter"))
        }
        _ => false,
    }
}

fn borrows_items(source: &Expr) -> bool {
    matches!(bare(source), Expr::MethodCall(call) if call.method == "iter" || call.method == "iter_mut")
}

/// Whether `call` may be of a method of the user's, whose parameter can be a `fn` pointer.
pub fn may_take_pointers(call: &ExprMethodCall) -> bool {
    !(std_traits::is_of_iterators(&call.method) && (borrows_items(&call.receiver) || is_std_iterable(&call.receiver)))
}

/// The positions of the operands that `call` may iterate through an impl of the user's. The receiver is the first.
pub fn iterated_operands(call: &ExprMethodCall) -> Vec<usize> {
    let is_ordering = !call.args.is_empty() && (call.method == "min" || call.method == "max");
    let count = match std_traits::is_of_iterators(&call.method) && !is_ordering {
        true if call.method == "zip" || call.method == "chain" => 2,
        true => 1,
        false => 0,
    };
    let operands = [&*call.receiver].into_iter().chain(&call.args).take(count);
    operands.enumerate().filter(|(_, operand)| !is_std_iterable(operand)).map(|(position, _)| position).collect()
}
