//! Compiles shades' own library: the methods of `f32`, glam's types, slices, `Option` and iterators.
//!
//! One library function serves every type that has the method, so it is not checked against any one
//! of them and gets no copy for rustc. `shades-core/src/library/mod.rs` describes how it is written.

mod numeric_names;
pub mod partial;

pub use numeric_names::is_numeric_method;

use crate::body::{self, Described, Dialect, Source, SourceParam};
use crate::item::signature::{parameter, receiver_type};
use crate::names;
use crate::seen::{Basic, common::Common};
use crate::tokens::{mentions, parse, take_attributes, type_ident};
use partial::Row;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeMap;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Block, Expr, FnArg, Generics, Item, ItemFn, ItemMod, Pat, Path, ReturnType, Stmt, Token, Type, Visibility};

/// The types whose methods a module's `pub` functions are.
pub struct Owners {
    types: Punctuated<Owner, Token![,]>,
}

struct Owner {
    /// Whether its methods come from a trait, and so do not hide a user's of the same name.
    from_trait: bool,
    generics: Option<Generics>,
    ty: Type,
}

impl Owner {
    fn is_blanket(&self) -> bool {
        self.generics.iter().flat_map(Generics::type_params).any(|param| type_ident(&self.ty) == Some(&param.ident))
    }
}

impl Parse for Owners {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (mut types, mut from_trait) = (Punctuated::<Owner, _>::parse_terminated(input)?, false);
        // `trait` holds for all the types after it.
        for owner in &mut types {
            from_trait |= owner.from_trait;
            owner.from_trait = from_trait;
        }
        Ok(Self { types })
    }
}

impl Parse for Owner {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let from_trait = input.parse::<Option<Token![trait]>>()?.is_some();
        let generics = input.parse::<Option<Token![impl]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { from_trait, generics, ty: input.parse()? })
    }
}

