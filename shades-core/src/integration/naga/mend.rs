//! What no SPIR-V makes naga's reader give.

use naga::{Arena, AtomicFunction, BinaryOperator, Block, Expression, Function, Handle, ImageQuery, LocalVariable};
use naga::{GlobalVariable, Module, Span, Statement, SwizzleComponent, Type, TypeInner, UniqueArena};

pub(super) fn mend(module: &mut Module) {
    if module.entry_points[0].stage == naga::ShaderStage::Compute {
        pass_built_ins(module);
    }
    let has_stand_ins = module.global_variables.iter().any(|(_, global)| is_stand_in(global));
    let Module { functions, global_variables, types, .. } = module;
    for (_, Function { expressions, local_variables, body, .. }) in functions.iter_mut() {
        if has_stand_ins {
            load_from_elements(expressions, global_variables);
        }
        for handle in Vec::from_iter(expressions.iter().map(|(handle, _)| handle)) {
            expressions[handle] = match expressions[handle] {
                // The SPIR-V has asked for the samples in their place.
                Expression::ImageQuery { image, query: ImageQuery::NumSamples }
                    if has_layers(image, expressions, global_variables, types) =>
                {
                    Expression::ImageQuery { image, query: ImageQuery::NumLayers }
                }
                // The reader takes the four depths of a gather to be one.
                Expression::Splat { size, value }
                    if matches!(expressions[value], Expression::ImageSample { gather: Some(_), .. }) =>
                {
                    Expression::Swizzle { size, vector: value, pattern: SwizzleComponent::XYZW }
                }
                _ => continue,
            };
        }
        Exchanges { expressions, local_variables, types }.strengthen(body);
    }
    if has_stand_ins {
        naga::compact::compact(module, naga::compact::KeepUnused::No);
    }
}

/// Whether it is a texture that the SPIR-V loads from in the place of an array's element.
fn is_stand_in(global: &GlobalVariable) -> bool {
    global.space == naga::AddressSpace::Handle && global.binding.is_none()
}

/// The SPIR-V has asked for the levels of the element just before.
fn load_from_elements(expressions: &mut Arena<Expression>, globals: &Arena<GlobalVariable>) {
    let stand_ins = expressions
        .iter()
        .filter(|(_, it)| matches!(it, &&Expression::GlobalVariable(own) if is_stand_in(&globals[own])));
    let (stand_ins, mut queried) = (Vec::from_iter(stand_ins.map(|(handle, _)| handle)), None);
    for (_, expression) in expressions.iter_mut() {
        match expression {
            Expression::ImageQuery { image, query: ImageQuery::NumLevels } => queried = Some(*image),
            Expression::ImageLoad { image, .. } if stand_ins.contains(image) => *image = queried.unwrap_or(*image),
            _ => {}
        }
    }
}

/// The reader hands a stage its inputs in global variables. A browser takes those to differ between invocations, and
/// so would refuse a barrier after a test of `workgroup_id`. Arguments keep what it knows.
fn pass_built_ins(module: &mut Module) {
    let Function { arguments: inputs, expressions: outer, body, .. } = &mut module.entry_points[0].function;
    let stored = |statement: &Statement| match *statement {
        Statement::Store { pointer, value } => Some((outer[pointer].clone(), value)),
        _ => None,
    };
    let stores: Vec<_> = body.iter().filter_map(stored).collect();
    let Some(Statement::Call { function, arguments, .. }) = body.last_mut() else { return };
    let main = &mut module.functions[*function];
    for ((variable, value), input) in stores.into_iter().zip(inputs) {
        let Some(pointer) = main.expressions.fetch_if(|it| *it == variable) else { continue };
        main.expressions[pointer] = Expression::FunctionArgument(arguments.len() as u32);
        main.arguments.push(naga::FunctionArgument { binding: None, ..input.clone() });
        arguments.push(value);
        // A conversion to its own type stands for the load, since an argument cannot be emitted.
        for (_, load) in main.expressions.iter_mut().filter(|(_, it)| **it == Expression::Load { pointer }) {
            *load = Expression::As { expr: pointer, target: naga::Scalar::U32 };
        }
    }
}

fn has_layers(
    image: Handle<Expression>,
    expressions: &Arena<Expression>,
    globals: &Arena<GlobalVariable>,
    types: &UniqueArena<Type>,
) -> bool {
    let ty = match expressions[image] {
        Expression::Access { base, .. } => return has_layers(base, expressions, globals, types),
        Expression::GlobalVariable(global) => &types[globals[global].ty].inner,
        _ => return false,
    };
    let ty = if let TypeInner::BindingArray { base, .. } = *ty { &types[base].inner } else { ty };
    matches!(ty, TypeInner::Image { arrayed: true, .. })
}

/// In WGSL and Metal a compare-exchange may fail although the values are equal, and the shader would take that for success.
struct Exchanges<'a> {
    expressions: &'a mut Arena<Expression>,
    local_variables: &'a mut Arena<LocalVariable>,
    types: &'a UniqueArena<Type>,
}

impl Exchanges<'_> {
    fn strengthen(&mut self, block: &mut Block) {
        for statement in block.iter_mut() {
            match statement {
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => {
                    [first, second].into_iter().for_each(|inner| self.strengthen(inner));
                }
                Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| self.strengthen(&mut case.body)),
                &mut Statement::Atomic {
                    pointer,
                    fun: fun @ AtomicFunction::Exchange { compare: Some(expected) },
                    value,
                    result: Some(result),
                } => {
                    *statement = self.repeated(result, expected, |result| Statement::Atomic {
                        pointer,
                        fun,
                        value,
                        result: Some(result),
                    });
                }
                _ => {}
            }
        }
    }

    /// A loop that tries until the exchange succeeds or finds another value. `result` becomes a variable that keeps the last outcome.
    fn repeated(
        &mut self,
        result: Handle<Expression>,
        expected: Handle<Expression>,
        exchange: impl FnOnce(Handle<Expression>) -> Statement,
    ) -> Statement {
        let Expression::AtomicResult { ty, .. } = self.expressions[result] else {
            unreachable!("the reader has made it")
        };
        let TypeInner::Struct { members, .. } = &self.types[ty].inner else {
            unreachable!("it has a value and a flag")
        };
        let kept =
            self.local_variables.append(LocalVariable { name: None, ty: members[0].ty, init: None }, Span::UNDEFINED);
        let attempt = core::mem::replace(&mut self.expressions[result], Expression::LocalVariable(kept));
        // The reader takes the value out of the result in the very next expression.
        let (found, _) = self.expressions.iter().nth(result.index() + 1).expect("the value is read");
        self.expressions[found] = Expression::Load { pointer: result };

        let mut add = |expression| self.expressions.append(expression, Span::UNDEFINED);
        let attempt = add(attempt);
        let [old, has_exchanged] = [0, 1].map(|index| add(Expression::AccessIndex { base: attempt, index }));
        let differs = add(Expression::Binary { op: BinaryOperator::NotEqual, left: old, right: expected });
        let is_done = add(Expression::Binary { op: BinaryOperator::LogicalOr, left: has_exchanged, right: differs });
        let body = vec![
            exchange(attempt),
            Statement::Emit(naga::Range::new_from_bounds(old, is_done)),
            Statement::Store { pointer: result, value: old },
            Statement::If { condition: is_done, accept: Block::from_vec(vec![Statement::Break]), reject: Block::new() },
        ];
        Statement::Loop { body: Block::from_vec(body), continuing: Block::new(), break_if: None }
    }
}
