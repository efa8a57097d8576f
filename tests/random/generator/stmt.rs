//! Blocks, `let` and assignments.

use std::ops::Range;

use super::pattern::Binder;
use super::rule::{Bindings, MAX_LOOPS, Rule};
use super::types::{Access, Power, Ty};
use super::{Generator, marks, names};

/// The variables of a `let` that borrows, and where its loans start.
struct Holder {
    variables: Range<usize>,
    first_loan: usize,
}

impl Generator {
    pub fn block(&mut self, ty: &Ty) -> String {
        self.block_with(ty, false)
    }

    /// `has_exit` makes sure of a jump among the statements.
    pub fn block_with(&mut self, ty: &Ty, has_exit: bool) -> String {
        let least = usize::from(*ty == Ty::UNIT || has_exit);
        let count = if self.is_spent() { least } else { self.dice.between(least, 2 + least) };
        self.scoped(|this| format!("{{\n{}{}\n}}", this.statements(count, has_exit), this.tail(ty)))
    }

    pub fn tail(&mut self, ty: &Ty) -> String {
        if *ty == Ty::UNIT { String::new() } else { self.data(ty) }
    }

    /// Stops early when the fuel runs out. The variables stay in the scope, but none that borrows stays live.
    pub fn statements(&mut self, count: usize, has_exit: bool) -> String {
        let was_lasting = std::mem::replace(&mut self.is_lasting, false);
        let (first, mut holders, mut text) = (self.scope.variables.len(), Vec::new(), String::new());
        let exit = has_exit.then(|| self.dice.below(count));
        for position in 0..count {
            if exit == Some(position) {
                text += &self.deeper(Self::exit).map(line).unwrap_or_default();
            }
            if position > 0 && self.fuel == 0 {
                break;
            }
            let (start, first_loan) = (self.scope.variables.len(), self.scope.loans.len());
            text += &self.deeper(|this| (0..5).find_map(|_| this.statement())).map(line).unwrap_or_default();
            let variables = start..self.scope.variables.len();
            if self.scope.variables[variables.clone()].iter().all(|variable| variable.ty.is_data()) {
                self.scope.loans.truncate(first_loan);
            } else {
                holders.push(Holder { variables, first_loan });
                continue;
            }
            if self.dice.percent(40) {
                text.extend(holders.pop().map(|holder| self.retire(holder)));
            }
        }
        text.extend(holders.into_iter().rev().map(|holder| self.retire(holder)));
        self.is_lasting = was_lasting;
        text + &self.observe(first..self.scope.variables.len())
    }

    /// Uses the newest variables that borrow one last time, and ends their loans.
    fn retire(&mut self, holder: Holder) -> String {
        let text = self.use_all(holder.variables.clone());
        for variable in &mut self.scope.variables[holder.variables] {
            variable.is_live = variable.ty.is_data();
        }
        self.scope.loans.truncate(holder.first_loan);
        text
    }

    /// Calls the closures among these variables, drains the iterators, and writes to or observes the others.
    pub fn use_all(&mut self, variables: Range<usize>) -> String {
        let mut text = String::new();
        for index in variables {
            let (name, ty) = (self.scope.variables[index].name.clone(), self.scope.variables[index].ty.clone());
            let last_use = self.deeper(|this| match ty {
                Ty::Closure(..) => this.call_closure(|_| true).map(|(call, ty)| this.record(&call, &ty)),
                Ty::Iter(power, item) if this.scope.allows(index, Access::Write) && this.loops < MAX_LOOPS => this
                    .scoped(|this| {
                        this.scope.lend(index, Access::Write);
                        let next =
                            if power == Power::Reversible && this.dice.percent(40) { "next_back" } else { "next" };
                        Some(this.loop_over(&item, |pattern| format!("while let Some({pattern}) = {name}.{next}()")))
                    }),
                _ if ty.is_data() => this.observe_within(index),
                _ => this.assign_within(index).or_else(|| this.observe_within(index)),
            });
            text.extend(last_use.map(line));
        }
        text
    }

    /// Puts variables in the trace: all that can change, and some others.
    pub fn observe(&mut self, variables: Range<usize>) -> String {
        let seen = variables.filter_map(|index| {
            let chance = if self.scope.variables[index].is_mut { 100 } else { 60 };
            self.dice.percent(chance).then(|| self.observe_within(index)).flatten()
        });
        seen.map(line).collect()
    }

    fn observe_within(&mut self, root: usize) -> Option<String> {
        self.trace()?;
        let variable = &self.scope.variables[root];
        let whole = if let Ty::Ref(_, referent) = &variable.ty { referent } else { &variable.ty };
        let whole = whole.is_data().then(|| whole.clone());
        let place = self.find_place(Access::Read, |place| {
            place.root == root && whole.as_ref().map_or(place.ty.is_data(), |ty| *ty == place.ty)
        })?;
        let text = self.deeper(|this| this.spell_place(&place, Access::Read));
        Some(self.record(&text, &place.ty))
    }

