//! The traits of std whose impls a graph can go through.

use crate::names::support;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use std::collections::HashSet;
use std::sync::LazyLock;

/// A trait that has a counterpart, `Operator<op::Name, Operand>`, which holds an impl's graphs.
#[derive(Clone, Copy)]
pub struct StdTrait {
    pub name: &'static str,
    pub family: Family,
    pub methods: &'static [&'static str],
}

/// Traits whose methods have the same signature.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Binary,
    Assign,
    Unary,
    Index,
    Deref,
    Compare,
    Ord,
    Clone,
    Convert,
    View,
    Iterate,
    Total,
    Collect,
}

macro_rules! std_traits {
    ($($family:ident: $($name:ident($($method:ident)*))*;)*) => {
        pub const ALL: &[StdTrait] = &[$($(
            StdTrait { name: stringify!($name), family: Family::$family, methods: &[$(stringify!($method)),*] },
        )*)*];
    };
}

std_traits! {
    Binary: Add(add) Sub(sub) Mul(mul) Div(div) Rem(rem) BitAnd(bitand) BitOr(bitor) BitXor(bitxor) Shl(shl) Shr(shr);
    Assign: AddAssign(add_assign) SubAssign(sub_assign) MulAssign(mul_assign) DivAssign(div_assign)
        RemAssign(rem_assign) BitAndAssign(bitand_assign) BitOrAssign(bitor_assign) BitXorAssign(bitxor_assign)
        ShlAssign(shl_assign) ShrAssign(shr_assign);
    Unary: Neg(neg) Not(not);
    Index: Index(index) IndexMut(index_mut);
    Deref: Deref(deref) DerefMut(deref_mut);
    Compare: PartialEq(eq ne) PartialOrd(partial_cmp lt le gt ge);
    Ord: Ord(cmp max min clamp);
    Clone: Clone(clone clone_from);
    Convert: From(from) Into(into) TryFrom(try_from) TryInto(try_into);
    View: AsRef(as_ref) AsMut(as_mut);
    Iterate: Iterator(next size_hint) DoubleEndedIterator(next_back) ExactSizeIterator(len) IntoIterator(into_iter);
    Total: Sum(sum) Product(product);
    Collect: FromIterator(from_iter) Extend(extend);
}

/// The traits that have no calls to link: `Default` runs on the host, and the rest mean nothing on a GPU.
pub fn has_no_graphs(name: &Ident) -> bool {
    "Default Copy Eq Debug Display Error FromStr Send Sync Pod Zeroable FusedIterator"
        .split(' ')
        .any(|known| name == known)
}

/// Whether an impl or bound with this name is taken for one of std's.
pub fn is_known(name: &Ident) -> bool {
    StdTrait::of(&name.clone().into()).is_some() || has_no_graphs(name)
}

/// Whether a trait of the user's can have this name of std's too. The macro of a shader trait would hide a derive.
pub fn may_be_shared(name: &Ident) -> bool {
    is_known(name) && !"Clone Copy Debug Default Eq Ord PartialEq PartialOrd".split(' ').any(|derive| name == derive)
}

/// Whether this is one of the modules of std that have those traits.
pub fn is_module(name: &Ident) -> bool {
    "clone cmp convert error fmt iter marker ops str bytemuck".split(' ').any(|module| name == module)
}

/// The methods that the library gives every iterator: those that give another, and the rest.
const ADAPTORS: &str = "by_ref chain cloned copied cycle enumerate filter filter_map flat_map flatten fuse inspect map \
    map_while peekable rev scan skip skip_while step_by take take_while zip";
const CONSUMERS: &str = "all any cmp collect count eq find find_map fold for_each ge gt is_sorted is_sorted_by \
    is_sorted_by_key last le len lt max max_by max_by_key min min_by min_by_key ne nth nth_back partial_cmp partition \
    position product reduce rfind rfold rposition sum try_fold try_for_each try_rfold unzip";

