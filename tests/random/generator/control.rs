//! Branches, loops and jumps.

use super::pattern::{Binder, Mode, Scrutinee};
use super::rule::MAX_LOOPS;
use super::scope::Target;
use super::types::{Access, Fill, Power, Ty};
use super::{Generator, marks};

impl Generator {
    pub fn control(&mut self, ty: &Ty) -> Option<String> {
        self.fuel = self.fuel.saturating_sub(2);
        let (is_unit, can_loop) = (*ty == Ty::UNIT, self.loops < MAX_LOOPS);
        match self.dice.below(if is_unit && can_loop { 170 } else { 100 }) {
            0..30 => Some(self.branch(ty)),
            30..55 => Some(self.matching(ty)),
            55..80 => Some(self.block(ty)),
            80..92 => Some(self.labelled(Target::Block(ty.clone()), |this| this.block_with(ty, true))),
            92..108 => can_loop.then(|| self.counted_loop(ty)),
            108..122 => Some(self.while_loop()),
            _ => self.for_loop(),
        }
    }

    fn branch(&mut self, ty: &Ty) -> String {
        let (condition, then) = self.scoped(|this| (this.condition(), this.block(ty)));
        let otherwise = match self.dice.below(10) {
            0..5 if *ty == Ty::UNIT => return format!("if {condition} {then}"),
            5 if !self.is_spent() => self.deeper(|this| this.branch(ty)),
            6 => self.diverging_block().unwrap_or_else(|| self.block(ty)),
            _ => self.block(ty),
        };
        format!("if {condition} {then} else {otherwise}")
    }

    /// A test or a chain of them. Its `let`s leave their variables in the scope.
    fn condition(&mut self) -> String {
        let count = if self.dice.percent(80) { 1 } else { self.dice.between(2, 3) };
        let tests = (0..count).map(|_| {
            if self.dice.percent(65) {
                return self.data(&Ty::Bool);
            }
            let (scrutinee, mut binder) = (self.scrutinee(), Binder::default());
            let pattern = self.refutable(&scrutinee.ty, scrutinee.mode, &mut binder);
            self.bind(binder);
            format!("let {pattern} = {}", scrutinee.text)
        });
        tests.collect::<Vec<_>>().join(" && ")
    }

    fn matching(&mut self, ty: &Ty) -> String {
        self.scoped(|this| {
            let (scrutinee, mut arms) = (this.scrutinee(), String::new());
            let cover = this.cover(&scrutinee.ty, scrutinee.mode);
            for _ in 0..this.dice.between(usize::from(cover.len() == 1), 2) {
                arms += &this.scoped(|this| {
                    let pattern = this.guarded_pattern(&scrutinee);
                    marks::removable(&format!("{pattern} => {},\n", this.arm(ty, 15)))
                });
            }
            for (index, (pattern, binder)) in cover.into_iter().enumerate() {
                arms += &this.scoped(|this| {
                    this.bind(binder);
                    // One arm must give a value, or the `match` has no type.
                    format!("{pattern} => {},\n", this.arm(ty, if index == 0 { 0 } else { 15 }))
                });
            }
            format!("match {} {{\n{arms}}}", scrutinee.text)
        })
    }

    pub fn matches(&mut self) -> Option<String> {
        let scrutinee = self.scrutinee();
        Some(format!("matches!({}, {})", scrutinee.text, self.guarded_pattern(&scrutinee)))
    }

    /// A refutable pattern, with or without a guard. Its variables are left in the scope.
    fn guarded_pattern(&mut self, scrutinee: &Scrutinee) -> String {
        let (first, mut binder) = (self.scope.variables.len(), Binder::default());
        let pattern = self.refutable(&scrutinee.ty, scrutinee.mode, &mut binder);
        self.bind(binder);
        if self.dice.percent(55) {
            return pattern;
        }
        let guard = self.scoped(|this| {
            for frozen in (first..this.scope.variables.len()).chain(scrutinee.root) {
                this.scope.lend(frozen, Access::Read);
            }
            this.data(&Ty::Bool)
        });
        pattern + &marks::removable(&format!(" if {guard}"))
    }

    fn arm(&mut self, ty: &Ty, chance_of_jump: usize) -> String {
        let jump = self.dice.percent(chance_of_jump).then(|| self.jump()).flatten();
        jump.unwrap_or_else(|| if *ty == Ty::UNIT || self.dice.percent(25) { self.block(ty) } else { self.data(ty) })
    }

    fn labelled(&mut self, target: Target, inner: impl FnOnce(&mut Self) -> String) -> String {
        let label = self.scope.frame.targets.len();
        let loops = usize::from(matches!(target, Target::Loop(_)));
        self.scope.frame.targets.push(target);
        let text = self.in_loops(loops, inner);
        self.scope.frame.targets.pop();
        // Code with no label takes other paths through the macro.
        if text.contains(&format!("'l{label}")) { format!("'l{label}: {text}") } else { text }
    }

    fn loop_body(&mut self) -> String {
        let has_exit = self.dice.percent(55);
        // Whatever fuel is left, since jumps across loops need loops inside one another.
        let is_nest = self.loops < MAX_LOOPS && self.dice.percent(if self.loops == 1 { 35 } else { 10 });
        let inner = is_nest.then(|| self.deeper(Self::short_loop));
        marks::removable(&inner.unwrap_or_default()) + &self.block_with(&Ty::UNIT, has_exit)
    }

