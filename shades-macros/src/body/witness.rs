//! Asks rustc for what the macro cannot see.
//!
//! The copy of the body assigns to one variable for each fact, and the *type* of what it assigns
//! is the answer. The variables come, a tuple at a time, out of a slot that is declared outside the
//! copy, where a `const fn` reads the tuple's type back as data.

use super::Lowering;
use super::operand::Evidence;
use crate::tokens::{Ends, pinned};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::HashMap;
use syn::Expr;

pub type FactId = u32;

/// As `FACTS_PER_GROUP` in `shades-core`. rustc revisits every open inference variable at each step,
/// so facts are opened in small groups, just before they are needed.
const GROUP_SIZE: usize = 16;

#[derive(Default)]
pub struct Witness {
    /// Whether the copy asks or checks anything. If not, it is left out.
    pub needs_copy: bool,
    groups: Vec<Group>,
    inferred_groups: usize,
    /// The group that new inferred facts join.
    open: Option<usize>,
    /// The groups opened by the current statement of each enclosing block.
    opened: Vec<Vec<usize>>,
    /// The group that new written facts join, and those written so far.
    written: Option<usize>,
    written_ids: HashMap<String, FactId>,
    constants: Vec<TokenStream>,
    shared_constants: HashMap<String, u32>,
    constant_slots: Vec<Ident>,
    temporaries: u32,
    /// The questions that wait until rustc has seen the whole body, and the group that new ones join.
    deferred: TokenStream,
    deferred_groups: Vec<usize>,
    /// The slots for the types that the body makes or is given, if they may have impls with bounds of their own.
    made: Vec<Ident>,
}

enum Group {
    Inferred(Vec<Ident>),
    Written(Vec<TokenStream>),
}

impl Witness {
    /// A new fact, and the variable to assign it to.
    pub fn infer(&mut self) -> (FactId, Ident) {
        self.needs_copy = true;
        let group = self.open.unwrap_or_else(|| {
            self.groups.push(Group::Inferred(Vec::new()));
            self.inferred_groups += 1;
            let opened = self.opened.last_mut().expect("facts arise only inside a block");
            opened.push(self.groups.len() - 1);
            self.groups.len() - 1
        });
        let Group::Inferred(variables) = &mut self.groups[group] else { unreachable!("an open group is inferred") };
        let id = (group * GROUP_SIZE + variables.len()) as FactId;
        let variable = format_ident!("__fact{id}");
        variables.push(variable.clone());
        self.open = (variables.len() < GROUP_SIZE).then_some(group);
        (id, variable)
    }

    /// A fact that is asked for once rustc has seen the whole body. `ask` is given the slot that is also returned.
    pub fn infer_last(&mut self, span: Span, ask: impl FnOnce(&Ident) -> TokenStream) -> (FactId, Ident) {
        let subject = self.constant_slot(span);
        let has_room = |&group: &usize| matches!(&self.groups[group], Group::Inferred(all) if all.len() < GROUP_SIZE);
        let outer = self.swap_open(self.deferred_groups.last().copied().filter(has_room));
        let fact = self.defer(span, ask(&subject));
        self.swap_open(outer);
        (fact, subject)
    }

