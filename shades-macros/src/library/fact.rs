//! What a call of a library function leads to: its graph, or the callee that it only forwards to.

use crate::body::{self, Described, Dialect, Source, SourceParam};
use crate::item::signature::{parameter, receiver_type};
use crate::names;
use crate::seen::{Basic, common::Common};
use crate::tokens::{parse, type_ident};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Block, Expr, FnArg, ItemFn, Pat, Path, ReturnType, Stmt, Type};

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

pub fn fact(function: &ItemFn, is_blanket: bool) -> syn::Result<TokenStream> {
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
        is_generic: false,
        transient: &[],
        unnamed: &[],
        may_be_unsafe: false,
        mentions_pointers: false,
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
