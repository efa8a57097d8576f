//! Reading the tree.

use super::{find, function, primitive};
use shades_core::edit::{DataType, Kind, Literal, Node, Step, UseVisitor, Variable, Visitor};
use shades_core::graph::Primitive;
use shades_core::prelude::*;
use shades_core::{Error, StageKind};

const WEIGHTS: [f32; 3] = [0.25, 0.5, 0.25];

#[shader]
pub struct Body {
    position: Vec3,
    mass: f32,
}

#[shader]
fn sum(a: f32, b: f32) -> f32 {
    a + b
}

#[shader]
fn grow(mass: &mut f32, by: f32) {
    *mass = sum(*mass, by);
}

#[shader]
fn pick(a: f32, n: u32) -> f32 {
    match n {
        0 | 1 => a,
        _ => 2.0 + 3.0,
    }
}

#[shader(compute(1))]
fn step(#[uniform] count: &u32, #[storage] bodies: &mut [Body; 4]) {
    let mut total = 0.0;
    for i in 0..3 {
        if *count > 1 {
            grow(&mut total, WEIGHTS[i]);
        } else {
            bodies[i].position.x = total;
        }
    }
    bodies[0].mass = pick(sum(total, 1.0), *count);
}

fn root() -> Node {
    step::stage().tree(Glsl::Core450).unwrap()
}

