//! Functions, methods, traits and operator impls. Each adds the rules that call it.

use std::mem::take;

use super::expr::arguments;
use super::pattern::{Binder, Mode};
use super::rule::{Gap, Piece, Rule};
use super::scope::Scope;
use super::stmt::line;
use super::types::{Access, Fill, Power, Ty, list};
use super::{Generator, names};

const GENERIC: Ty = Ty::Param("T");
const SELF: Ty = Ty::Param("Self");

#[derive(Clone)]
struct Signature {
    name: String,
    generics: String,
    receiver: Option<Ty>,
    parameters: Vec<Ty>,
    result: Ty,
}

impl Signature {
    fn instantiate(&self, argument: &Ty) -> Self {
        Self {
            receiver: self.receiver.as_ref().map(|ty| ty.instantiate(argument)),
            parameters: self.parameters.iter().map(|ty| ty.instantiate(argument)).collect(),
            result: self.result.instantiate(argument),
            ..self.clone()
        }
    }

    fn call(&self) -> Vec<Piece> {
        let takes_data = self.parameters.iter().all(Ty::is_data);
        let receiver = self.receiver.as_ref().map(|ty| match ty {
            Ty::Ref(Access::Read, this) => Piece::Gap(Gap::Receiver, (**this).clone()),
            Ty::Ref(Access::Write, this) => {
                Piece::Gap(if takes_data { Gap::Reserved } else { Gap::Mutable }, (**this).clone())
            }
            _ => Piece::Gap(Gap::Value, ty.clone()),
        });
        let name = Piece::Text(format!("{}{}(", if receiver.is_some() { "." } else { "" }, self.name));
        receiver.into_iter().chain([name]).chain(arguments(&self.parameters)).collect()
    }

    fn receiver_text(&self) -> Option<String> {
        self.receiver
            .as_ref()
            .map(|ty| format!("{}self", if let Ty::Ref(access, _) = ty { access.borrow() } else { "" }))
    }
}

impl Generator {
    pub fn invent_item(&mut self) {
        let declared = self.palette.iter().filter(|ty| matches!(ty, Ty::Declared(_)) && ty.success().is_none());
        match (self.dice.weighted(declared.map(|ty| (1, ty.clone()))), self.dice.below(100)) {
            (Some(ty), 0..20) => self.method(&ty),
            (Some(ty), 20..38) => self.operator(&ty),
            (_, 38..50) => self.generic_function(),
            (_, 50..60) => self.trait_with_impls(),
            (_, 60..66) => self.const_generic_function(),
            _ => {
                let signature = self.signature(None);
                let (text, rule) = self.function(&signature);
                self.add_item(&text);
                if rule.loops == 0 && signature.parameters.iter().all(Ty::is_data) {
                    self.function_items.push((
                        signature.name,
                        Ty::Closure(Access::Read, signature.parameters, signature.result.into()),
                    ));
                }
                self.add_call(rule);
            }
        }
    }

    /// The function that `run` calls.
    pub fn main_function(&mut self, fuel: usize) -> String {
        let result = self.data_type();
        self.begin_body(&result, fuel);
        self.scope.declare("input", Ty::Input, false);
        self.scope.declare(names::TRACE, Ty::Trace.reference(Access::Write), false);
        let palette = self.palette.clone().into_iter().chain([Ty::U32]);
        let start: String = palette.map(|ty| self.let_simple(ty)).collect();
        let first_own = self.scope.variables.len();
        let statements = self.statements(30, false);
        let first_call = self.scope.variables.len();
        let calls: String = take(&mut self.uncalled).iter().filter_map(|rule| self.let_rule(rule)).map(line).collect();
        let seen = self.observe(2..first_own) + &self.observe(first_call..self.scope.variables.len());
        let body = format!("{start}{statements}{calls}{seen}{}", self.tail(&result));
        format!("fn body(input: In, {}: &mut Trace) -> {result} {{\n{body}\n}}", names::TRACE)
    }