pub fn expand(owners: &Owners, mut module: ItemMod) -> syn::Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        return Err(syn::Error::new_spanned(module, "the module must be inline"));
    };
    let support = names::support(Span::call_site());
    let is_generic = owners.types.iter().any(|owner| owner.generics.is_some());
    // A wrapper, or a `&mut` to an iterator, has such methods itself, so their receiver is not dereferenced.
    let is_blanket = owners.types.iter().any(Owner::is_blanket);
    let is_slice = owners.types.iter().any(|owner| matches!(owner.ty, Type::Slice(_)));
    let is_numeric = owners
        .types
        .iter()
        .filter_map(|owner| type_ident(&owner.ty))
        .any(|ty| names::is_built_in_type(ty) && ty != "bool");
    let none = Siblings { is_slice, ..Siblings::default() };
    let (mut siblings, mut partial) = (none.clone(), BTreeMap::new());
    let mut twins = Vec::new();
    for item in items.iter_mut() {
        let Item::Fn(function) = item else { continue };
        let stands_for = take_attributes(&mut function.attrs, "stands_for").pop();
        let given = take_attributes(&mut function.attrs, "given").pop();
        let (name, fact) = (&function.sig.ident, fact(function, is_blanket)?);
        let mut tokens = quote!(pub(crate) const #name: #support::Fact = #fact;);
        if matches!(function.vis, Visibility::Public(_)) {
            tokens.extend(
                quote!(pub struct #name {} impl #support::Known for #name { const FACT: #support::Fact = #name; }),
            );
            if is_numeric && function.sig.receiver().is_some() && !is_numeric_method(name) {
                return Err(syn::Error::new(
                    name.span(),
                    "add this name to `library/numeric_names.rs` of `shades-macros`",
                ));
            }
            let given = given.map(|attribute| attribute.parse_args::<Path>()).transpose()?;
            let callee = |path| Callee::new(path, given);
            match stands_for {
                Some(attribute) => twins.push(twin(function, &callee(quote!(super::#name)), &attribute.parse_args()?)),
                None => Row::of(&module.ident, name)
                    .map_or(&mut siblings, |row| partial.entry(row).or_insert_with(|| none.clone()))
                    .add(function, &callee(quote!(#name)), is_generic),
            }
        }
        *item = Item::Verbatim(tokens);
    }
    let twins =
        (!twins.is_empty()).then(|| quote!(pub mod twins { #[allow(unused_imports)] use super::*; #(#twins)* }));
    let mut exported = TokenStream::new();
    for (row, siblings) in partial {
        let (name, traits) = (row.module(), siblings.traits(&syn::parse_str(row.types())?, &quote!()));
        items.push(Item::Verbatim(quote!(pub mod #name { use super::*; #traits })));
        exported.extend(quote!(#name,));
    }
    let traits = (!owners.types.is_empty()).then(|| siblings.traits(owners, &exported));
    items.push(Item::Verbatim(quote!(#twins #traits)));
    Ok(quote!(#[allow(non_upper_case_globals, non_camel_case_types, non_snake_case, missing_docs)] #module))
}

/// The fact for a type that the library names.
pub fn type_fact(ty: TokenStream) -> TokenStream {
    match common(&ty.to_string()) {
        Some(common) => parse(&format!("crate::witness::seen::{}", common.fact())),
        None => {
            let described = body::describe(&ty);
            quote!(crate::graph::Fact::Type(#described))
        }
    }
}

/// The types that a literal can have. Only these matter in a signature; the rest are documentation.
fn common(name: &str) -> Option<Common> {
    Some(match name {
        "Self" => Common::Library("This"),
        "Lane" => Common::Library("Lane"),
        "Output" | "Argument" => Common::Library("Output"),
        _ => Common::Basic(Basic::named(name).filter(|basic| matches!(basic, Basic::Scalar(_)))?),
    })
}

fn describe_if_literal(ty: &Type) -> Option<Described> {
    // The linker goes through `Deref` until it meets this type or no wrapper, so a slice can pass for its element.
    let ty = if let Type::Slice(slice) = ty { &slice.elem } else { ty };
    common(&type_ident(ty)?.to_string()).map(Described::Common)
}

fn fact(function: &ItemFn, is_blanket: bool) -> syn::Result<TokenStream> {
    let (signature, support) = (&function.sig, names::support(Span::call_site()));
    let mut params = Vec::new();
    for input in &signature.inputs {
        let ty = match input {
            FnArg::Receiver(receiver) => receiver_type(receiver),
            FnArg::Typed(typed) => (*typed.ty).clone(),
        };
        let (pattern, passing, referent) = parameter(input, &ty)?;
        let is_anything = is_blanket && matches!(input, FnArg::Receiver(_));
        let described = if is_anything {
            Some(Described::Common(Common::Library("Transient")))
        } else {
            describe_if_literal(referent)
        };
        params.push(SourceParam { pattern, passing, described, ty });
    }
    let forward = forwards_to(function, &params);
    if let Some(Forward::Always(callee)) = forward {
        return Ok(callee);
    }
    let is_marked = function.attrs.iter().any(|attribute| attribute.path().is_ident("inline"));
    let graph = body::graph(Source {
        dialect: Dialect::Library,
        declared: Default::default(),
        ident: &signature.ident,
        name: signature.ident.to_string(),
        params,
        output: body::Output::Written(quote!(_)),
        described_output: match &signature.output {
            ReturnType::Type(_, ty) => describe_if_literal(ty),
            ReturnType::Default => None,
        },
        block: &function.block,
        identity: Some(parse("{ struct __Identity; __id::<__Identity>() }")),
        inline: if is_marked { !is_inline(function, "never") } else { function.block.stmts.len() == 1 },
        transient: &[],
        bounds: &[],
        may_copy_callee: false,
        forwards_arguments: is_inline(function, "always"),
    })?;
    let own = quote!(#support::Fact::Function(|| #graph));
    Ok(match forward {
        Some(Forward::IfInstruction(callee)) => quote!(#callee.if_instruction_or(#own)),
        _ => own,
    })
}

/// A function that only hands its arguments on can *be* its callee, which saves the linker a call.
enum Forward {
    Always(TokenStream),
    /// Only an instruction treats references as a function's parameters do.
    IfInstruction(TokenStream),
}

fn forwards_to(function: &ItemFn, params: &[SourceParam]) -> Option<Forward> {
    if is_inline(function, "never") {
        return None;
    }
    let support = names::support(Span::call_site());
    let all_are = |names: &[&str]| {
        params.iter().all(|param| type_ident(&param.ty).is_some_and(|ty| names.iter().any(|name| ty == name)))
    };
    // Nothing but the callee will give an integer literal its type.
    let is_float = all_are(&["Self", "f32"]) && !all_are(&["Self"]) && function.sig.receiver().is_some();
    let takes_integers =
        params.iter().any(|param| type_ident(&param.ty).is_some_and(|ty| ty == "i32" || ty == "u32" || ty == "usize"));
    if let Expr::If(choice) = only_expr(&function.block)? {
        let (Expr::Call(question), (_, otherwise)) = (&*choice.cond, choice.else_branch.as_ref()?) else { return None };
        let Expr::Block(otherwise) = &**otherwise else { return None };
        let (yes, no) = (passes_all(&choice.then_branch, params)?, passes_all(&otherwise.block, params)?);
        let (is_feature, question) = (question.args.is_empty() && is_float, &question.func);
        return is_feature.then(|| Forward::Always(quote!(#support::Fact::Either(&[#question, #yes, #no]))));
    }
    let callee = passes_all(&function.block, params)?;
    let first = &callee.segments[0].ident;
    if names::is_capitalised(first) {
        let constructs =
            all_are(&["Self", "Lane", "Vector", "f32", "i32", "u32", "bool"]) || (first == "Output" && !takes_integers);
        constructs.then(|| Forward::Always(type_fact(callee.to_token_stream())))
    } else if first != "gpu" {
        is_float.then(|| Forward::Always(callee.to_token_stream()))
    } else if function.sig.receiver().is_some() && all_are(&["Self"]) {
        Some(Forward::Always(callee.to_token_stream()))
    } else {
        (!takes_integers).then(|| Forward::IfInstruction(callee.to_token_stream()))
    }
}

/// Whether `function` is marked `#[inline(word)]`.
fn is_inline(function: &ItemFn, word: &str) -> bool {
    let mut marks = function.attrs.iter().filter(|attribute| attribute.path().is_ident("inline"));
    marks.any(|attribute| attribute.parse_args::<Ident>().is_ok_and(|given| given == word))
}

fn only_expr(block: &Block) -> Option<&Expr> {
    match block.stmts.as_slice() {
        [Stmt::Expr(only, None)] => Some(only),
        _ => None,
    }
}

/// The callee, if `block` is one call with all the parameters in order.
fn passes_all<'a>(block: &'a Block, params: &[SourceParam]) -> Option<&'a Path> {
    let Expr::Call(call) = only_expr(block)? else { return None };
    let Expr::Path(callee) = &*call.func else { return None };
    let is_param = |(argument, param): (&Expr, &SourceParam)| match &param.pattern {
        Pat::Ident(name) => name.ident == argument.to_token_stream().to_string().replace("self", body::SELF),
        _ => false,
    };
    (call.args.len() == params.len() && call.args.iter().zip(params).all(is_param)).then_some(&callee.path)
}

/// The generics and bound that read a function's result from its type, `__Item`, if the library needs it.
///
/// With `ties_receiver`, the bound also infers the arguments of a generic `Self`, which `Option::unwrap` leaves open.
/// A function without a receiver must return `Self`.
fn result_of_item(function: &ItemFn, ties_receiver: bool) -> (TokenStream, TokenStream, TokenStream) {
    let (args, output) = (argument_types(written_arguments(function)), output(function));
    if !ties_receiver && output.is_none() && args.len() == function.sig.inputs.len() {
        return (quote!(<__Item>), quote!(), quote!(()));
    }
    let pointer = match function.sig.receiver().map(|receiver| &receiver.kind) {
        None => quote!(Box<R>),
        Some(syn::ReceiverKind::Value) => quote!(Box<A0>),
        Some(_) => quote!(A0),
    };
    let tie = ties_receiver.then(|| quote!(#pointer: ::core::ops::Deref<Target = Self>));
    (quote!(<__Item, #(#args,)* R>), quote!(__Item: Fn(#(#args),*) -> R, #tie), output.unwrap_or(quote!(())))
}

fn argument_types(count: usize) -> Vec<Ident> {
    (0..count).map(|index| format_ident!("A{index}")).collect()
}

/// What `Output` stands for: the call's result `R`, or the argument whose parameter is declared as `Argument`.
fn output(function: &ItemFn) -> Option<TokenStream> {
    let is_named = |ty: &Type, wanted| type_ident(ty).is_some_and(|name| name == wanted);
    let is_argument = |input: &FnArg| matches!(input, FnArg::Typed(typed) if is_named(&typed.ty, "Argument"));
    let argument =
        function.sig.inputs.iter().position(is_argument).map(|index| format_ident!("A{index}").into_token_stream());
    argument.or_else(|| {
        matches!(&function.sig.output, ReturnType::Type(_, ty) if is_named(ty, "Output")).then(|| quote!(R))
    })
}

/// How many arguments the user's call has: an impl that the function is `#[given(..)]` is not one of them.
fn written_arguments(function: &ItemFn) -> usize {
    let is_given = |input: &&FnArg| matches!(input, FnArg::Typed(typed) if type_ident(&typed.ty).is_some_and(|name| name == "Given"));
    function.sig.inputs.len() - function.sig.inputs.iter().filter(is_given).count()
}

/// The type that stands for a function in its siblings, and the predicate that they need for it.
struct Callee {
    ty: TokenStream,
    bound: TokenStream,
}

impl Callee {
    /// The predicate puts the error for an impl that shaders cannot see on the user's call.
    fn new(path: TokenStream, given: Option<Path>) -> Self {
        let support = names::support(Span::call_site());
        let Some(given) = given else { return Self { ty: path, bound: quote!() } };
        let question = quote!(#support::ShaderImpl<#support::#given>);
        Self { ty: quote!(#support::Given<#path, <R as #question>::Answer>), bound: quote!(R: #question,) }
    }
}

/// The twin that the library lends to the free function `item`.
fn twin(function: &ItemFn, Callee { ty: callee, bound: given }: &Callee, item: &Expr) -> TokenStream {
    let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
    let (generics, bound, output) = result_of_item(function, false);
    let is_generic =
        matches!(item, Expr::Path(path) if path.path.segments.iter().any(|segment| !segment.arguments.is_none()));
    let (link, identity) = if is_generic {
        let path = quote!(const PATH: fn() -> &'static str = || #support::generic_path(&#item););
        (quote!(Named), quote!(impl #support::ItemPath for #name { #path }))
    } else {
        let id = quote!(const ID: ::core::any::TypeId = #support::item_id(&#item););
        (quote!(Exactly), quote!(impl #support::Item for #name { #id }))
    };
    quote! {
        #[doc(hidden)]
        pub struct #name {}
        impl #name {
            pub fn __link #generics (&self, _: &__Item, _: #support::Slot<()>, _: impl Sized)
                -> #support::#link<#support::Library<#callee, (), #output>, Self, __Item> where #given #bound { #support::any() }
        }
        #identity
    }
}

/// See [`Siblings::checks`].
fn check(function: &ItemFn) -> Option<TokenStream> {
    // rustc could not infer their type arguments.
    const GENERIC: &str = "map then then_some then_with to_int_unchecked fetch_update try_update update";
    let name = Some(&function.sig.ident).filter(|name| !GENERIC.split(' ').any(|generic| *name == generic))?;
    Some(match function.sig.receiver().map(|receiver| &receiver.kind) {
        None => quote!(_ = <$ty>::#name;),
        Some(kind) => {
            let borrow = if let syn::ReceiverKind::Reference(_, _, mutable) = kind {
                quote!(&'static #mutable)
            } else {
                quote!()
            };
            // A swizzle is declared without its argument.
            let arguments = written_arguments(function).max(1 + usize::from(name.to_string().starts_with("with_")));
            let others = (1..arguments).map(|_| quote!(_));
            quote!(let _: unsafe fn(#borrow $ty, #(#others),*) -> _ = <$ty>::#name;)
        }
    })
}

#[derive(Clone, Default)]
struct Siblings {
    /// Statements that compile if `$ty` has each method, with the same receiver.
    checks: TokenStream,
    by_value: TokenStream,
    others: TokenStream,
    /// A slice is no value, so its paths lead through `InShader`.
    is_slice: bool,
}

impl Siblings {
    fn add(&mut self, function: &ItemFn, Callee { ty: callee, bound: given }: &Callee, is_generic: bool) {
        let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
        self.checks.extend(check(function));
        let this = if is_generic { quote!(()) } else { quote!(Self::This) };
        // Only a method call has its arguments as one tuple, `A`.
        if !is_generic || !mentions(callee.clone(), &|name| name == "A") {
            let (sibling, (generics, bound, output)) =
                (names::path_sibling(name), result_of_item(function, is_generic && !self.is_slice));
            self.by_value.extend(quote! {
                fn #sibling #generics (self, _: &__Item, _: #support::Slot<()>) -> #support::Library<#callee, #this, #output> where #given #bound { loop {} }
            });
        }
        let Some(mut receiver) = function.sig.receiver().cloned() else { return };
        receiver.mutability = None;
        let (sibling, output) = (names::method_sibling(name), output(function).unwrap_or(quote!(())));
        // Only a generic function looks at its arguments, and rustc then has a tuple to take apart.
        let args = &argument_types(written_arguments(function))[1..];
        let looks = mentions(quote!(#callee #output), &|name| args.contains(name));
        let (params, args) = match function.sig.generics.lt_token {
            Some(_) => (quote!(), quote!(impl Sized)),
            None if looks => (quote!(#(#args,)*), quote!((#(#args,)*))),
            None => (quote!(A,), quote!(A)),
        };
        let by_value = matches!(receiver.kind, syn::ReceiverKind::Value);
        if by_value { &mut self.by_value } else { &mut self.others }.extend(quote! {
            fn #sibling<#params R>(#receiver, _: #args, _: &R) -> #support::Library<#callee, #this, #output> where #given { loop {} }
        });
    }

    /// Compiles only if each type has all the methods. See `partial.rs`.
    fn check(&self, owners: &Owners) -> TokenStream {
        let (checks, types) = (&self.checks, owners.types.iter().map(|owner| &owner.ty));
        quote! {
            #[cfg(test)]
            #[allow(deprecated, unused_imports)]
            const _: () = {
                use glam::{FloatExt, Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
                macro_rules! has_all { ($ty:ty) => { #checks } }
                #(has_all!(#types);)*
            };
        }
    }

    /// `methods` exports them, and the names in `beside`.
    fn traits(&self, owners: &Owners, beside: &TokenStream) -> TokenStream {
        let (Self { by_value, others, .. }, support) = (self, names::support(Span::call_site()));
        let is_generic = owners.types.iter().any(|owner| owner.generics.is_some());
        let impls = owners.types.iter().map(|owner @ Owner { from_trait, generics, ty }| {
            let this = (!is_generic).then(|| quote!(type This = #ty;));
            let implement = |name: TokenStream, on: TokenStream| quote!(impl #generics #name for #on { #this });
            let sized = (!self.is_slice).then(|| implement(quote!(ByValue), quote!(#ty)));
            let other = (!others.is_empty()).then(|| implement(quote!(Others), quote!(#ty)));
            // Lookup meets the wrapper first, which gives these the priority of inherent methods.
let mut inherent = Vec::from_iter((!from_trait).then(|| implement(quote!(ByValue), quote!(#support::InShader<#ty>))));
            if !from_trait && !is_generic {

                inherent.extend(other.as_ref().map(|_| implement(quote!(Others), quote!(#support::InShader<&#ty>))));
            }
            // With a second impl, rustc leaves the first's bounds out of the error for a missing sibling, and uses our words.
            let traits = [Some(quote!(ByValue)), other.as_ref().map(|_| quote!(Others))].into_iter().flatten();
            let never = traits.filter(|_| owner.is_blanket());
            quote!(#sized #(#inherent)* #other #(impl<T> #never for T where #support::Slot<T>: #support::Impossible {})*)
        });
        // rustc looks through every trait in scope at each method call and field of a copy.
        let this = (!is_generic).then(|| {
            quote!(
                type This;
            )
        });
        let [declared, exported] = [quote!(pub trait Others { #this #others }), quote!(Others as _)]
            .map(|tokens| (!others.is_empty()).then_some(tokens));
        let check = (!is_generic).then(|| self.check(owners));
        quote! {
            #check
            pub trait ByValue: Sized { #this #by_value }
            #declared
            #(#impls)*
            pub mod methods { pub use super::{#beside ByValue as _, #exported}; }
        }
    }
}

/// Every `xy`, `wzyx` and `with_xy` of glam's swizzle traits, in a module for the fewest lanes that a vector needs to have it.
pub fn swizzles() -> TokenStream {
    let support = names::support(Span::call_site());
    let mut by_lanes: [Siblings; 3] = Default::default();
    for length in 2..=4_u32 {
        for code in 0..4_usize.pow(length) {
            let lanes: Vec<_> = (0..length).map(|position| code >> (2 * position) & 3).collect();
            let name: String = lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect();
            let needed = lanes.iter().fold(2, |needed, lane| needed.max(lane + 1));
            let distinct = length < 4 && (1..lanes.len()).all(|index| !lanes[..index].contains(&lanes[index]));
            let setter = distinct.then(|| (format!("with_{name}"), needed.max(lanes.len() + 1)));
            for (name, needed) in [(name, needed)].into_iter().chain(setter) {
                let (name, code) = (Ident::new(&name, Span::call_site()), code as u8);
                let callee = Callee::new(quote!(#support::Swizzle<#length, #code>), None);
                by_lanes[needed - 2].add(&syn::parse_quote!(fn #name(self) {}), &callee, false);
            }
        }
    }
    let owners = ["Vec2, IVec2, UVec2", "Vec3, Vec3A, IVec3, UVec3", "Vec4, IVec4, UVec4"];
    let modules = by_lanes.iter().enumerate().map(|(fewest, siblings)| {
        let owners = syn::parse_str(&format!("trait {}", owners[fewest..].join(", "))).expect("these are types");
        let (name, traits) = (format_ident!("from_{}_lanes", fewest + 2), siblings.traits(&owners, &quote!()));
        quote!(pub mod #name { use super::*; #traits })
    });
    modules.collect()
}