    /// A loop that does little but jump.
    fn short_loop(&mut self) -> String {
        self.scoped(|this| {
            let counter = this.counter();
            this.labelled(Target::Loop(Ty::UNIT), |this| {
                let exit = this.exit().unwrap_or_default();
                let seen = this.observe(this.scope.variables.len() - 1..this.scope.variables.len());
                format!("for {counter} in 0..3_u32 {{\n{exit}\n{seen}}}\n")
            })
        })
    }

    /// Declares a counter that the loop can read, and that nothing shadows.
    fn counter(&mut self) -> String {
        let name = format!("turn{}", self.scope.variables.len());
        self.scope.declare(&name, Ty::U32, false);
        name
    }

    fn counted_loop(&mut self, ty: &Ty) -> String {
        self.scoped(|this| {
            let (counter, turns) = (this.counter(), this.dice.between(1, 3));
            let text = this.labelled(Target::Loop(ty.clone()), |this| {
                let before = if this.dice.percent(30) { this.block(&Ty::UNIT) } else { String::new() };
                let (value, body) = (this.data(ty), this.loop_body());
                // This ends a loop that continues before it breaks.
                let may_go_on = before.contains("continue") || value.contains("continue");
                let last = if may_go_on {
                    format!("if {counter} > 4 {{ break {}; }}\n", Self::zero(ty))
                } else {
                    String::new()
                };
                format!(
                    "loop {{\n{counter} += 1;\n{last}{before}\nif {counter} > {turns} {{ break {value}; }}\n{body}\n}}"
                )
            });
            format!("{{\nlet mut {counter} = 0_u32;\n{text}\n}}")
        })
    }

    fn while_loop(&mut self) -> String {
        self.scoped(|this| {
            let (counter, turns) = (this.counter(), this.dice.between(1, 4));
            this.scope.frame.targets.push(Target::Condition);
            let condition = this.dice.percent(70).then(|| format!(" && {}", this.in_loops(1, Self::condition)));
            this.scope.frame.targets.pop();
            let text = this.labelled(Target::Loop(Ty::UNIT), |this| {
                format!(
                    "while {counter} < {turns}{} {{\n{counter} += 1;\n{}\n}}",
                    condition.unwrap_or_default(),
                    this.loop_body()
                )
            });
            format!("{{\nlet mut {counter} = 0_u32;\n{text}\n}}")
        })
    }

    fn for_loop(&mut self) -> Option<String> {
        self.scoped(|this| {
            let item = this.item_type();
            let items = this.in_loops(1, |this| match (&item, this.dice.below(10)) {
                (Ty::Ref(access, element), 0..3) if element.is_data() => {
                    this.expr(&Ty::Slice(Fill::MaybeEmpty, element.clone()).reference(*access))
                }
                (_, 0) if item.is_data() => this.expr(&Ty::Array(item.clone().into(), 2)),
                _ => this.expr(&Ty::Iter(Power::Once, item.clone().into())),
            })?;
            Some(this.loop_over(&item, |pattern| format!("for {pattern} in {items}")))
        })
    }

    /// A loop that binds each `item` to a pattern, which `head` puts in its first line.
    pub fn loop_over(&mut self, item: &Ty, head: impl FnOnce(String) -> String) -> String {
        self.scoped(|this| {
            let mut binder = Binder::default();
            let head = head(this.irrefutable(item, Mode::Move, &mut binder));
            let first = this.scope.variables.len();
            this.bind(binder);
            let seen = this.observe(first..this.scope.variables.len());
            this.labelled(Target::Loop(Ty::UNIT), |this| format!("{head} {{\n{seen}{}\n}}", this.loop_body()))
        })
    }

    /// A `break`, `continue` or `return`.
    pub fn jump(&mut self) -> Option<String> {
        let frame = self.scope.frame.clone();
        let targets = frame.targets.iter().enumerate().filter(|(_, target)| !matches!(target, Target::Condition));
        let exits = targets
            .map(|(label, _)| (if label + 1 == frame.targets.len() { 4 } else { 7 }, Some(label)))
            .chain(frame.result.as_ref().map(|_| (1, None)));
        let Some(label) = self.dice.weighted(exits)? else {
            return Some(format!("return {}", self.data(&frame.result?)));
        };
        let target = &frame.targets[label];
        let is_implied = label + 1 == frame.targets.len() && matches!(target, Target::Loop(_)) && self.dice.percent(80);
        let label = if is_implied { String::new() } else { format!(" 'l{label}") };
        Some(match target {
            Target::Loop(_) if self.dice.percent(45) => format!("continue{label}"),
            Target::Loop(ty) | Target::Block(ty) if *ty != Ty::UNIT => format!("break{label} {}", self.data(ty)),
            _ => format!("break{label}"),
        })
    }

    pub fn diverging_block(&mut self) -> Option<String> {
        self.scoped(|this| {
            let statements = this.dice.percent(35).then(|| this.statements(1, false));
            Some(format!("{{\n{}{};\n}}", statements.unwrap_or_default(), this.jump()?))
        })
    }

    /// A jump under a condition. Now and then there is none, so that what follows is dead.
    pub fn exit(&mut self) -> Option<String> {
        if self.depth > 2 && self.dice.percent(6) {
            return Some(format!("{};", self.jump()?));
        }
        self.scoped(|this| Some(format!("if {} {}", this.condition(), this.diverging_block()?)))
    }
}
