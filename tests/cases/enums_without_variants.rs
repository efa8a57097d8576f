//! Enums that have no values: as markers, and as payloads that rule a variant out.

use core::marker::PhantomData;

#[derive(Clone, Copy, PartialEq)]
pub enum Never {}

pub enum World {}

pub trait Space {
    const SCALE: f32;
}

impl Space for World {
    const SCALE: f32 = 2.0;
}

pub struct Point<S>(f32, PhantomData<S>);

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome<E> {
    Failed(E),
    Done(f32),
}

fn scaled<S: Space>(point: Point<S>) -> f32 {
    point.0 * S::SCALE
}

fn absurd(never: Never) -> f32 {
    match never {}
}

fn value(outcome: Outcome<Never>) -> f32 {
    match outcome {
        Outcome::Failed(never) => absurd(never),
        Outcome::Done(value) => value,
    }
}

pub fn run(x: In) -> Out {
    let outcome = Outcome::<Never>::Done(x.a.y);
    let Outcome::Done(done) = outcome;
    let nothing: Option<Never> = None;
    Out {
        f: vec4(scaled(Point::<World>(x.a.x, PhantomData)), value(outcome), done, nothing.map_or(x.a.z, |never| match never {})),
        u: UVec4::splat((outcome == Outcome::Done(x.a.w)) as u32),
    }
}