/// Notes each visit, and answers one of them with something other than `Continue`.
struct Log(Vec<String>, &'static str, Step);

impl Log {
    fn note(&mut self, visit: &str, node: &Node) -> Result<Step, Error> {
        let entry = format!("{visit}{node:?}");
        let step = if entry == self.1 { self.2 } else { Step::Continue };
        self.0.push(entry);
        Ok(step)
    }
}

impl Visitor for Log {
    fn leaf(&mut self, node: &Node) -> Result<Step, Error> {
        self.note("", node)
    }

    fn pre(&mut self, node: &Node) -> Result<Step, Error> {
        self.note("<", node)
    }

    fn between(&mut self, node: &Node) -> Result<Step, Error> {
        self.note("|", node)
    }

    fn post(&mut self, node: &Node) -> Result<Step, Error> {
        self.note(">", node)
    }
}

fn visits(node: &Node, special: &'static str, step: Step) -> String {
    let mut log = Log(Vec::new(), special, step);
    node.walk(&mut log).unwrap();
    log.0.join(" ")
}

#[test]
fn visits_come_before_between_and_after_the_children() {
    let add = primitive(&function(&root(), "sum"), Primitive::Add);
    assert_eq!(visits(&add, "", Step::Continue), "<Add a |Add b >Add");
    assert_eq!(visits(&add.child(0).unwrap(), "", Step::Continue), "a");
    let branch = visits(&find(&function(&root(), "step"), |kind| *kind == Kind::If), "<block", Step::Prune);
    assert_eq!(branch, "<if <Gt count |Gt 1 >Gt <block <block >if");
}

#[test]
fn pruning_skips_the_rest_of_one_node_and_stopping_skips_everything() {
    let body = function(&root(), "grow").children().last().unwrap();
    let whole = "<block <assign mass |assign <sum mass |sum by >sum >assign >block";
    assert_eq!(visits(&body, "", Step::Continue), whole);
    assert_eq!(visits(&body, ">sum", Step::Prune), whole);
    assert_eq!(visits(&body, "<sum", Step::Prune), "<block <assign mass |assign <sum >assign >block");
    assert_eq!(visits(&body, "|sum", Step::Prune), "<block <assign mass |assign <sum mass |sum >assign >block");
    assert_eq!(visits(&body, "|sum", Step::Stop), "<block <assign mass |assign <sum mass |sum");
    assert_eq!(visits(&body, "mass", Step::Stop), "<block <assign mass");
}

#[test]
fn hooks_that_are_left_out_continue() {
    struct Leaves(usize);
    impl Visitor for Leaves {
        fn leaf(&mut self, _: &Node) -> Result<Step, Error> {
            self.0 += 1;
            Ok(Step::Continue)
        }
    }
    let mut leaves = Leaves(0);
    function(&root(), "sum").walk(&mut leaves).unwrap();
    assert_eq!(leaves.0, 4, "two parameters, and a use of each");
}

#[test]
fn a_node_knows_its_ancestors_and_depth() {
    let root = root();
    let operand = primitive(&function(&root, "sum"), Primitive::Add).child(1).unwrap();
    let path: Vec<_> = operand.ancestors().map(|node| format!("{node:?}")).collect();
    assert_eq!(path, ["Add", "return", "block", "fn sum -> f32", "program"]);
    assert_eq!((operand.depth(), root.depth(), root.parent()), (5, 0, None));
    assert_eq!(operand.statement().unwrap().kind(), &Kind::Return);
    assert_eq!(operand.function(), Some(function(&root, "sum")));
    assert_eq!(find(&root, |kind| *kind == Kind::Literal(Literal::F32(0.25))).function(), None);
}

#[test]
fn a_walk_reports_its_greatest_depth_and_can_stop_at_a_limit() {
    struct Limit(usize);
    impl Visitor for Limit {
        fn pre(&mut self, node: &Node) -> Result<Step, Error> {
            Ok(if node.depth() < self.0 { Step::Continue } else { Step::Prune })
        }
    }
    let (root, deepest) = (root(), root().subtree().map(|node| node.depth()).max().unwrap());
    for limit in [deepest + 1, deepest, deepest - 1, 0] {
        assert_eq!(root.walk(&mut Limit(limit)).unwrap(), limit.min(deepest));
    }
}

#[test]
fn places_and_mutable_arguments_are_written_and_their_indices_are_not() {
    let written = function(&root(), "step").subtree().filter(Node::is_written).map(|node| format!("{node:?}"));
    assert_eq!(
        written.collect::<Vec<_>>(),
        ["total", ".x", ".position", "Index", "bodies", ".mass", "Index", "bodies"]
    );
}

#[test]
fn constants_are_folded() {
    let pick = function(&root(), "pick");
    assert!(pick.subtree().any(|node| *node.kind() == Kind::Literal(Literal::F32(5.0))));
    assert!(!pick.subtree().any(|node| *node.kind() == Kind::Primitive(Primitive::Add)));
}

#[test]
fn the_call_graph_has_callees_first() {
    let names = |nodes: Vec<Node>| nodes.iter().map(|node| format!("{node:?}")).collect::<Vec<_>>();
    let (root, sum, grow, pick) = (root(), "fn sum -> f32", "fn grow", "fn pick -> f32");
    assert_eq!(names(root.children().skip(1).collect()), [sum, grow, pick, "compute step"]);
    assert_eq!(names(function(&root, "grow").callees()), [sum]);
    assert_eq!(names(function(&root, "step").reachable_functions()), [sum, grow, pick]);
    assert!(
        matches!(function(&root, "sum").kind(), Kind::Function { stages, entry: None, .. } if stages.contains(StageKind::Compute))
    );
}

#[test]
fn a_use_visitor_decides_what_to_follow() {
    struct Uses(Vec<String>, bool);
    impl Uses {
        fn follows(&mut self, name: String) -> bool {
            let is_new = !self.0.contains(&name);
            self.0.extend(is_new.then_some(name));
            is_new && self.1
        }
    }
    impl UseVisitor for Uses {
        fn type_use(&mut self, ty: &DataType) {
            self.follows(ty.to_string()).then(|| ty.visit_uses(self));
        }
        fn constant_use(&mut self, constant: &Node) {
            self.follows(format!("{constant:?}")).then(|| constant.visit_uses(self));
        }
        fn global_use(&mut self, global: &Variable) {
            self.follows(format!("global {}", global.name()));
        }
        fn function_use(&mut self, function: &Node) {
            self.follows(format!("{function:?}")).then(|| function.visit_uses(self));
        }
    }
    for follows in [false, true] {
        let mut uses = Uses(Vec::new(), follows);
        function(&root(), "step").visit_uses(&mut uses);
        let has = |name: &str| uses.0.iter().any(|own| own == name);
        assert!(["Body", "global bodies", "const WEIGHTS: [f32; 3] =", "fn pick -> f32", "1.0"].into_iter().all(has));
        assert_eq!([has("0.25"), has("5.0")], [follows; 2], "{:?}", uses.0);
    }
    assert_eq!(find(&root(), |kind| *kind == Kind::Field("mass")).child(0).unwrap().ty(), &DataType::of::<Body>());
}

#[test]
fn the_text_form_reads_like_the_program() {
    assert_eq!(root().to_string(), include_str!("step.txt").trim_end());
}

#[test]
fn graphviz_has_each_node_and_each_call() {
    let (root, text) = (root(), root().graphviz());
    let count = |part: &str| text.lines().filter(|line| line.contains(part)).count();
    let nodes = root.subtree().count();
    assert_eq!([count("label"), count("dashed"), count(" -> n")], [nodes, 4, nodes - 1 + 4]);
    assert!(text.starts_with("digraph {\n") && text.contains("[shape = box, label = \"fn sum -> f32\"]"));
}
