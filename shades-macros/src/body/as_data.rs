//! Closures, functions and adaptors that go to a type parameter whose bounds do not show them.
//!
//! Its graph asks for a shader type. So in the copy alone the value becomes a `fn` pointer or a described iterator.

use super::control::tail;
use super::path::{last_ident, prefix};
use super::spelling::is_adapted;
use super::tables::NodeId;
use super::{Expect, Lowering, refuse};
use crate::declared::inputs::DataInputs;
use crate::names::is_capitalised;
use crate::tokens::{Ends, bare, bare_mut};
use proc_macro2::Ident;
use quote::quote_spanned;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprClosure, ExprPath, Pat, Token, parse_quote_spanned};

/// The attribute of the block around such a value, until that is lowered.
const MARK: &str = "__as_data";

/// The same, where the callee is strict.
const STRICT_MARK: &str = "__as_strict_data";

const STRICT: &str = "this cannot take a closure, because an `impl` needs a shader type for your trait; \
    put `#[shader(closures)]` on the module, or give that impl's parameter no bound but the trait";

/// A variable that may hold one.
#[derive(Clone)]
pub enum Code {
    /// With the closure that it is declared as, without a body.
    Closure(Box<ExprClosure>),
    /// A function, or a reference to one of those two.
    Function,
    /// An adaptor or a parameter, which may lack some traits of what stands in for it.
    Other,
}

impl Lowering<'_> {
    /// Marks the code in each of `values` whose name is among `inputs`.
    pub(super) fn mark_code<'e>(&self, inputs: &DataInputs, values: impl Iterator<Item = (String, &'e mut Expr)>) {
        if !inputs.names.is_empty() {
            let mark = if inputs.is_strict { STRICT_MARK } else { MARK };
            values.filter(|(name, _)| inputs.names.contains(name)).for_each(|(_, value)| self.mark(value, mark));
        }
    }

    /// Likewise in a call by path. A closure in an `Err` or `Break` is marked too, so that the whole can go to a plain `T`.
    pub(super) fn mark_arguments(&self, callee: &ExprPath, arguments: &mut Punctuated<Expr, Token![,]>) {
        let name = last_ident(callee);
        let is_failure = name == "Err" || (name == "Break" && prefix(callee).is_some_and(|it| it == "ControlFlow"));
        match arguments.first_mut() {
            _ if self.is_library() => {}
            Some(only) if is_failure && matches!(bare(only), Expr::Closure(_)) => self.mark(only, MARK),
            _ => self.mark_code(&self.declared.data_inputs(&callee.path), by_position(arguments)),
        }
    }

    fn mark(&self, value: &mut Expr, mark: &str) {
        match bare_mut(value) {
            Expr::Reference(reference) => self.mark(&mut reference.expr, mark),
            Expr::Tuple(tuple) => tuple.elems.iter_mut().for_each(|part| self.mark(part, mark)),
            Expr::Array(array) => array.elems.iter_mut().for_each(|part| self.mark(part, mark)),
            Expr::Repeat(repeat) => self.mark(&mut repeat.expr, mark),
            Expr::Call(call) if matches!(bare(&call.func), Expr::Path(path) if super::call::is_std_variant(path)) => {
                call.args.iter_mut().for_each(|part| self.mark(part, mark))
            }
            code if self.code(code).is_some_and(|it| self.allows_stand_in(!matches!(it, Code::Other))) => {
                let span = Ends::of(code).first;
                let mark = Ident::new(mark, span);
                *code = parse_quote_spanned!(span=> #[#mark] { #code });
            }
            _ => {}
        }
    }

    fn allows_stand_in(&self, is_exact: bool) -> bool {
        *self.allows_stand_ins[usize::from(is_exact)]
            .get_or_init(|| self.declared.allows_stand_in(self.block, is_exact))
    }

    /// What `expr` is, if it is spelled like a closure, function or adaptor.
    fn code(&self, expr: &Expr) -> Option<Code> {
        match bare(expr) {
            Expr::Closure(closure) => Some(Code::Closure(Box::new(super::closure::emptied(closure)))),
            Expr::Path(path) => match self.variable(path) {
                Some(variable) => self.code.get(&variable).cloned(),
                None => (!is_capitalised(last_ident(path))).then_some(Code::Function),
            },
            Expr::Reference(reference) => {
                self.code(&reference.expr).map(|it| if let Code::Other = it { it } else { Code::Function })
            }
            Expr::MethodCall(call) if call.method == "clone" => self.code(&call.receiver),
            // Its own variables are out of sight here.
            Expr::Block(block) => {
                let is_typed = |it: &ExprClosure| it.inputs.iter().all(|param| matches!(param, Pat::Type(_)));
                matches!(bare(tail(&block.block)?), Expr::Closure(it) if is_typed(it)).then_some(Code::Function)
            }
            other => is_adapted(other).then_some(Code::Other),
        }
    }

    /// The variables of `pattern` to which `value` gives one.
    pub(super) fn code_in(&self, pattern: &Pat, value: &Expr) -> Vec<(Ident, Code)> {
        match (pattern, bare(value)) {
            (Pat::Ident(it), _) if it.by_ref.is_none() => {
                Vec::from_iter(self.code(value).map(|code| (it.ident.clone(), code)))
            }
            (Pat::Tuple(parts), Expr::Tuple(values)) if parts.elems.len() == values.elems.len() => {
                parts.elems.iter().zip(&values.elems).flat_map(|(part, value)| self.code_in(part, value)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Marks a closure on the right of an operator.
    pub(super) fn mark_operand(&self, right: &mut Expr) {
        if self.is_closure(right) {
            self.mark_code(&self.declared.data_operands(), [("1".to_owned(), right)].into_iter());
        }
    }

    /// Whether `expr` is a closure of this body.
    pub(super) fn is_closure(&self, expr: &Expr) -> bool {
        matches!(self.code(expr), Some(Code::Closure(_)))
    }

    /// Lowers a marked value.
    pub(super) fn as_data(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        let Expr::Block(block) = expr else { unreachable!("a mark is a block") };
        let Some(syn::Stmt::Expr(mut value, _)) = block.block.stmts.pop() else { unreachable!("it holds the value") };
        let (ends, code) = (Ends::of(&value), self.code(&value));
        // Rust may have made a pointer of it, which is a shader type.
        if block.attrs[0].path().is_ident(STRICT_MARK)
            && matches!(code, Some(Code::Closure(_)))
            && !self.mentions_pointers
        {
            return refuse(&value, STRICT);
        }
        let node = match &mut value {
            Expr::Closure(closure) => self.closure(closure, ends.first)?.0,
            other => self.expr(other, expect)?,
        };
        *expr = match code {
            Some(Code::Closure(empty)) => super::closure::replaced(&empty, true, &value, ends.first),
            _ => ends.around(quote_spanned!(ends.first=> use __questions::*; __about(&#value).__as_data())),
        };
        self.witness.needs_copy = true;
        Ok(node)
    }
}

pub fn is_marked(expr: &Expr) -> bool {
    let Expr::Block(syn::ExprBlock { attrs, block, .. }) = expr else { return false };
    matches!((&attrs[..], &block.stmts[..]), ([mark], [syn::Stmt::Expr(..)]) if [MARK, STRICT_MARK].iter().any(|it| mark.path().is_ident(it)))
}

/// Names arguments as a function's inputs are named.
pub fn by_position<'e>(values: impl IntoIterator<Item = &'e mut Expr>) -> impl Iterator<Item = (String, &'e mut Expr)> {
    values.into_iter().enumerate().map(|(position, value)| (position.to_string(), value))
}
