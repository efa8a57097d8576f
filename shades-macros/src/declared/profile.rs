//! What the items say about a trait, type or function that matters wherever it is named, in other modules too.

use super::declaration::key;
use super::imports::imports_among;
use super::{Declaration, Declared, Import, item_name};
use proc_macro2::Ident;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Item, Path};

#[derive(Clone, Default, PartialEq)]
pub struct Profile {
    /// Whether it is one of the user's shader traits.
    pub is_trait: bool,
    /// Whether it has a closure's or an iterator's trait among its supertraits.
    pub implies_transient: bool,
    /// The trait's functions.
    pub methods: BTreeMap<String, Method>,
    /// What the trait is implemented for.
    pub impls: BTreeSet<Implementor>,
    /// Whether it is a struct or enum with type or const parameters.
    pub is_generic_type: bool,
    /// The header of an `impl` that takes one of those for an iterator or closure, in words that any module has.
    /// Of several, that with the lowest rank counts.
    pub holder: Option<(usize, String)>,
    /// Whether it is a function that is [demanding](super::demanding).
    pub is_demanding: bool,
    /// The type's inherent functions that are.
    pub demanding_methods: BTreeSet<String>,
    /// Whether it is a function that [takes closures](super::closure_takers) for all its type parameters.
    pub takes_closures: bool,
    /// Whether it is a type or function that hands back a closure, which its bound may have made no more than `FnOnce`.
    pub returns_fn_once: bool,
    /// What the parameters or fields of a generic item take: its own under "", and those of its methods or variants.
    pub inputs: BTreeMap<(String, String), Takes>,
    /// A type's inherent functions that have generics, their own or the type's.
    pub generic_methods: BTreeSet<String>,
    /// The inherent functions that are [strict](super::strict) about a trait.
    pub strict_methods: BTreeSet<String>,
    /// Whether each associated constant [holds a `fn` pointer](super::code_constants). A type lists only those that do.
    pub constants: BTreeMap<String, bool>,
    pub marks: BTreeSet<Mark>,
}

/// What else the items say about one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A trait that asks more of `Self` than std's traits, or has `Self` as a default argument.
    DependsOnOthers,
    /// A trait that only shader types can have, unless it is for closures or iterators.
    ImpliesData,
    /// A trait whose impls each name a shader type that stands in for their own.
    NamesStandIns,
    /// A trait or function that is [strict](super::strict).
    Strict,
    /// A type with an impl that is.
    HasStrictImpl,
    HasDeref,
    /// A type or trait with an impl whose header has a `fn` pointer.
    KnowsPointers,
    /// A generic item that may ask for the size of one of its arguments, or may call one that does.
    Measures,
}

