//! Keeps track of the types that are [seen](crate::seen), and writes the facts that follow from them.

use super::Lowering;
use super::path::{last_ident, prefix};
use super::tables::NodeId;
use super::witness::FactId;
use crate::seen::common::{self, Common};
use crate::seen::{Basic, Callee, Meaning, Seen};
use crate::tokens::parse;
use quote::quote;
use syn::{ExprMethodCall, ExprPath, PatIdent};

impl Lowering<'_> {
    pub(super) fn seen(&self, node: NodeId) -> Seen {
        self.seen.get(node as usize).cloned().unwrap_or_default()
    }

    /// Notes the type of `node`, which is the latest.
    pub(super) fn typed(&mut self, node: NodeId, seen: Seen) -> NodeId {
        self.seen.resize(node as usize, Seen::Nothing);
        self.seen.push(seen);
        node
    }

    /// Notes the type of what `binding` is matched against.
    pub(super) fn note(&mut self, binding: &PatIdent, seen: Seen) {
        self.scopes.mark(&binding.ident, if binding.by_ref.is_some() { seen.reference() } else { seen });
    }

    /// The fact for a type that is seen.
    pub(super) fn basic_type(&mut self, basic: Basic) -> FactId {
        let constant = Common::Basic(basic).fact();
        self.witness.write_once(constant.clone(), || parse(&format!("__seen::{constant}")))
    }

    /// The callee and the result of `call`, if both follow from the type of its receiver.
    pub(super) fn seen_method(&mut self, receiver: NodeId, call: &ExprMethodCall) -> Option<(FactId, Seen)> {
        let (Seen::Basic(receiver), None) = (self.seen(receiver), &call.turbofish) else { return None };
        let name = call.method.to_string();
        if let Some(callee) = Callee::method(receiver, &name) {
            return callee.home.is_none_or(|home| self.declared.sight.has_trait(home)).then(|| self.of_table(callee));
        }
        let (_, result, lanes) = receiver.swizzle(&name).filter(|(home, ..)| self.declared.sight.has_trait(home))?;
        let fact = || parse(&common::swizzle(name.len(), lanes));
        let fact = self.witness.write_once(format!(".{name}"), fact);
        Some((fact, Seen::Basic(result)))
    }

    /// The callee and the result of a call of `path`, if its meaning is certain.
    pub(super) fn seen_function(&mut self, path: &ExprPath) -> Option<(FactId, Seen)> {
        let name = last_ident(path);
        let callee = match self.owner(path)? {
            Some(owner) => Callee::associated(owner, &name.to_string())?,
            None => match self.declared.sight.meaning(name) {
                Meaning::Function(result) if self.twin_key(path).is_none() => {
                    return Some((
                        self.witness.write_once(format!("{name}()"), || quote!(<#name as __Twin>::CALLEE)),
                        result,
                    ));
                }
                Meaning::Prelude => Callee::free(&name.to_string())?,
                _ => return None,
            },
        };
        Some(self.of_table(callee))
    }

    pub(super) fn seen_constant(&self, path: &ExprPath) -> Seen {
        let name = last_ident(path);
        match self.owner(path) {
            Some(Some(owner)) if owner.has_constant(&name.to_string()) => Seen::Basic(owner),
            Some(None) if let Meaning::Constant(seen) = self.declared.sight.meaning(name) => seen,
            _ => Seen::Nothing,
        }
    }

    /// `Some(None)` for a lone name, and the type for `Type::name` if that is seen.
    fn owner(&self, path: &ExprPath) -> Option<Option<Basic>> {
        let ExprPath { qself: None, path: syn::Path { leading_colon: None, segments }, .. } = path else { return None };
        match prefix(path).map(|owner| self.declared.sight.of_type_name(owner)) {
            _ if segments.len() > 2 || segments.iter().any(|segment| !segment.arguments.is_none()) => None,
            Some(Seen::Basic(owner)) => Some(Some(owner)),
            Some(_) => None,
            None => Some(None),
        }
    }

    fn of_table(&mut self, callee: &Callee) -> (FactId, Seen) {
        let fact = self.witness.write_once(callee.constant.clone(), || parse(&format!("__seen::{}", callee.constant)));
        (fact, Seen::Basic(callee.result))
    }
}