    fn begin_body(&mut self, result: &Ty, fuel: usize) {
        self.scope.frame.result = Some(result.clone());
        (self.fuel, self.deepest_loops) = (fuel, 0);
    }

    fn signature(&mut self, this: Option<&Ty>) -> Signature {
        let receiver = this.map(|ty| match self.dice.below(4) {
            0 => ty.clone(),
            1 => ty.clone().reference(Access::Read),
            _ => ty.clone().reference(Access::Write),
        });
        let count = self.dice.between(usize::from(this.is_none()), 3 - usize::from(this.is_some()));
        let mut parameters: Vec<_> = (0..count).map(|_| self.parameter_type()).collect();
        // Without a number, little in the body would depend on the input.
        if !parameters.iter().any(|ty| ty.parts().into_iter().chain([ty]).any(Ty::is_integer)) {
            parameters.push(Ty::U32);
        }
        if self.dice.percent(65) {
            parameters.push(Ty::Trace.reference(Access::Write));
        }
        let result = match self.dice.below(10) {
            0 => Ty::UNIT,
            1 | 2 => Ty::Option(self.data_type().into()),
            _ => self.data_type(),
        };
        Signature { name: self.item_name(names::FUNCTIONS), generics: String::new(), receiver, parameters, result }
    }

    fn parameter_type(&mut self) -> Ty {
        let access = if self.dice.percent(65) { Access::Write } else { Access::Read };
        let element = self
            .palette
            .iter()
            .find_map(|ty| if let Ty::Array(element, _) = ty { Some(element.clone()) } else { None });
        match self.dice.below(20) {
            0..6 => self.data_type().reference(access),
            6..8 => Ty::Slice(self.dice.pick(&[Fill::NotEmpty, Fill::MaybeEmpty]), element.unwrap_or(Ty::U32.into()))
                .reference(access),
            8..11 => self.closure_type(),
            11 => Ty::Iter(Power::Resumable, self.data_type().into()),
            _ => self.data_type(),
        }
    }

    /// A function's text, and the rule that calls it.
    fn function(&mut self, signature: &Signature) -> (String, Rule) {
        let fuel = self.dice.between(3, 10);
        self.begin_body(&signature.result, fuel);
        let (mut parameters, mut binder, mut start) =
            (Vec::from_iter(signature.receiver_text()), Binder::default(), String::new());
        if let Some(ty) = &signature.receiver {
            self.scope.declare("self", ty.clone(), false);
            if ty.has(&|ty| *ty == SELF) {
                start = format!("let {} = {}self;\n", names::ORIGIN, if *ty == SELF { "" } else { "*" });
            }
        }
        for (position, ty) in signature.parameters.iter().enumerate() {
            let pattern = match ty {
                Ty::Param(_) if position == 0 && signature.receiver.is_none() => names::ORIGIN.to_owned(),
                Ty::Ref(_, referent) if **referent == Ty::Trace => {
                    self.scope.declare(names::TRACE, ty.clone(), false);
                    names::TRACE.to_owned()
                }
                Ty::Closure(..) | Ty::Iter(..) => {
                    self.scope.declare(&format!("f{position}"), ty.clone(), true);
                    format!("mut f{position}")
                }
                _ => self.irrefutable(ty, Mode::Move, &mut binder),
            };
            parameters.push(format!("{pattern}: {ty}"));
        }
        self.bind(binder);
        let given = 0..self.scope.variables.len();
        // No loop of the caller's counts here, so one is set aside for it.
        let body =
            self.in_loops(1, |this| this.statements(4, false) + &this.use_all(given) + &this.tail(&signature.result));
        self.scope = Scope::default();
        let Signature { name, generics, result, .. } = signature;
        let inline = self.dice.pick(&["", "", "", "", "#[inline]\n", "#[inline(never)]\n"]);
        let text = format!("{inline}fn {name}{generics}({}) -> {result} {{\n{start}{body}\n}}", list(parameters));
        let loops = self.deepest_loops.min(3) - 1;
        (text, Rule { weight: 25, result: result.clone(), pieces: signature.call(), loops, cost: fuel / 2 })
    }

