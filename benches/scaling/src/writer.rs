//! Writes a function's graph as `#[shader]` would. rustc takes minutes over 15,000 lines in each shape.

use core::any::TypeId;
use shades_core::graph::*;
use std::sync::Mutex;

/// A graph is named by a function pointer and a `TypeId`, so each needs an instance of [`slot`].
const SLOTS: usize = 4096;
static FUNCTIONS: Mutex<Vec<&'static Function>> = Mutex::new(Vec::new());

fn slot<const HIGH: usize, const LOW: usize>() -> &'static Function {
    FUNCTIONS.lock().unwrap()[HIGH * 64 + LOW]
}

macro_rules! slots {
    ($($digit:literal)*) => { slots!(@ [$($digit)*] $($digit)*) };
    (@ $all:tt $($high:literal)*) => { [$(slots!($high, $all)),*] };
    ($high:literal, [$($low:literal)*]) => { [$((slot::<$high, $low> as Graph, TypeId::of::<[[u8; $high]; $low]>())),*] };
}

static TABLE: [[(Graph, TypeId); SLOTS / 64]; 64] = slots!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42
    43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
);

pub fn type_id(number: usize) -> TypeId {
    TABLE.as_flattened()[number].1
}

/// Frees all slots. The graphs in them must not be used again.
pub fn forget_functions() {
    FUNCTIONS.lock().unwrap().clear();
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

#[derive(Default)]
pub struct Writer {
    nodes: Vec<Node>,
    patterns: Vec<Pattern>,
    variables: Vec<&'static str>,
    facts: Vec<Vec<Fact>>,
    pub statements: Vec<NodeId>,
}

impl Writer {
    pub fn node(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub fn pattern(&mut self, pattern: Pattern) -> PatternId {
        self.patterns.push(pattern);
        self.patterns.len() as u32 - 1
    }

    pub fn fact(&mut self, fact: Fact) -> FactId {
        self.facts.push(vec![fact]);
        (self.facts.len() as u32 - 1) * FACTS_PER_GROUP
    }

    pub fn variable(&mut self, name: &str, binding: Binding) -> (VariableId, PatternId) {
        let id = self.variables.len() as u32;
        self.variables.push(name.to_owned().leak());
        (id, self.pattern(Pattern::Bind(id, binding, None)))
    }

    pub fn read(&mut self, variable: VariableId) -> NodeId {
        self.node(Node::Variable(variable))
    }

    /// `variable operator number`
    pub fn with(&mut self, variable: VariableId, operator: Operator, number: usize) -> NodeId {
        let (left, right) = (self.read(variable), self.node(Node::U32(number as u32)));
        self.node(Node::Binary(operator, left, right, None))
    }

    pub fn assignment(&mut self, variable: VariableId, value: NodeId) -> NodeId {
        let place = self.read(variable);
        self.node(Node::Assign(place, value))
    }

    pub fn assign(&mut self, variable: VariableId, value: NodeId) {
        let assignment = self.assignment(variable, value);
        self.statements.push(assignment);
    }

    pub fn declare(&mut self, name: &str, binding: Binding, value: NodeId) -> VariableId {
        let (variable, pattern) = self.variable(name, binding);
        let statement = self.node(Node::Let(pattern, value));
        self.statements.push(statement);
        variable
    }

    /// With the signature of `like`, whose parameters must have been the first variables. The last statement is the result.
    pub fn finish(mut self, name: String, like: &Function) -> Graph {
        let statements = core::mem::take(&mut self.statements).leak();
        let block = self.node(Node::Block(statements, true));
        let (body, mut functions) = (self.node(Node::Body(block, false)), FUNCTIONS.lock().unwrap());
        let (graph, id) = TABLE.as_flattened()[functions.len()];
        functions.push(leak(Function {
            id,
            name: name.leak(),
            body,
            nodes: Nodes::new(self.nodes.leak()),
            patterns: Patterns::new(self.patterns.leak()),
            variables: Variables::new(self.variables.leak()),
            facts: Vec::from_iter(self.facts.into_iter().map(|group| &*group.leak())).leak(),
            ..*like
        }));
        graph
    }
}
