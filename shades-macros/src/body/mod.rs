//! Turns a function's body into its graph.
//!
//! One walk does two things. It lists the nodes, and it edits a copy of the body so that rustc
//! reveals the types and callees that the nodes need (see `witness`).

mod as_data;
mod assign;
mod associated;
mod block;
mod call;
mod closure;
mod coercion;
mod control;
mod expr;
mod fallback;
mod header;
mod hidden;
mod hoist;
mod implicit;
mod literal;
mod macros;
mod method;
mod namesake;
mod opaque;
mod operand;
mod operator;
mod outranked;
mod path;
mod pattern;
mod scope;
mod shortcut;
mod spelling;
mod tables;
mod twin;
mod variant;
mod witness;

pub use expr::attributes as expression_attributes;
pub use fallback::Fallbacks;
pub use header::Output;
pub use opaque::{Opaque, is_opaque};
pub use operator::is_compound;
pub use spelling::may_copy_code;

use crate::declared::Declared;
use crate::seen::Seen;
use crate::seen::common::Common;
use crate::tokens::{line, type_ident};
use crate::visit_mut::VisitMut;
use crate::{names, tokens};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use scope::Scopes;
use std::cell::OnceCell;
use std::collections::HashMap;
use syn::spanned::Spanned;
use syn::{Block, Pat, Stmt, Type};
use tables::{NodeId, Packed, Tables};
use witness::Witness;

/// Deeper expressions would overflow the stack of the macro or of the linker.
const MAX_NESTING: usize = 200;

/// A function, as far as its graph needs it.
pub struct Source<'a> {
    pub dialect: Dialect,
    pub declared: Declared,
    pub ident: &'a Ident,
    /// The name for the output, which for a method includes its type's.
    pub name: String,
    pub params: Vec<SourceParam>,
    pub output: Output,
    pub described_output: Option<Described>,
    pub block: &'a Block,
    /// An expression for the function's `TypeId`, unless its graph stands in the impl of its twin.
    pub identity: Option<TokenStream>,
    pub inline: bool,
    pub is_generic: bool,
    /// The generic parameters that stand for closures and iterators.
    pub transient: &'a [Ident],
    /// Those of them that neither the result nor the body names, so that the copy can give their values another type.
    pub unnamed: &'a [Ident],
    /// Whether it spells out the type of a `fn` pointer.
    pub mentions_pointers: bool,
    /// Whether it can call an `unsafe fn`.
    pub may_be_unsafe: bool,
    /// The names of the traits in the bounds of all its generics.
    pub bounds: &'a [Ident],
    /// Whether a callee may be `Copy` and only `FnOnce`, so that each call is of a copy.
    pub may_copy_callee: bool,
    /// The library's promise that, however often a parameter is mentioned, it is evaluated once at most.
    pub forwards_arguments: bool,
}

pub struct SourceParam {
    pub pattern: Pat,
    pub ty: Type,
    /// A variant of `Passing`.
    pub passing: &'static str,
    pub described: Option<Described>,
}

/// The description of a type in a signature.
pub enum Described {
    Common(Common),
    /// An expression of type `&Type`.
    Other(TokenStream),
}

/// What kind of function is being compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// A user's free function.
    Free,
    /// A user's function in an inherent `impl`.
    Inherent,
    /// A user's function in a trait or a trait's `impl`.
    Trait,
    /// A function of shades' library, which has no copy: its names are resolved as written, and
    /// it takes its types from its arguments.
    Library,
}

/// What the linker will know about an expression's type, and so whether a literal in it needs a witness.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Unknown,
    /// Unknown, although Rust may expect one and coerce to it.
    Hidden,
    /// Known if the expression is a literal and nothing more.
    Literal,
    /// Known, also in branches, arrays and tuples.
    Known,
}

struct Lowering<'a> {
    declared: Declared,
    dialect: Dialect,
    function: &'a Ident,
    block: &'a Block,
    /// For those that are not exact, and for those that are.
    allows_stand_ins: [OnceCell<bool>; 2],
    mentions_pointers: bool,
    may_be_unsafe: bool,
    transient: &'a [Ident],
    bounds: &'a [Ident],
    tables: Tables,
    /// What is certain about the type of each node, as far as any is.
    seen: Vec<Seen>,
    scopes: Scopes,
    witness: Witness,
    fallbacks: fallback::Fallbacks,
    exits: control::Exits,
    /// The items of each enclosing block, which a constant's reader needs in order to see the same names.
    block_items: Vec<TokenStream>,
    /// The functions that the body defines.
    local_functions: Vec<Ident>,
    /// The variables that are declared with a closure, function or adaptor.
    code: HashMap<scope::VariableId, as_data::Code>,
    may_copy_callee: bool,
    /// Whether the copy lacks a bound of the result, which may be what types a literal.
    lacks_bounds: bool,
    /// The parts of the current pattern whose types are needed.
    ties: Vec<variant::Tie>,
    /// Whether the place that is being lowered may be written to.
    may_write: bool,
    /// How many `=` have been lowered.
    assignments: u32,
    depth: usize,
}