    fn add_call(&mut self, rule: Rule) {
        self.uncalled.push(rule.clone());
        self.rules.push(rule.into());
    }

    fn method(&mut self, ty: &Ty) {
        let is_associated = self.dice.percent(20);
        let signature = self.signature((!is_associated).then_some(ty));
        let (text, mut rule) = self.function(&signature);
        self.add_item(&format!("impl {ty} {{\n{text}\n}}"));
        if is_associated {
            rule.pieces.insert(0, Piece::Text(format!("{ty}::")));
        }
        self.add_call(rule);
    }

    fn operator(&mut self, ty: &Ty) {
        let (other, this) = (self.data_type(), Some(ty.clone()));
        let (name, symbol) =
            self.dice.pick(&[("Add", "+"), ("Mul", "*"), ("Shl", "<<"), ("BitXor", "^"), ("Rem", "%")]);
        let (method, output) = (name.to_lowercase(), self.data_type());
        let (path, method, receiver, parameters, result, text) = match self.dice.below(7) {
            0..3 => (
                format!("core::ops::{name}<{other}>"),
                method,
                this,
                vec![other.clone()],
                output,
                format!("($A {symbol} $B)"),
            ),
            3..5 => {
                let (path, this) = (format!("core::ops::{name}Assign<{other}>"), ty.clone().reference(Access::Write));
                (path, method + "_assign", Some(this), vec![other.clone()], Ty::UNIT, format!("($+A {symbol}= $B)"))
            }
            5 => ("core::ops::Neg".to_owned(), "neg".to_owned(), this, Vec::new(), ty.clone(), "(-$A)".to_owned()),
            _ if other == *ty => return,
            _ => {
                let text = self.dice.pick(&["<$:A>::from($B)", "{ let converted: $:A = $B.into(); converted }"]);
                (format!("From<{other}>"), "from".to_owned(), None, vec![other.clone()], ty.clone(), text.to_owned())
            }
        };
        let head = format!("impl {path} for {ty} {{");
        if self.items.contains(&head) {
            return;
        }
        let output = if receiver.as_ref() == Some(ty) { format!("type Output = {result};\n") } else { String::new() };
        let (body, rule) =
            self.function(&Signature { name: method, generics: String::new(), receiver, parameters, result });
        self.add_item(&format!("{head}\n{output}{body}\n}}"));
        self.add_call(Rule { pieces: Rule::parse(0, "()", &text).with(&[('A', ty), ('B', &other)]).pieces, ..rule });
    }

    /// Runs `inner` where a type parameter is one of the types, and `rules` say what its bounds allow.
    fn with_parameter<T>(&mut self, parameter: &Ty, rules: &[Rule], inner: impl FnOnce(&mut Self) -> T) -> T {
        let (count, uncalled) = (self.rules.len(), take(&mut self.uncalled));
        rules.iter().for_each(|rule| self.add_call(rule.instantiate(parameter)));
        self.palette.push(parameter.clone());
        let result = inner(self);
        self.palette.pop();
        self.rules.truncate(count);
        self.uncalled = uncalled;
        result
    }

    fn generic_function(&mut self) {
        if self.dice.percent(50) {
            let arguments = [self.data_type(), self.data_type()];
            return self.bounded_function("Digest", &[], &arguments);
        }
        let rules = [("A", "($A + $A)"), ("()", "($+A ^= $A)")]
            .map(|(result, text)| Rule::parse(40, result, text).with(&[('A', &GENERIC)]));
        self.bounded_function(
            "Digest + core::ops::Add<Output = T> + core::ops::BitXorAssign",
            &rules,
            &[Ty::U32, Ty::I32],
        );
    }