/// Where modules disagree, the greatest holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Takes {
    /// Nothing that a closure could be.
    Values,
    /// Closures too, although its graph asks for a shader type.
    CodeAsData,
    /// Closures or iterators as they are.
    Code,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Method {
    pub receiver: Receiver,
    pub returns_self: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Receiver {
    Value,
    Shared,
    Other,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Implementor {
    Slice,
    /// Every iterator or closure.
    Transient,
    /// Every closure, also through another such trait.
    Closure,
    /// A number, vector or quaternion.
    Numeric,
    /// A matrix or an affine type.
    Matrix,
    Reference,
    /// Any other type with a name.
    Named,
    /// A type with a parameter that has only std's bounds, by its name. A slice or parameter has none.
    Generic(Option<String>),
}

impl Profile {
    pub fn joined(&self, other: &Self) -> Self {
        let mut inputs = self.inputs.clone();
        for (input, &takes) in &other.inputs {
            inputs.entry(input.clone()).and_modify(|known| *known = takes.max(*known)).or_insert(takes);
        }
        let mut constants = self.constants.clone();
        other.constants.iter().for_each(|(name, is_code)| *constants.entry(name.clone()).or_default() |= is_code);
        Self {
            is_trait: self.is_trait || other.is_trait,
            implies_transient: self.implies_transient || other.implies_transient,
            methods: self.methods.clone().into_iter().chain(other.methods.clone()).collect(),
            impls: &self.impls | &other.impls,
            is_generic_type: self.is_generic_type || other.is_generic_type,
            holder: self.holder.iter().chain(&other.holder).min().cloned(),
            is_demanding: self.is_demanding || other.is_demanding,
            demanding_methods: &self.demanding_methods | &other.demanding_methods,
            takes_closures: self.takes_closures || other.takes_closures,
            returns_fn_once: self.returns_fn_once || other.returns_fn_once,
            inputs,
            generic_methods: &self.generic_methods | &other.generic_methods,
            strict_methods: &self.strict_methods | &other.strict_methods,
            constants,
            marks: &self.marks | &other.marks,
        }
    }
}

/// What the [project](crate::project) shows of the names in a module.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// By each name and path that its text has for one.
    pub profiles: HashMap<String, Rc<Profile>>,
    pub keys: HashMap<String, TwinKey>,
    pub declarations: HashMap<String, Declaration>,
    /// Whether the project may have a `Deref`.
    pub has_deref: bool,
    /// Those of its inline modules.
    pub modules: HashMap<String, Rc<Self>>,
}

/// Leads to the twin of a function where a type or module has taken its name, as in `mod fbm; pub use fbm::fbm;`.
#[derive(Clone, Copy)]
pub struct TwinKey {
    pub hash: u64,
    /// Whether the twin can have the function's name too, because the module hides it.
    pub has_name: bool,
}

impl Declared {
    /// The profile of each name among a module's `items`.
    pub fn profiles_among(items: &[Item], outside: Surroundings) -> HashMap<String, Rc<Profile>> {
        Self { outside: Rc::new(outside), ..Self::default() }.with(items).profiles
    }

    /// What is known where the module's own items may not be all that is in scope.
    pub fn only(outside: Rc<Surroundings>) -> Self {
        let mut declared = Self { outside, is_guess: true, ..Self::default() };
        declared.add_outside();
        declared.add_outside_holders();
        declared.add_demanding(&[]);
        declared
    }

    /// What is known around a module that shows its own names.
    pub fn only_surroundings(&self) -> Self {
        Self { outside: self.outside.clone(), ..Self::default() }
    }

    pub fn surroundings_of(&self, module: &str) -> Rc<Surroundings> {
        self.outside.modules.get(module).cloned().unwrap_or_default()
    }

    pub fn twin_key(&self, function: &Path) -> Option<TwinKey> {
        let keys = Some(&self.outside.keys).filter(|keys| !keys.is_empty())?;
        keys.get(&key(function.segments.iter().map(|segment| &segment.ident))).copied()
    }

    /// How the traits in sight take the receiver of `method`, and all that they are implemented for. If they differ, that is `Other`.
    pub fn of_trait_method(&self, method: &Ident) -> Option<(Receiver, BTreeSet<Implementor>)> {
        let (name, mut found) = (method.unraw().to_string(), None);
        for profile in self.profiles.values() {
            let Some(&Method { receiver, .. }) = profile.methods.get(&name) else { continue };
            let (earlier, impls) = found.get_or_insert((receiver, BTreeSet::new()));
            *earlier = if *earlier == receiver { receiver } else { Receiver::Other };
            impls.extend(profile.impls.iter().cloned());
        }
        found
    }

    /// That of a function which is being defined.
    pub fn own_twin_key(&self, name: &Ident) -> Option<TwinKey> {
        self.twin_key(&name.clone().into()).filter(|_| self.of_module.contains(&name.to_string()))
    }

    /// Takes out what the surroundings say of the names that a block's `items` hide.
    pub(super) fn hide_outside(&mut self, items: &[Item]) {
        self.guess_in_block(items);
        if items.is_empty() || (self.outside.keys.is_empty() && !self.is_guess) {
            return;
        }
        let outer = self.outside.clone();
        let inner = Rc::make_mut(&mut self.outside);
        let mut hide =
            |name: &Ident| inner.keys.retain(|path, _| path.split("::").next().is_none_or(|first| name != first));
        let imports: Vec<_> = imports_among(items).collect();
        items.iter().filter_map(item_name).chain(imports.iter().map(|it| it.name)).for_each(&mut hide);
        for Import { path, name } in imports {
            let path: Vec<_> = path.iter().map(ToString::to_string).collect();
            inner.keys.extend(outer.keys.get(&path.join("::")).map(|key| (name.to_string(), *key)));
        }
        for name in items.iter().filter_map(item_name).map(Ident::to_string).filter(|_| self.is_guess) {
            inner.profiles.remove(&name);
            self.profiles.remove(&name);
            self.transient_holders.remove(&name);
        }
    }

    pub(super) fn add_outside(&mut self) {
        for (name, profile) in &self.outside.clone().profiles {
            let known = self.profiles.entry(name.clone()).or_insert_with(|| profile.clone());
            if known != profile {
                *known = Rc::new(known.joined(profile));
            }
        }
    }

    pub(super) fn profile_mut(&mut self, name: &Ident) -> &mut Profile {
        Rc::make_mut(self.profiles.entry(name.unraw().to_string()).or_default())
    }

    pub(super) fn set_mark(&mut self, name: &Ident, mark: Mark) -> bool {
        self.profile_mut(name).marks.insert(mark)
    }

    pub(super) fn has_mark(&self, name: &Ident, mark: Mark) -> bool {
        self.is(name, |it| it.marks.contains(&mark))
    }

    /// Whether any item in sight has it.
    pub(super) fn sees_mark(&self, mark: Mark) -> bool {
        self.profiles.values().any(|it| it.marks.contains(&mark))
    }

    pub fn may_have_deref(&self) -> bool {
        self.outside.has_deref || self.sees_mark(Mark::HasDeref)
    }

    /// Whether `name` has a profile that passes the test.
    pub(super) fn is(&self, name: &Ident, test: impl FnOnce(&Profile) -> bool) -> bool {
        !self.profiles.is_empty() && self.profiles.get(&name.unraw().to_string()).is_some_and(|profile| test(profile))
    }
}