/// Returns an expression of type `&'static Function`.
pub fn graph(source: Source) -> syn::Result<TokenStream> {
    let mut block = source.block.clone();
    crate::item::local_impls::remove_outer_impls(&mut block);
    let items: Vec<_> = block.stmts.extract_if(.., |statement| matches!(statement, Stmt::Item(_))).collect();
    let mut items: Vec<_> = items.into_iter().filter_map(block::into_item).collect();
    items.extend(hoist::types(&mut block)?);
    let returns = match (&source.described_output, &source.output) {
        (Some(_), _) => Expect::Known,
        (None, Output::Written(_)) => Expect::Hidden,
        (None, Output::Opaque(_)) => Expect::Unknown,
    };
    let mut lowering = Lowering {
        dialect: source.dialect,
        declared: source.declared.in_body(&items),
        ties: Vec::new(),
        may_write: false,
        assignments: 0,
        function: source.ident,
        block: source.block,
        allows_stand_ins: Default::default(),
        mentions_pointers: source.mentions_pointers,
        may_be_unsafe: source.may_be_unsafe,
        transient: source.transient,
        bounds: source.bounds,
        tables: Tables::new(if source.identity.is_none() { line(source.ident.span()) } else { 0 }),
        seen: Vec::new(),
        scopes: Scopes::default(),
        witness: Witness::default(),
        fallbacks: fallback::Fallbacks::default(),
        exits: control::Exits::new(returns),
        block_items: Vec::new(),
        local_functions: items.iter().filter_map(block::function_name).collect(),
        code: HashMap::new(),
        may_copy_callee: source.may_copy_callee,
        lacks_bounds: matches!(source.output, Output::Opaque(Opaque { is_whole: false, .. })),
        depth: 0,
    };

    let is_plain = |output: &TokenStream| {
        output.to_string() == "()" || syn::parse2(output.clone()).is_ok_and(|name| names::is_built_in_type(&name))
    };
    lowering.exits.forbids_try = matches!(&source.output, Output::Written(output) if is_plain(output));

    let (mut params, mut header) =
        (Vec::new(), header::Header { patterns: Vec::new(), types: Vec::new(), output: source.output });
    for (position, SourceParam { mut pattern, ty, passing, described }) in source.params.into_iter().enumerate() {
        let is_code =
            matches!(pattern, Pat::Ident(_)) && tokens::mentions(quote!(#ty), &|name| source.unnamed.contains(name));
        lowering.code.extend(is_code.then(|| (lowering.scopes.next_id(), as_data::Code::Other)));
        let id = lowering.parameter(&mut pattern, source.declared.sight.of_type(&ty), position)?;
        let (fields, described) =
            (tokens::parse(&format!("pattern: {id}u32, passing: __Passing::{passing}, ty:")), maybe(described));
        params.push(quote!(__Param { #fields #described }));
        header.patterns.push(pattern);
        header.types.push(ty);
    }
    let (hidden, imports_checked) = lowering.hide_variables(&block, &items);
    let mut given = TokenStream::new();
    for (pattern, ty) in header.patterns.iter_mut().zip(&header.types) {
        hidden::Rename(&hidden).visit_pat_mut(pattern);
        given.extend(lowering.given(pattern, ty));
    }
    lowering.witness.needs_copy |= !imports_checked.is_empty();
    given.extend(imports_checked);
    let root = lowering.block(&mut block, returns)?;
    block.stmts.insert(0, block::verbatim(given));
    if source.forwards_arguments {
        lowering.scopes.count_parameters_once();
    }
    let body = lowering.body_node(root, source.ident.span());

    let is_only_data = !lowering.witness.needs_copy && items.is_empty();
    let (file, outside, copy) = if source.dialect == Dialect::Library {
        (String::new(), quote!(), quote!(#(#items)*))
    } else if !lowering.witness.needs_copy {
        (source.ident.span().unwrap().file(), quote!(), crate::item::expand_all(items, &source.declared))
    } else {
        // The copy starts with `loop {}`. The rest is dead code, which rustc checks for types but not for borrows.
        let (outside, closure) = header.around(block, &items);
        let (fallbacks, last) = (lowering.fallbacks.declarations(), lowering.witness.last_questions());
        let (items, slots) = (crate::item::expand_all(items, &source.declared), lowering.witness.slots());
        (source.ident.span().unwrap().file(), outside, quote!(#items #fallbacks #slots let _ = #closure; #last))
    };
    let Source { name, identity, inline, is_generic, .. } = source;
    let (module, first_line) = match identity {
        None => ("<Self as __Twin>::MODULE", "__Some(<Self as __Twin>::line)"),
        _ if lowering.is_library() => ("\"\"", "__None"),
        _ => ("::core::module_path!()", "__None"),
    };
    let can_be_reused = is_only_data && identity.is_none();
    let identity = identity.unwrap_or_else(|| tokens::parse("__id::<Self>()"));
    let (support, output) = (names::support(source.ident.span()), maybe(source.described_output));
    let (tables, variables) = (lowering.tables.fields(first_line), lowering.scopes.variables());
    let fields = tokens::parse(&format!(
        "name: {name:?}, file: {file:?}, module: {module}, inline: {inline}, is_generic: {is_generic}, body: {body}u32, \
         {tables} variables: {variables},"
    ));
    let scope = if lowering.witness.needs_copy { lowering.fallbacks.scope() } else { quote!(data) };
    let (facts, constants) = (lowering.witness.facts(source.ident.span()), lowering.witness.constants());
    let (mut params, mut output) = (quote!(&[#(#params),*]), output);
    let signature = (!outside.is_empty()).then(|| {
        let described = [(&mut params, quote!(__params)), (&mut output, quote!(__described))];
        let [params, output] = described.map(|(value, name)| std::mem::replace(value, name));
        quote!(#outside let __params: &'static [__Param] = #params; let __described = #output;)
    });
    let graph = quote!(const {
        use #support::#scope::*;
        #signature
        {
            #copy
            &__Function { id: #identity, params: #params, output: #output, #fields facts: #facts, constants: #constants }
        }
    });
    // rustc takes a token of the macro's to have changed whenever the attribute moves, but the user's only if it moves within its item.
    Ok(if can_be_reused { tokens::moved_to(source.ident.span(), graph) } else { graph })
}

/// An expression for the description of `ty`. If it is no shader type, the error is on the user's tokens.
pub fn describe(ty: &impl ToTokens) -> TokenStream {
    of_value(ty, "SHADER_TYPE")
}

/// Likewise for any constant of the trait `Value`.
pub fn of_value(ty: &impl ToTokens, constant: &str) -> TokenStream {
    let (support, constant) = (names::support(ty.span()), Ident::new(constant, ty.span()));
    quote_spanned!(ty.span()=> <#ty as #support::Value>::#constant)
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}

/// An expression of type `Option<&Type>`, inside a graph.
fn maybe(described: Option<Described>) -> TokenStream {
    match described {
        None => quote!(__None),
        Some(Described::Common(common)) => tokens::parse(&common.described()),
        Some(Described::Other(value)) => {
            let value = tokens::pinned(value);
            quote!(__Some(#value))
        }
    }
}

impl Lowering<'_> {
    fn parameter(&mut self, pattern: &mut Pat, seen: Seen, position: usize) -> syn::Result<u32> {
        let id = self.lone_pattern(pattern)?;
        if let Pat::Ident(binding) = pattern {
            self.scopes.make_parameter(position);
            self.note(binding, seen);
        }
        Ok(id)
    }

    fn is_library(&self) -> bool {
        self.dialect == Dialect::Library
    }

    fn node(&mut self, span: Span, text: std::fmt::Arguments) -> NodeId {
        self.tables.node(line(span), text)
    }

    fn packed(&mut self, span: Span, node: Packed) -> NodeId {
        self.tables.packed(line(span), node)
    }
}

fn is_scalar_type(ty: &Type) -> bool {
    type_ident(ty).is_some_and(|name| names::SCALARS.iter().any(|scalar| name == scalar))
}

fn refuse<T>(tokens: &impl ToTokens, message: impl std::fmt::Display) -> syn::Result<T> {
    Err(syn::Error::new_spanned(tokens, message))
}

/// What `self` is called in the copy, which is a closure.
pub const SELF: &str = "__self";

fn rename_self(tokens: TokenStream) -> TokenStream {
    tokens::replace(tokens, &|rest| match rest {
        [TokenTree::Ident(_), TokenTree::Punct(colon), ..] if colon.as_char() == ':' => None,
        [TokenTree::Ident(own), ..] if own == "self" => Some((Ident::new(SELF, own.span()).into_token_stream(), 1)),
        _ => None,
    })
}