    fn bounded_function(&mut self, bounds: &str, rules: &[Rule], arguments: &[Ty]) {
        let (text, rule) = self.with_parameter(&GENERIC, rules, |this| {
            let mut signature = Signature { generics: format!("<T: {bounds}>"), ..this.signature(None) };
            signature.parameters.insert(0, GENERIC);
            this.function(&signature)
        });
        self.add_item(&text);
        arguments.iter().for_each(|argument| self.add_call(rule.instantiate(argument)));
    }

    fn const_generic_function(&mut self) {
        let (element, access) = (self.type_like("I"), self.dice.pick(&[Access::Read, Access::Write]));
        let slice = Ty::Slice(Fill::NotEmpty, element.clone().into()).reference(access);
        let mut signature = self.signature(None);
        signature.parameters.insert(0, slice);
        let (text, mut rule) = self.function(&signature);
        // The body works on a slice, and a wrapper gives it an array of any length.
        let (inner, outer) = (&signature.name, self.item_name(names::FUNCTIONS));
        let rest = signature.parameters.iter().enumerate().skip(1);
        let declared: String = rest.clone().map(|(index, ty)| format!(", p{index}: {ty}")).collect();
        let passed: String = rest.map(|(index, _)| format!(", p{index}")).collect();
        let (borrow, result) = (access.borrow(), &signature.result);
        self.add_item(&text);
        self.add_item(&format!("fn {outer}<const N: usize>(all: {borrow}[{element}; N]{declared}) -> {result} {{\n{inner}({borrow}all[N / 3..]{passed})\n}}"));
        rule.pieces[..2].clone_from_slice(&[
            Piece::Text(format!("{outer}(")),
            Piece::Gap(Gap::Value, Ty::Array(element.into(), 0).reference(access)),
        ]);
        self.add_call(rule.clone());
        self.add_call(rule);
    }

    /// A trait with a constant, a required method and a provided one, two impls, and a function that it bounds.
    fn trait_with_impls(&mut self) {
        let name = self.item_name(names::TYPES);
        let (required, provided) =
            self.with_parameter(&SELF, &[], |this| (this.signature(Some(&SELF)), this.signature(Some(&SELF))));
        let mut types = vec![self.data_type(), self.data_type()];
        types.dedup();
        let mut loops = 0;
        let mut impls = String::new();
        for ty in &types {
            let (mut body, rule) = self.function(&required.instantiate(ty));
            loops = loops.max(rule.loops);
            if self.dice.percent(25) {
                let (text, rule) = self.function(&provided.instantiate(ty));
                (body, loops) = (format!("{body}\n{text}"), loops.max(rule.loops));
            }
            impls += &format!("impl {name} for {ty} {{\nconst ID: u32 = {};\n{body}\n}}\n", self.literal(&Ty::U32));
        }
        let mut rules = vec![
            Rule::parse(10, "u", "<$:A>::ID").with(&[('A', &SELF)]),
            Rule { weight: 25, result: required.result.clone(), pieces: required.call(), loops, cost: 8 },
        ];
        let (default, rule) = self.with_parameter(&SELF, &rules, |this| this.function(&provided));
        rules.push(Rule { loops: loops.max(rule.loops), ..rule });
        let parameters =
            required.receiver_text().into_iter().chain(required.parameters.iter().map(|ty| format!("_: {ty}")));
        let declared = format!("fn {}({}) -> {};", required.name, list(parameters), required.result);
        self.add_item(&format!("trait {name}: Digest {{\nconst ID: u32;\n{declared}\n{default}\n}}\n{impls}"));
        if self.dice.percent(40) {
            self.bounded_function(&name, &rules[1..], &types);
        } else {
            types.iter().for_each(|ty| self.add_call(rules[2].instantiate(ty)));
        }
    }
}
