use core::mem;
use shades_core::prelude::*;
use shades_strict_library::constructs::loops::{Particle, Swarm, digits, shift_in, statistics};
use shades_tests::{In, Out, Trace, case};

#[shader]
struct Height(f32);

#[shader]
fn run(x: In) -> Out {
    let [mut inside, mut loops, mut iterators, mut references] = [Trace(0); 4];
    let (values, count) = (x.u.to_array(), x.i.x as usize % 5);
    let mut swarm = Swarm::new(values);
    swarm.feed([x.u.y % 4, 1]);
    inside.all(statistics(&values[..count]));

    for particle in swarm.front(count) {
        loops.note(particle.mass);
    }
    for particle in &mut swarm.all_mut()[count..] {
        particle.alive = !particle.alive;
    }
    for mass in swarm.masses() {
        loops.note(mass);
    }
    let mut spares = [Particle { mass: 3, alive: true }, swarm.front(4)[count % 4]];
    for Particle { mass, alive } in spares {
        loops.note(mass + alive as u32);
    }

    let front = swarm.front(count);
    iterators.note(digits(front.iter().rev().map(|particle| particle.mass ^ x.u.w).chain(swarm.masses().skip(1))));
    iterators.note(swarm.masses().zip(&spares).enumerate().map(|(at, (mass, it))| (mass + it.mass) << at).sum());
    iterators.note(swarm.masses().take(3).filter(|mass| mass % 2 == 0).count() as u32);
    iterators.maybe(swarm.masses().position(|mass| mass > 20).map(|at| at as u32));
    iterators.maybe(front.iter().max_by_key(|particle| particle.mass).map(|particle| particle.alive as u32));
    iterators.test(front.iter().any(|particle| particle.alive) && swarm.masses().all(|mass| mass > 4));

    let chosen = &mut swarm.all_mut()[count % 4];
    mem::swap(chosen, &mut spares[0]);
    let old = mem::replace(chosen, Particle { mass: 99, alive: x.a.x > 0.0 });
    let heavier = if old.mass > spares[0].mass { &old } else { &spares[0] };
    references.all([heavier.mass, shift_in(swarm.all_mut(), spares[1]).mass, digits(swarm.masses())]);

    let mut heights = x.a.to_array().map(Height);
    let dropped = shift_in(&mut heights[..count], Height(x.b.x));
    Out {
        f: Vec4::from(heights.map(|height| height.0)) + 32.0 * dropped.0,
        u: uvec4(inside.0, loops.0, iterators.0, references.0),
    }
}

#[test]
fn loops_iterators_slices_and_references() {
    case!(run).check();
}
