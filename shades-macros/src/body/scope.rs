//! Resolves names to declarations, and gives each declaration its scoped handle.

use crate::seen::Seen;
use crate::tokens::quoted;
use proc_macro2::{Ident, Span};
use std::collections::{BTreeSet, HashMap};
use syn::ext::IdentExt;

pub type VariableId = u32;

pub struct Scopes {
    variables: Vec<Variable>,
    /// For each name, the declarations in scope, innermost last. `None` is an item.
    visible: HashMap<Key, Vec<Option<VariableId>>>,
    /// The names in scope, in order of declaration.
    declared: Vec<Key>,
    /// The next handle at each depth.
    handles: Vec<u32>,
    /// Variables before this one were declared outside the innermost loop or closure.
    first_in_repeat: VariableId,
    /// For each enclosing closure: its first variable, and the earlier ones that it mentions.
    captures: Vec<(VariableId, BTreeSet<VariableId>)>,
}

/// A name with its hygiene: under `macro_rules!` two variables can share a spelling.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(String, String);

struct Variable {
    name: String,
    handle: Handle,
    uses: u8,
    /// How many of its mentions can bear on its type.
    ties: u32,
    seen: Seen,
}

enum Handle {
    Argument(usize),
    Local { depth: usize, position: u32 },
}

/// The state to return to at the end of a scope.
#[derive(Clone, Copy)]
pub struct Mark {
    declared: usize,
    depth: usize,
    first_in_repeat: VariableId,
}

pub fn key(name: &Ident) -> Key {
    // Stable Rust cannot compare hygiene, but two spans at one location print alike only if they share it.
    let hygiene = format!("{:?}", name.span().located_at(Span::call_site()).unwrap());
    Key(name.unraw().to_string(), hygiene)
}

impl Default for Scopes {
    fn default() -> Self {
        Self {
            variables: Vec::new(),
            visible: HashMap::new(),
            declared: Vec::new(),
            handles: vec![0],
            first_in_repeat: 0,
            captures: Vec::new(),
        }
    }
}

impl Scopes {
    /// Starts a plain block, which hides its names but shares its parent's handles.
    pub fn enter_block(&self) -> Mark {
        Mark { declared: self.declared.len(), depth: self.handles.len(), first_in_repeat: self.first_in_repeat }
    }

    pub fn enter_branch(&mut self) -> Mark {
        let mark = self.enter_block();
        self.handles.push(0);
        mark
    }

    /// Starts code that may run many times.
    pub fn enter_repeat(&mut self) -> Mark {
        let mark = self.enter_branch();
        self.first_in_repeat = self.next_id();
        mark
    }

    pub fn enter_closure(&mut self) -> Mark {
        self.captures.push((self.next_id(), BTreeSet::new()));
        self.enter_repeat()
    }

    /// Returns the variables that the closure captured.
    pub fn leave_closure(&mut self, mark: Mark) -> Vec<VariableId> {
        self.leave(mark);
        self.captures.pop().map_or_else(Vec::new, |(_, captured)| captured.into_iter().collect())
    }

    pub fn leave(&mut self, mark: Mark) {
        for key in self.declared.drain(mark.declared..) {
            self.visible.get_mut(&key).and_then(Vec::pop);
        }
        self.handles.truncate(mark.depth);
        self.first_in_repeat = mark.first_in_repeat;
    }

    pub fn next_id(&self) -> VariableId {
        self.variables.len() as VariableId
    }

    pub fn declare(&mut self, name: &Ident) -> syn::Result<VariableId> {
        let spelled = if name == super::SELF { "\"self\"".to_owned() } else { quoted(name) };
        let (id, key) = (self.declare_hidden(spelled, name.span())?, key(name));
        self.visible.entry(key.clone()).or_default().push(Some(id));
        self.declared.push(key);
        Ok(id)
    }

    /// Declares a variable that no name leads to.
    pub fn declare_hidden(&mut self, name: String, span: Span) -> syn::Result<VariableId> {
        let depth = self.handles.len() - 1;
        let position = self.handles[depth];
        if position > u32::from(u16::MAX) {
            return Err(syn::Error::new(span, "a shader can declare at most 65,536 variables in one scope"));
        }
        self.handles[depth] += 1;
        self.variables.push(Variable {
            name,
            handle: Handle::Local { depth, position },
            uses: 0,
            ties: 0,
            seen: Seen::Nothing,
        });
        Ok(self.next_id() - 1)
    }

    /// Turns the variable that was just declared into a parameter.
    pub fn make_parameter(&mut self, position: usize) {
        if let Some(variable) = self.variables.last_mut() {
            variable.handle = Handle::Argument(position);
            self.handles[0] -= 1;
        }
    }

    pub fn find(&self, name: &Ident) -> Option<VariableId> {
        self.visible.get(&key(name))?.last().copied().flatten()
    }

    /// Until the end of the scope, makes `name` lead to none of the variables so far. Items have no hygiene.
    pub fn hide(&mut self, name: &Ident) {
        let spelled = name.unraw().to_string();
        for (key, declarations) in self.visible.iter_mut().filter(|(key, _)| key.0 == spelled) {
            declarations.push(None);
            self.declared.push(key.clone());
        }
    }

    pub fn mention(&mut self, id: VariableId) {
        let times = if id < self.first_in_repeat { 2 } else { 1 };
        let variable = &mut self.variables[id as usize];
        variable.uses = variable.uses.saturating_add(times);
        variable.ties += 1;
        for (first, captured) in &mut self.captures {
            if id < *first {
                captured.insert(id);
            }
        }
    }

    /// Notes that the latest mention of a variable is the operand of a cast.
    pub fn cast(&mut self, id: VariableId) {
        self.variables[id as usize].ties -= 1;
    }

    pub fn is_only_cast(&self, id: VariableId) -> bool {
        self.variables[id as usize].ties == 0
    }

    pub fn mark(&mut self, name: &Ident, seen: Seen) {
        if let Some(id) = self.find(name) {
            self.variables[id as usize].seen = seen;
        }
    }

    pub fn seen(&self, id: VariableId) -> Seen {
        self.variables[id as usize].seen.clone()
    }

    pub fn count_parameters_once(&mut self) {
        for variable in self.variables.iter_mut().filter(|variable| matches!(variable.handle, Handle::Argument(_))) {
            variable.uses = 1;
        }
    }

    /// The value of `Function::variables`.
    pub fn variables(&self) -> String {
        let (mut names, mut records) = (String::new(), Vec::new());
        for Variable { name, handle, uses, .. } in &self.variables {
            names.extend([name, ","]);
            let (position, level) = match *handle {
                Handle::Argument(position) => (position as u16, 0),
                Handle::Local { depth, position } => (position as u16, depth as u16 + 1),
            };
            records.push(*uses);
            records.extend_from_slice([position.to_le_bytes(), level.to_le_bytes()].as_flattened());
        }
        format!("__Variables {{ records: {}, names: &[{names}] }}", proc_macro::Literal::byte_string(&records))
    }
}
