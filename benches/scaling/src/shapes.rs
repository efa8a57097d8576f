//! Shaders that grow in different ways. Each changes `x`, over about so many lines of Rust.

use crate::writer::{Writer, leak, type_id};
use shades_core::__private::FromEntry;
use shades_core::edit::ShaderFn;
use shades_core::graph::{
    Arm, Binding, ClosureCode, Entry, Fact, Node, Operator::*, Pattern, Struct, Type, VariableId, Which,
};
use shades_core::{ComputeStage, shader};

pub type Shape = fn(&mut Writer, VariableId, usize);

const UNIFORMS: usize = 12;

#[shader]
#[allow(dead_code, reason = "only its type is used")]
struct Pair {
    first: u32,
    second: u32,
}

#[shader]
#[allow(dead_code, reason = "only its signature is used")]
fn step(x: u32) -> u32 {
    x
}

macro_rules! template {
    ($($uniform:ident)*) => {
        #[shader(compute(1))]
        #[allow(unused_variables, clippy::too_many_arguments, reason = "only its signature is used")]
        fn template(#[storage] value: &mut u32, #[uniform] pair: &Pair, $(#[uniform] $uniform: &u32),*) {}
    };
}

template!(a b c d e f g h i j k l);

pub fn stage(shape: Shape, lines: usize) -> ComputeStage {
    let (entry, mut code) = (template::stage().entry(), Writer::default());
    entry.params.iter().for_each(|param| _ = code.variable(param.field.name, Binding::Value));
    let value = code.read(0);
    let value = code.node(Node::Deref(value, None));
    let x = code.declare("x", Binding::Mutable, value);
    shape(&mut code, x, lines);
    let result = code.read(x);
    let store = code.node(Node::Assign(value, result));
    code.statements.push(store);
    ComputeStage::from_entry(leak(Entry { graph: code.finish("entry".to_owned(), (entry.graph)()), ..*entry }))
}

pub const SHAPES: [(&str, Shape); 11] = [
    ("small functions", small_functions),
    ("one long function", long_function),
    ("locals of one name", |code, x, lines| locals(code, x, (0..lines).map(|_| "local".to_owned()))),
    ("locals of many names", |code, x, lines| locals(code, x, (0..lines).map(|n| format!("local{n}")))),
    ("struct types", types),
    ("reads of resources", resources),
    ("100 else-if chains", else_if_chains),
    ("one match", long_match),
    ("chosen references", chosen_references),
    ("move closures", move_closures),
    ("chosen slices", chosen_slices),
];

fn small_functions(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines / 4 {
        let mut callee = Writer::default();
        let (param, _) = callee.variable("x", Binding::Value);
        callee.statements = vec![callee.with(param, BitXor, n)];
        let fact = code.fact(Fact::Function(callee.finish(format!("step{n}"), <step as ShaderFn>::graph())));
        let argument = code.read(x);
        let call = code.node(Node::Call(fact, leak([argument])));
        code.assign(x, call);
    }
}

fn long_function(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines {
        let value = code.with(x, BitXor, n);
        code.assign(x, value);
    }
}

fn locals(code: &mut Writer, x: VariableId, names: impl Iterator<Item = String>) {
    let last = names.fold(x, |previous, name| {
        let value = code.with(previous, BitXor, 5);
        code.declare(&name, Binding::Value, value)
    });
    let value = code.read(last);
    code.assign(x, value);
}

fn types(code: &mut Writer, x: VariableId, lines: usize) {
    let Type::Struct(pair) = template::stage().entry().params[1].field.ty else { unreachable!("it is a `Pair`") };
    for n in 0..lines / 6 {
        let ty = code.fact(Fact::Type(leak(Type::Struct(leak(Struct { id: type_id(n), ..**pair })))));
        let fields = leak([("first", code.read(x)), ("second", code.with(x, BitXor, n))]);
        let whole = code.node(Node::Struct(ty, leak((Which::Only, &fields[..], None))));
        let whole = code.declare("pair", Binding::Mutable, whole);
        let whole = code.read(whole);
        let part = code.node(Node::Field(whole, "second"));
        code.assign(x, part);
    }
}

fn resources(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines {
        let (own, uniform) = (code.read(x), code.read(2 + (n % UNIFORMS) as u32));
        let uniform = code.node(Node::Deref(uniform, None));
        let value = code.node(Node::Binary(BitXor, own, uniform, None));
        code.assign(x, value);
    }
}

fn else_if_chains(code: &mut Writer, x: VariableId, lines: usize) {
    for _ in 0..100 {
        let chain = (0..lines / 100).fold(None, |otherwise, n| {
            let (test, value) = (code.with(x, Lt, 1000 - n), code.with(x, BitXor, n));
            let then = code.assignment(x, value);
            Some(code.node(Node::If(leak((&leak([test])[..], then, otherwise)))))
        });
        code.statements.extend(chain);
    }
}

fn long_match(code: &mut Writer, x: VariableId, lines: usize) {
    let arm = |n: usize| {
        let literal = code.node(Node::U32(n as u32));
        Arm(
            code.pattern(if n < lines { Pattern::Equals(literal) } else { Pattern::Wild }),
            &[],
            code.with(x, BitXor, n),
        )
    };
    let (arms, selector) = (Vec::from_iter((1..=lines).map(arm)), code.read(x));
    let value = code.node(Node::Match(selector, arms.leak()));
    code.assign(x, value);
}

/// `let mut chosen = &a; if x < n { chosen = &b } x = *chosen;`
fn chosen_references(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines / 5 {
        let (first, second, test) = (code.read(2), code.read(3), code.with(x, Lt, n + 1));
        let chosen = code.declare("chosen", Binding::Mutable, first);
        let (then, chosen) = (code.assignment(chosen, second), code.read(chosen));
        let branch = code.node(Node::If(leak((&leak([test])[..], then, None))));
        code.statements.push(branch);
        let value = code.node(Node::Deref(chosen, None));
        code.assign(x, value);
    }
}

/// `let mixed = move || x ^ n; x = mixed();`
fn move_closures(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines / 2 {
        let value = code.with(x, BitXor, n);
        let (first, body) = (value - 2, code.node(Node::Body(value, false)));
        let closure = ClosureCode { params: &[], first, body, captured: leak([x]), moves: true, result: None };
        let closure = code.node(Node::Closure(leak(closure)));
        let closure = code.declare("mixed", Binding::Value, closure);
        let callee = code.read(closure);
        let call = code.node(Node::CallValue(callee, &(&[], None, None)));
        code.assign(x, call);
    }
}

/// `let mut chosen = &[x, x][..]; if x < n { chosen = &[x] } x = chosen[0];`, where only the assignment shows the slice.
fn chosen_slices(code: &mut Writer, x: VariableId, lines: usize) {
    for n in 0..lines / 5 {
        let [long, short] = [2, 1].map(|len| {
            let elements = Vec::from_iter((0..len).map(|_| code.read(x))).leak();
            let array = code.node(Node::Array(elements));
            code.node(Node::Borrow(array))
        });
        let (chosen, test) = (code.declare("chosen", Binding::Mutable, long), code.with(x, Lt, n + 1));
        let (then, chosen, zero) = (code.assignment(chosen, short), code.read(chosen), code.node(Node::U32(0)));
        let branch = code.node(Node::If(leak((&leak([test])[..], then, None))));
        code.statements.push(branch);
        let value = code.node(Node::Index(chosen, zero, None));
        code.assign(x, value);
    }
}