    fn trace(&self) -> Option<usize> {
        let index = self.scope.variables.iter().position(|variable| variable.name == names::TRACE)?;
        self.scope.allows(index, Access::Write).then_some(index)
    }

    /// A statement that runs `value`, and puts it in the trace if that is free.
    fn record(&mut self, value: &str, ty: &Ty) -> String {
        match self.trace().filter(|_| *ty != Ty::UNIT) {
            Some(trace) => {
                self.scope.touch(trace, Access::Write);
                format!("{value}.seen({});", names::TRACE)
            }
            None => format!("{value};"),
        }
    }

    fn statement(&mut self) -> Option<String> {
        self.failures = 0;
        if self.is_spent() {
            return self.assignment().map(|text| text + ";").or_else(|| Some(self.let_data()));
        }
        if self.depth <= 2
            && self.dice.percent(35)
            && let Some(rule) = self.uncalled.pop()
        {
            return self.let_rule(&rule);
        }
        match self.dice.below(100) {
            0..5 => {
                let (ty, fuel) = (self.type_like("I"), self.fuel);
                let value = self.scoped(|this| this.constantly(|this| this.by_rule(&ty)))?;
                self.fuel = fuel - 1;
                Some(self.record(&value, &ty))
            }
            5..14 => Some(self.let_data()),
            14..22 => {
                let rule =
                    self.dice.weighted(self.rules.iter().map(|rule| (usize::from(rule.result.is_data()), rule)))?;
                self.let_rule(&rule.clone())
            }
            22..28 => self.let_pattern(),
            28..35 => self.let_reference(),
            35..40 => Some(self.let_closure()),
            40..43 => self.let_iterator(),
            43..45 => Some(self.let_deferred()),
            45..60 => self.assignment().map(|text| text + ";"),
            60..66 => self.reassign_reference(),
            66..71 => self.call_closure(|_| true).map(|(call, ty)| self.record(&call, &ty)),
            71..76 => self.scoped(|this| this.by_rule(&Ty::UNIT)).map(|text| text + ";"),
            76..80 if self.depth > 1 => self.exit(),
            _ => self.control(&Ty::UNIT).map(|text| text + ";"),
        }
    }

    /// Declares a variable, after its value has been written, since it may shadow one that the value uses.
    fn declare(&mut self, ty: Ty, is_mut: bool, value: &str) -> String {
        let name = self.value_name(|_| false);
        let is_annotated = !matches!(ty, Ty::Iter(..) | Ty::Closure(..)) && self.dice.percent(30);
        let annotation = if is_annotated { format!(": {ty}") } else { String::new() };
        self.scope.declare(name, ty, is_mut);
        format!("let {}{name}{annotation} = {value};", if is_mut { "mut " } else { "" })
    }

    fn let_data(&mut self) -> String {
        let ty = self.data_type();
        let (value, is_mut) = (self.data(&ty), self.dice.percent(65));
        self.declare(ty, is_mut, &value)
    }

    /// A variable of this type, made from the numbers at hand.
    pub fn let_simple(&mut self, ty: Ty) -> String {
        let (fuel, is_mut) = (std::mem::take(&mut self.fuel), self.dice.percent(90));
        let value = self.data(&ty);
        self.fuel = fuel;
        line(self.declare(ty, is_mut, &value))
    }

    pub fn let_rule(&mut self, rule: &Rule) -> Option<String> {
        if self.loops + rule.loops > MAX_LOOPS {
            return None;
        }
        let mut bindings = Bindings::default();
        let ty = self.complete(&rule.result, &mut bindings);
        let value = self.scoped(|this| this.apply(rule, bindings))?;
        Some(if ty == Ty::UNIT { value + ";" } else { self.declare(ty, true, &value) })
    }

    fn let_pattern(&mut self) -> Option<String> {
        // This goes first, as if the scrutinee were not borrowed: it runs only if nothing was bound.
        let otherwise = self.dice.percent(50).then(|| self.diverging_block()).flatten().filter(|_| self.depth > 1);
        let (scrutinee, mut binder) = (self.lasting(Self::scrutinee), Binder::default());
        let pattern = match otherwise {
            Some(_) => self.refutable(&scrutinee.ty, scrutinee.mode, &mut binder),
            None => self.irrefutable(&scrutinee.ty, scrutinee.mode, &mut binder),
        };
        self.bind(binder);
        Some(match otherwise {
            Some(block) => format!("let {pattern} = ({}) else {block};", scrutinee.text),
            None => format!("let {pattern} = {};", scrutinee.text),
        })
    }

