//! A SPIR-V module as lists of instructions, which are easy to change.

use crate::hash::Map;
use spirv::{Decoration, Op, StorageClass};

pub(super) type Id = u32;

/// From this version on, an entry point lists every global variable that it uses.
const LISTS_ALL_GLOBALS: u32 = 0x1_04_00;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instruction {
    pub op: Op,
    /// All words but the first. The type and then the result lead, where it has them.
    pub operands: Vec<u32>,
}

impl Instruction {
    pub fn new(op: Op, operands: &[u32]) -> Self {
        Self { op, operands: operands.to_vec() }
    }

    /// Where a type, constant or global variable has its own id.
    fn result_position(&self) -> usize {
        usize::from(!(Op::TypeVoid as u32..=Op::TypeFunction as u32).contains(&(self.op as u32)))
    }

    /// The id of a type, constant or global variable.
    pub fn declared(&self) -> Id {
        self.operands[self.result_position()]
    }

    /// Whether it gives an id a name or a decoration.
    pub fn annotates(&self, id: Id) -> bool {
        matches!(self.op, Op::Name | Op::Decorate) && self.operands[0] == id
    }
}

#[derive(Default)]
pub(super) struct Code {
    header: [u32; 5],
    /// From the capabilities to the decorations.
    pub preamble: Vec<Instruction>,
    /// Types, constants and variables.
    pub globals: Vec<Instruction>,
    pub functions: Vec<Instruction>,
    definitions: Map<Id, Instruction>,
    /// Types and constants, by their instructions without the result.
    interned: Map<Instruction, Id>,
}

impl Code {
    pub fn parse(words: &[u32]) -> Self {
        let (&(mut header), mut rest) = words.split_first_chunk().expect("a module has a header");
        header[2] = crate::spirv::FOR_NAGA;
        let (mut code, mut others) = (Self { header, ..Self::default() }, Vec::new());
        while let [first, ..] = *rest {
            let (own, after) = rest.split_at((first >> 16) as usize);
            let instruction = Instruction::new(Op::from_u32(first & 0xffff).expect("shades wrote it"), &own[1..]);
            rest = after;
            match instruction.op {
                // naga keeps no lines or sources, and refuses some of them.
                Op::Line | Op::NoLine | Op::Source | Op::SourceContinued | Op::String => {}
                op if op == Op::Function || !code.functions.is_empty() => code.functions.push(instruction),
                // These go first, so that any later declaration can be made to use them.
                Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector | Op::TypeMatrix => {
                    code.interned
                        .insert(Instruction::new(instruction.op, &instruction.operands[1..]), instruction.declared());
                    code.declare(instruction);
                }
                op if (Op::TypeVoid as u32..=Op::Variable as u32).contains(&(op as u32)) => others.push(instruction),
                _ => code.preamble.push(instruction),
            }
        }
        others.into_iter().for_each(|instruction| code.declare(instruction));
        code
    }

    pub fn words(&self) -> Vec<u32> {
        let mut words = self.header.to_vec();
        for Instruction { op, operands } in self.preamble.iter().chain(&self.globals).chain(&self.functions) {
            words.push((operands.len() as u32 + 1) << 16 | *op as u32);
            words.extend(operands);
        }
        words
    }

    pub fn new_id(&mut self) -> Id {
        self.header[3] += 1;
        self.header[3] - 1
    }

    /// Adds a type, constant or variable, or a new definition of one.
    pub fn declare(&mut self, instruction: Instruction) {
        self.definitions.insert(instruction.declared(), instruction.clone());
        self.globals.push(instruction);
    }

    /// Removes the types, constants and variables that `is_gone` picks, with their names and decorations.
    pub fn remove(&mut self, is_gone: impl Fn(Id) -> bool) {
        self.globals.retain(|global| !is_gone(global.declared()));
        self.preamble.retain(|it| !(matches!(it.op, Op::Name | Op::Decorate) && is_gone(it.operands[0])));
        let entry_point = self.entry_point();
        let listed = entry_point.split_off(4);
        entry_point.extend(listed.into_iter().filter(|&id| !is_gone(id)));
    }