fn of_iterators() -> impl Iterator<Item = &'static str> {
    ADAPTORS.split(' ').chain(CONSUMERS.split(' '))
}

/// Whether this is one of the traits that have them, or `IntoIterator`.
pub fn is_for_iterators(name: &Ident) -> bool {
    StdTrait::named(name).is_some_and(|known| known.family == Family::Iterate)
}

pub fn is_adaptor(method: &Ident) -> bool {
    let method = method.to_string();
    ADAPTORS.split(' ').any(|name| name == method)
}

/// Whether an iterator has a method of this name.
pub fn is_of_iterators(method: &Ident) -> bool {
    // Every method call asks.
    static NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
        of_iterators().chain(["next", "next_back", "size_hint", "into_iter"]).map(str::to_owned).collect()
    });
    NAMES.contains(&method.to_string())
}

impl StdTrait {
    /// The names that a method call can reach through an impl of this trait.
    pub fn callable(self) -> Vec<&'static str> {
        let provided = of_iterators().filter(|_| self.name == "Iterator");
        self.methods.iter().copied().chain(provided).collect()
    }

    /// A user's own `Extend` may well exist, but hardly with std's one generic argument.
    pub fn of(segment: &syn::PathSegment) -> Option<Self> {
        Self::named(&segment.ident).filter(|known| known.family != Family::Collect || !segment.arguments.is_none())
    }

    pub fn named(name: &Ident) -> Option<Self> {
        let name = name.to_string();
        ALL.iter().find(|known| known.name == name).copied()
    }

    /// The path of the module that has it.
    pub fn module(self, span: Span) -> TokenStream {
        let name = match self.family {
            Family::Compare | Family::Ord => "cmp",
            Family::Clone => "clone",
            Family::Convert | Family::View => "convert",
            Family::Iterate | Family::Total | Family::Collect => "iter",
            _ => "ops",
        };
        let name = Ident::new(name, span);
        quote_spanned!(span=> ::core::#name)
    }

    /// Whether the counterpart has an operand. That is the trait's generic argument, or else `Self`.
    pub fn has_operand(self) -> bool {
        !matches!(self.family, Family::Unary | Family::Deref | Family::Clone | Family::Iterate)
    }

    /// Its associated types, and those of its supertrait.
    pub fn types(self) -> &'static [&'static str] {
        match self.family {
            Family::Binary | Family::Unary | Family::Index => &["Output"],
            Family::Deref => &["Target"],
            Family::Convert if self.name.starts_with("Try") => &["Error"],
            Family::Iterate => &["Item", "IntoIter"],
            _ => &[],
        }
    }

    /// The associated type that an impl of it names for its result.
    pub fn result(self) -> Option<&'static str> {
        self.types().first().copied().filter(|_| self.family != Family::Iterate && !self.name.ends_with("Mut"))
    }
}

/// The shader counterpart of the std trait `name`: `Operator<op::Add, Rhs>` for `Add<Rhs>`.
pub fn counterpart(name: &str, operand: &TokenStream, span: Span) -> TokenStream {
    let (support, name) = (support(span), Ident::new(name, span));
    quote_spanned!(span=> #support::Operator<#support::op::#name, #operand>)
}

/// The same with `Self` as the operand, for a bound on a type that has no name.
pub fn with_itself(name: &str, span: Span) -> TokenStream {
    let (support, name) = (support(span), Ident::new(name, span));
    quote_spanned!(span=> #support::WithItself<#support::op::#name>)
}

/// An expression for the `Option<Fact>` of `ty`'s impl of the trait `name`. It needs `Unseen` in scope.
pub fn fact_if_seen(name: &str, ty: &TokenStream, operand: &TokenStream, span: Span) -> TokenStream {
    let (support, name) = (support(span), Ident::new(name, span));
    quote_spanned!(span=> <#support::Seen<#support::op::#name, #ty, #operand>>::IMPL)
}