    /// The fact for a callee of this name, and the place to assign it to.
    pub fn infer_callee(&mut self, name: &Ident) -> (FactId, TokenStream) {
        let (span, copies_code) = (name.span(), super::spelling::may_copy_code(name));
        if !copies_code && !super::spelling::may_give_code(name) {
            let (fact, variable) = self.infer();
            return (fact, quote!(#variable));
        }
        let with_impl = copies_code.then(|| quote_spanned!(span=> .__with_impl()));
        let (fact, slot) = self.infer_last(span, |slot| quote_spanned!(span=> (&#slot #with_impl).__with_stand_in()));
        (fact, quote_spanned!(span=> (*&mut __open(#slot))))
    }

    fn defer(&mut self, span: Span, question: TokenStream) -> FactId {
        self.begin_statement();
        let (fact, variable) = self.infer();
        let opened = self.end_statement();
        self.deferred_groups.extend(opened);
        self.deferred.extend(quote_spanned!(span=> #variable = #question;));
        fact
    }

    /// A slot to tie to a type whose `Deref` or `Iterator` is asked for in the end.
    pub fn made_slot(&mut self, span: Span) -> Ident {
        let slot = self.constant_slot(span);
        self.made.push(slot.clone());
        slot
    }

    /// The closure with all those questions, which goes after the copy.
    pub fn last_questions(&mut self) -> Option<TokenStream> {
        // The linker looks for these in the last groups.
        self.open = None;
        for slot in std::mem::take(&mut self.made) {
            let settled = quote_spanned!(slot.span()=> #slot.__settle_first().__settle_second().__settle_third());
            self.defer(slot.span(), quote_spanned!(slot.span()=> #settled.__made().__with_subtrait()));
            self.defer(slot.span(), quote_spanned!(slot.span()=> #settled.__clone_of_made()));
        }
        let groups = std::mem::take(&mut self.deferred_groups);
        let (declarations, questions) = (self.close(&groups), &self.deferred);
        (!groups.is_empty()).then(|| quote!(let _ = || { loop {} use __questions::*; #declarations #questions };))
    }

    /// A fact that needs no inference.
    pub fn write(&mut self, fact: TokenStream) -> FactId {
        self.write_once(fact.to_string(), || fact)
    }

    /// As [`Self::write`], for a fact that is known by `key` without being spelled out.
    pub fn write_once(&mut self, key: String, fact: impl FnOnce() -> TokenStream) -> FactId {
        *self.written_ids.entry(key).or_insert_with(|| {
            let group = self.written.unwrap_or_else(|| {
                self.groups.push(Group::Written(Vec::new()));
                self.groups.len() - 1
            });
            let Group::Written(facts) = &mut self.groups[group] else { unreachable!("the group was made as written") };
            facts.push(fact());
            self.written = (facts.len() < GROUP_SIZE).then_some(group);
            (group * GROUP_SIZE + facts.len() - 1) as FactId
        })
    }

    pub fn begin_statement(&mut self) {
        self.opened.push(Vec::new());
    }

    /// Returns the groups that must be opened before the statement.
    pub fn end_statement(&mut self) -> Vec<usize> {
        self.opened.pop().unwrap_or_default()
    }

    /// Takes no more facts into these groups, whose block has ended, and declares their variables.
    pub fn close(&mut self, groups: &[usize]) -> TokenStream {
        self.open.take_if(|open| groups.contains(open));
        let declare = |&group: &usize| {
            let (Group::Inferred(variables), slot) = (&self.groups[group], slot(group)) else { return None };
            Some(quote!(let (#(#variables,)*) = __open(#slot);))
        };
        groups.iter().filter_map(declare).collect()
    }

    /// Sets the open group aside. A closure must not capture facts, which may mention its own type.
    pub fn swap_open(&mut self, group: Option<usize>) -> Option<usize> {
        std::mem::replace(&mut self.open, group)
    }

    /// A constant whose type follows from `reader` alone, so that all its mentions can share it.
    ///
    /// If that type `is_seen`, the graph holds the value itself.
    pub fn shared_constant(&mut self, name: &str, reader: TokenStream, span: Span, is_seen: bool) -> u32 {
        let key = reader.to_string();
        if let Some(&id) = self.shared_constants.get(&key) {
            return id;
        }
        let id = self.constants.len() as u32;
        if is_seen {
            let name = syn::LitStr::new(name, span);
            self.constants.push(quote_spanned!(span=> __Constant { name: #name, value: &__seen::Evaluated(#reader) }));
        } else {
            self.constant(name, quote!(__slot()), reader, span);
        }
        self.shared_constants.insert(key, id);
        id
    }

    /// A constant whose type comes from its context, and the slot to tie it to.
    pub fn inferred_constant(&mut self, name: &str, reader: TokenStream, span: Span) -> (u32, Ident) {
        let slot = self.constant_slot(span);
        if matches!(&*reader.to_string(), "None" | "Option :: None") {
            let write = quote_spanned!(span=> __nothing(__type_of_it, #reader).__write(__scalars));
            return (self.add_constant(name, quote!(#slot), write, span), slot);
        }
        (self.constant(name, quote!(#slot), reader, span), slot)
    }

    /// As [`Self::inferred_constant`], for a name that may also be a function's.
    pub fn possible_constant(&mut self, name: &str, reader: TokenStream, span: Span) -> (u32, Ident) {
        let slot = self.constant_slot(span);
        let write = quote_spanned!(span=> __mentioned(__type_of_it, #reader).__write(__scalars));
        (self.add_constant(name, quote!(#slot), write, span), slot)
    }

    /// A slot that carries a type from the copy to a closure outside it.
    pub fn constant_slot(&mut self, span: Span) -> Ident {
        self.needs_copy = true;
        let slot = format_ident!("__constant{}", self.constant_slots.len(), span = span);
        self.constant_slots.push(slot.clone());
        slot
    }

    fn constant(&mut self, name: &str, slot: TokenStream, reader: TokenStream, span: Span) -> u32 {
        self.add_constant(name, slot, quote_spanned!(span=> __write_constant(__type_of_it, __scalars, &#reader)), span)
    }

    fn add_constant(&mut self, name: &str, slot: TokenStream, write: TokenStream, span: Span) -> u32 {
        let read = quote_spanned!(span=> |__type_of_it, __scalars| #write);
        self.constants
            .push(quote_spanned!(span=> __Constant { name: #name, value: &__constant(__erased(#slot), #read) }));
        self.constants.len() as u32 - 1
    }

    pub fn temporary(&mut self, span: Span) -> Ident {
        self.temporaries += 1;
        format_ident!("__value{}", self.temporaries, span = span)
    }

    /// How many slots the copy mentions so far.
    pub fn slot_count(&self) -> usize {
        self.inferred_groups + self.constant_slots.len()
    }

    /// The declarations that go before the copy.
    pub fn slots(&self) -> TokenStream {
        let inferred = self.groups.iter().enumerate().filter(|(_, group)| matches!(group, Group::Inferred(_)));
        let slots = inferred.map(|(index, _)| slot(index)).chain(self.constant_slots.iter().cloned());
        quote!(#(let #slots = __slot();)*)
    }

    /// The value of `Function::facts`. One that has no description is reported at `name`.
    pub fn facts(&self, name: Span) -> TokenStream {
        let span = Span::call_site().located_at(name);
        let groups = self.groups.iter().enumerate().map(|(index, group)| match (group, slot(index)) {
            (Group::Inferred(_), mut slot) => {
                slot.set_span(span);
                quote_spanned!(span=> __read(#slot))
            }
            (Group::Written(facts), _) => quote!(&[#(#facts),*]),
        });
        quote!(&[#(#groups),*])
    }

    /// The value of `Function::constants`.
    pub fn constants(&self) -> TokenStream {
        let constants = &self.constants;
        if constants.is_empty() {
            quote!(__NO_CONSTANTS)
        } else {
            let constants = constants.iter().cloned().map(pinned);
            quote!(&[#(#constants),*])
        }
    }
}

/// Asks for the type in `slot`, or one of the same shape if it holds a closure or iterator.
pub fn stand_in(slot: &Ident, span: Span) -> TokenStream {
    quote_spanned!(span=> __type_of(&#slot.__described()))
}

fn slot(group: usize) -> Ident {
    format_ident!("__group{group}")
}

impl Lowering<'_> {
    /// Replaces `expr` by one that also runs `probe`, which is given the variable that holds the result.
    ///
    /// That variable is `into` where the parent has declared one.
    pub(super) fn probe(
        &mut self,
        expr: &mut Expr,
        ends: Ends,
        operands: &[Evidence],
        into: Option<&Ident>,
        probe: impl FnOnce(&Ident) -> TokenStream,
    ) {
        *expr = ends.around(self.probing(expr, ends, operands, into, probe));
    }

    /// As [`Self::probe`], where the `answer` is a callee.
    ///
    /// If there is none, the whole has no type, and so rustc reports nothing about what is done with it.
    pub(super) fn probe_callee(
        &mut self,
        expr: &mut Expr,
        ends: Ends,
        operands: &[Evidence],
        into: Option<&Ident>,
        answer: &TokenStream,
        probe: impl FnOnce(&Ident) -> TokenStream,
    ) {
        let statements = self.probing(expr, ends, operands, into, probe);
        *expr = ends.first_of(quote_spanned!(ends.first=> { #statements }, &#answer));
    }

    fn probing(
        &mut self,
        expr: &Expr,
        ends: Ends,
        operands: &[Evidence],
        into: Option<&Ident>,
        probe: impl FnOnce(&Ident) -> TokenStream,
    ) -> TokenStream {
        self.witness.needs_copy = true;
        let (value, keyword) = match into {
            Some(value) => (value.clone(), None),
            None => (self.witness.temporary(ends.first), Some(quote!(let))),
        };
        let (declarations, probe) = (operands.iter().map(|operand| &operand.declaration), probe(&value));
        quote_spanned!(ends.first=> #(#declarations)* #keyword #value = #expr; #probe #value)
    }

    /// Runs `probes` on a call. They hide the type that is expected of it, so where that matters to its arguments,
    /// as in `Some(&array)` for a slice, a variable carries it past them.
    pub(super) fn keeping_expectation<T>(
        &mut self,
        expr: &mut Expr,
        ends: Ends,
        matters: bool,
        probes: impl FnOnce(&mut Self, &mut Expr) -> T,
    ) -> T {
        if !matters || self.is_library() {
            return probes(self, expr);
        }
        let value = self.witness.temporary(ends.first);
        *expr = ends.around(quote_spanned!(ends.first=> #value = #expr; #value));
        let result = probes(self, expr);
        *expr = Expr::Verbatim(quote_spanned!(ends.first=> ({ let #value; if false { #value } else { #expr } })));
        result
    }

    /// As [`Self::probe_type`], for what may hold a closure or iterator. That may show only later.
    pub(super) fn probe_stand_in(&mut self, expr: &mut Expr, ends: Ends) -> FactId {
        let (fact, slot) = self.witness.infer_last(ends.first, |slot| stand_in(slot, ends.first));
        self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __tie(#slot, &#value);));
        fact
    }

    /// Records the type of `expr`, which has been lowered.
    pub(super) fn probe_type(&mut self, expr: &mut Expr, ends: Ends) -> FactId {
        let (fact, variable) = self.witness.infer();
        self.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> #variable = __type_of(&#value);));
        fact
    }
}
