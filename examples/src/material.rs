//! A material from a node editor, built at run time and plugged into a fragment stage.

use shades_core::Error;
use shades_core::edit::{Builder, Value};
use shades_core::graph::{Operator, Primitive};
use shades_core::prelude::*;

/// One node of a material. Its inputs are the positions of earlier nodes, and the last node gives the colour.
#[derive(Clone, Copy, Debug)]
pub enum Node {
    Uv,
    Time,
    Number(f32),
    Color(Vec3),
    Albedo { uv: usize },
    Checker { uv: usize },
    Math(Operator, usize, usize),
    Sine(usize),
    Mix { from: usize, to: usize, weight: usize },
}

/// A checker pattern that pulses between a tinted texture and blue.
pub const SAMPLE: [Node; 12] = [
    Node::Uv,
    Node::Number(4.0),
    Node::Math(Operator::Mul, 0, 1),
    Node::Checker { uv: 2 },
    Node::Time,
    Node::Sine(4),
    Node::Math(Operator::Mul, 3, 5),
    Node::Albedo { uv: 0 },
    Node::Color(vec3(1.0, 0.6, 0.2)),
    Node::Math(Operator::Mul, 7, 8),
    Node::Color(Vec3::Z),
    Node::Mix { from: 9, to: 10, weight: 6 },
];

shades! {
    pub struct Varyings {
        #[builtin(position)]
        pub position: Vec4,
        pub uv: Vec2,
    }

    /// The socket. This body is what a program gets if it is given no material.
    pub fn surface(_uv: Vec2, _time: f32, _albedo: &Texture2D, _linear: &Sampler) -> Vec3 {
        Vec3::splat(0.5)
    }

    pub fn checker(uv: Vec2) -> f32 {
        (uv.x.floor() + uv.y.floor()).rem_euclid(2.0)
    }

    pub fn texel(texture: &Texture2D, sampler: &Sampler, uv: Vec2) -> Vec3 {
        texture.sample(sampler, uv).xyz()
    }
}

#[shader(vertex)]
pub fn screen(#[builtin(vertex_index)] index: u32) -> Varyings {
    let uv = uvec2(index & 1, index >> 1).as_vec2() * 2.0;
    Varyings { position: (uv * 2.0 - 1.0).extend(0.0).extend(1.0), uv }
}

#[shader(fragment)]
pub fn paint(v: Varyings, #[uniform] time: &f32, albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    surface(v.uv, *time, albedo, linear).extend(1.0)
}

/// Makes `nodes` the body of [`surface`]. Inputs of the wrong type are an `Error` when the program is emitted.
pub fn with_material<Version>(options: Options<Version>, nodes: Vec<Node>) -> Options<Version> {
    options.define::<surface>(move |builder, parameters| {
        let mut values = Vec::new();
        for &node in &nodes {
            values.push(build(builder, parameters, &values, node)?);
        }
        values.pop().map_or_else(|| builder.constant(Vec3::ZERO), Ok)
    })
}

fn build(builder: &mut Builder, parameters: &[Value], earlier: &[Value], node: Node) -> Result<Value, Error> {
    match node {
        Node::Uv => Ok(parameters[0]),
        Node::Time => Ok(parameters[1]),
        Node::Number(number) => builder.constant(number),
        Node::Color(color) => builder.constant(color),
        Node::Albedo { uv } => builder.call::<texel>(&[parameters[2], parameters[3], earlier[uv]]),
        Node::Checker { uv } => builder.call::<checker>(&[earlier[uv]]),
        Node::Math(operator, left, right) => builder.binary(operator, earlier[left], earlier[right]),
        Node::Sine(angle) => builder.instruction(Primitive::Sin, &[earlier[angle]]),
        Node::Mix { from, to, weight } => {
            builder.instruction(Primitive::Mix, &[from, to, weight].map(|it| earlier[it]))
        }
    }
}
