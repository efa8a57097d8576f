use shades_core::prelude::*;
use shades_strict_library::constructs::closures::{
    self, MIXERS as TABLE, Mixed, Mixer, Ticket, Visit, digest, each_digit, hash, if_wanted, twice,
};
use shades_tests::{In, Out, Trace, case};

#[shader]
struct Edge(u32, u32);

#[shader]
impl Edge {
    fn flipped(self) -> Self {
        Self(self.1, !self.0)
    }
}

#[shader]
impl Visit for Edge {
    fn visit(&self, mut visit: impl FnMut(u32)) {
        visit(self.0);
        each_digit(self.1 % 4096, visit);
    }
}

#[shader]
impl Mixed for Edge {
    const MIXER: Mixer = closures::MIXERS[1];
}

#[shader]
fn halved(value: f32) -> f32 {
    value * 0.5
}

/// Hands its parameter on to the library.
#[shader]
fn thrice(value: u32, function: impl Fn(u32) -> u32) -> u32 {
    function(twice(value, &function))
}

#[shader]
fn run(x: In) -> Out {
    let [mut changed, mut moved, mut functions] = [Trace(0); 3];
    let scale = x.a.x;
    let scaled = twice(x.b.xy(), |point| point.yx() * scale + x.a.zw());
    each_digit(x.u.x, |digit| _ = changed.note(digit ^ x.u.y));

    let ticket = Ticket(Edge(x.u.z, x.u.w));
    let kept = if_wanted(x.a.y > 0.0, || {
        moved.note(1);
        ticket
    });
    if let Some(ticket) = kept {
        ticket.redeem(|edge| moved.all([edge.0, edge.1]));
    }

    functions.all([thrice(x.u.x, hash), thrice(x.u.y, move |value| hash(value ^ x.u.z))]);
    functions.all([TABLE[x.u.y as usize % 2](x.u.x), Edge::mixed(x.u.z), Edge::MIXER(x.u.w)]);
    functions.note(Ticket(twice(Edge(x.u.x, x.u.y), Edge::flipped)).redeem(Ticket).0.1);
    Out {
        f: vec4(scaled.x, scaled.y, twice(x.b.z, halved), Ticket(x.b.w).redeem(f32::abs)),
        u: uvec4(digest(&Edge(x.u.x, x.u.y), x.u.z), changed.0, moved.0, functions.0),
    }
}

#[test]
fn closures_and_functions_as_arguments() {
    case!(run).check();
}