    /// The model, the function, two words for `main`, and the interface.
    pub fn entry_point(&mut self) -> &mut Vec<u32> {
        &mut self.preamble.iter_mut().find(|it| it.op == Op::EntryPoint).expect("a stage has an entry point").operands
    }

    /// The instruction of a type, constant or global variable.
    pub fn definition(&self, id: Id) -> Option<&Instruction> {
        self.definitions.get(&id)
    }

    /// The type of a global variable's value.
    pub fn pointee(&self, variable: Id) -> Id {
        self[self[variable].operands[0]].operands[2]
    }

    /// The value of a scalar constant.
    pub fn bits(&self, constant: Id) -> u32 {
        self[constant].operands.get(2).copied().unwrap_or(0)
    }

    /// The lanes of a vector or the columns of a matrix, or 1.
    pub fn lanes(&self, ty: Id) -> u32 {
        if matches!(self[ty].op, Op::TypeVector | Op::TypeMatrix) { self[ty].operands[2] } else { 1 }
    }

    /// `operands` lack the result.
    pub fn intern(&mut self, op: Op, operands: &[u32]) -> Id {
        let mut instruction = Instruction::new(op, operands);
        if let Some(&id) = self.interned.get(&instruction) {
            return id;
        }
        let id = self.new_id();
        self.interned.insert(instruction.clone(), id);
        instruction.operands.insert(instruction.result_position(), id);
        self.declare(instruction);
        id
    }

    /// The vector of these lanes, or for 1 the scalar.
    pub fn vector(&mut self, scalar: Id, lanes: u32) -> Id {
        if lanes == 1 { scalar } else { self.intern(Op::TypeVector, &[scalar, lanes]) }
    }

    pub fn unsigned(&mut self, lanes: u32) -> Id {
        let scalar = self.intern(Op::TypeInt, &[32, 0]);
        self.vector(scalar, lanes)
    }

    /// An unsigned constant with `bits` in each lane.
    pub fn splat(&mut self, bits: u32, lanes: u32) -> Id {
        let (scalar, ty) = (self.unsigned(1), self.unsigned(lanes));
        let lane = self.intern(Op::Constant, &[scalar, bits]);
        if lanes == 1 {
            lane
        } else {
            self.intern(Op::ConstantComposite, &[ty, lane, lane, lane, lane][..=lanes as usize])
        }
    }

    pub fn variable(&mut self, class: StorageClass, pointee: Id) -> Id {
        let (ty, id) = (self.intern(Op::TypePointer, &[class as u32, pointee]), self.new_id());
        self.declare(Instruction::new(Op::Variable, &[ty, id, class as u32]));
        if self.header[1] >= LISTS_ALL_GLOBALS {
            self.entry_point().push(id);
        }
        id
    }

    /// Each id that has this decoration, with its first operand or else 0.
    pub fn decorated(&self, decoration: Decoration) -> Vec<(Id, u32)> {
        let own = self.preamble.iter().filter(|it| it.op == Op::Decorate && it.operands[1] == decoration as u32);
        own.map(|it| (it.operands[0], it.operands.get(2).copied().unwrap_or(0))).collect()
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.preamble.push(Instruction::new(Op::Decorate, &[&[id, decoration as u32], operands].concat()));
    }

    /// Hands over each instruction of the functions in turn, for `rewrite` to emit what stands for it.
    pub fn rewrite(&mut self, mut rewrite: impl FnMut(&mut Self, Instruction)) {
        core::mem::take(&mut self.functions).into_iter().for_each(|instruction| rewrite(self, instruction));
    }

    pub fn emit(&mut self, op: Op, operands: &[u32]) {
        self.functions.push(Instruction::new(op, operands));
    }

    pub fn compute(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.new_id();
        self.emit(op, &[&[ty, id], operands].concat());
        id
    }

    /// Makes the latest instruction give `result`, in place of the one that it stands for.
    pub fn finish_as(&mut self, result: Id) {
        self.functions.last_mut().expect("something has been computed").operands[1] = result;
    }
}

impl core::ops::Index<Id> for Code {
    type Output = Instruction;

    fn index(&self, id: Id) -> &Instruction {
        &self.definitions[&id]
    }
}