    fn let_reference(&mut self) -> Option<String> {
        let code = self.dice.pick(&["*A", "*A", "*A", "&A", "&A", "*]A", "*[A", "&]A", "&[A", "?&A", "(&A*B)"]);
        let (ty, first_loan) = (self.type_like(code), self.scope.loans.len());
        let value = self.lasting(|this| this.expr(&ty))?;
        let Ty::Ref(Access::Read, referent) = &ty else { return Some(self.declare(ty, false, &value)) };
        // What it may be made to point to is borrowed from here on, since a loop may come back.
        self.borrow(Access::Read, referent, &|_| true);
        let loans = self.scope.loans[first_loan..].iter().filter(|loan| loan.access == Access::Read);
        let sources = loans.map(|loan| loan.variable).chain([self.scope.variables.len()]).collect();
        let text = self.declare(ty, true, &value);
        self.scope.variables.last_mut()?.sources = sources;
        Some(text)
    }

    fn reassign_reference(&mut self) -> Option<String> {
        let own = self.scope.frame.first_own..self.scope.variables.len();
        let free = own.filter(|&index| {
            !self.scope.variables[index].sources.is_empty() && self.scope.allows(index, Access::Write)
        });
        let index = self.dice.weighted(free.map(|index| (1, index)))?;
        let variable = &self.scope.variables[index];
        let (name, sources, referent) =
            (variable.name.clone(), variable.sources.clone(), variable.ty.parts()[0].clone());
        let value = self.scoped(|this| this.borrow(Access::Read, &referent, &|root| sources.contains(&root)))?;
        Some(if self.dice.percent(50) {
            format!("{name} = {value};")
        } else {
            format!("if {} {{ {name} = {value}; }}", self.data(&Ty::Bool))
        })
    }

    fn let_closure(&mut self) -> String {
        let Ty::Closure(access, parameters, result) = self.closure_type() else { unreachable!() };
        let value = self.in_loops(1, |this| this.closure(access, &parameters, &result));
        self.declare(Ty::Closure(access, parameters, result), true, &value)
    }

    fn let_iterator(&mut self) -> Option<String> {
        let ty = Ty::Iter(self.dice.pick(&[Power::Reversible, Power::Resumable]), self.item_type().into());
        let value = self.in_loops(2, |this| this.lasting(|this| this.expr(&ty)))?;
        Some(self.declare(ty, true, &value))
    }

    fn let_deferred(&mut self) -> String {
        let (ty, name) = (self.data_type(), self.value_name(|_| false));
        let index = self.scope.declare(name, ty.clone(), false);
        self.scope.variables[index].is_live = false;
        let (condition, first, second) = (self.data(&Ty::Bool), self.data(&ty), self.data(&ty));
        self.scope.variables[index].is_live = true;
        format!("let {name};\nif {condition} {{ {name} = {first}; }} else {{ {name} = {second}; }}")
    }

    fn assign_within(&mut self, root: usize) -> Option<String> {
        self.assign(&|candidate| candidate == root).map(|text| text + ";")
    }

    pub fn assignment(&mut self) -> Option<String> {
        self.assign(&|_| true)
    }

    /// The value runs before the place, and is not borrowed, so either may change what the other reads.
    fn assign(&mut self, is_root: &dyn Fn(usize) -> bool) -> Option<String> {
        self.fuel = self.fuel.saturating_sub(1);
        let place = self.find_place(Access::Write, |place| is_root(place.root) && place.ty.is_data())?;
        let (target, ty) = (self.spell_place(&place, Access::Write), &place.ty);
        let operator = match (ty, self.dice.below(10)) {
            (_, 0) => {
                let other = self.find_place(Access::Write, |place| place.ty.is_data())?;
                let value = self.data(&Ty::Tuple(vec![ty.clone(), other.ty.clone()]));
                return Some(format!("({target}, {}) = {value}", self.spell_place(&other, Access::Write)));
            }
            (Ty::I32 | Ty::U32, 1) => {
                return Some(format!("{target} {} {} & 14 | 1", self.dice.pick(&["/=", "%="]), self.data(ty)));
            }
            (Ty::I32 | Ty::U32, 2) => {
                return Some(format!("{target} {} {}", self.dice.pick(&["<<=", ">>="]), self.data(&Ty::I32)));
            }
            (Ty::I32 | Ty::U32, 3..9) => self.dice.pick(&["+=", "+=", "-=", "*=", "^=", "^=", "|=", "&="]),
            (Ty::F32, 1..6) => {
                return Some(format!("{target} {} {}.fract()", self.dice.pick(&["+=", "-="]), self.data(ty)));
            }
            (Ty::Bool, 1..6) => self.dice.pick(&["^=", "|=", "&="]),
            (_, 4..) => return Some(format!("{target} = {}", self.temporary(ty))),
            _ => "=",
        };
        Some(format!("{target} {operator} {}", self.known(ty)))
    }
}

pub fn line(statement: String) -> String {
    marks::removable(&(statement + "\n"))
}
