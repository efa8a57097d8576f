//! Expressions, with only the parentheses that they need.

use super::Printer;
use super::types::ROW_MEMBER;
use crate::graph::{GlslSpelling, Primitive, Scalar, Spelling, spell};
use crate::ir::{ExprId, ExprKind, Operands, Shape, Ty};

/// Precedences that are not in the table of primitives. Higher binds tighter.
pub(super) const ANY: u8 = 0;
const TERNARY: u8 = 1;
const PREFIX: u8 = 14;
const POSTFIX: u8 = 15;

impl Printer<'_> {
    /// Prints an expression in a position that needs at least the precedence `context`.
    #[inline(always)]
    pub(super) fn expr(&mut self, id: ExprId, context: u8) {
        match self.module[id].kind {
            ExprKind::Variable(variable) => self.push_variable(variable),
            ExprKind::Literal(bits) => self.literal(self.module[id].ty.scalar(), bits),
            _ => self.operation(id, context),
        }
    }

    /// Only jumps, so that each of the commonest expressions costs one stack frame.
    #[inline(never)]
    fn operation(&mut self, id: ExprId, context: u8) {
        let expr = &self.module[id];
        match &expr.kind {
            ExprKind::Primitive(op, operands) => match &op.info().glsl {
                GlslSpelling::Infix(operator, precedence)
                    if expr.ty.is_scalar() || expr.ty.scalar() != Scalar::Bool =>
                {
                    self.infix(operands, operator, *precedence, context)
                }
                _ => self.primitive(*op, operands, expr.ty, context),
            },
            ExprKind::Member(base, index) => self.member(*base, *index),
            ExprKind::Swizzle(base, lanes) => self.swizzle(*base, *lanes, expr.ty),
            _ => self.other_operation(id),
        }
    }

    #[inline(never)]
    fn member(&mut self, base: ExprId, index: u32) {
        self.expr(base, POSTFIX);
        self.push(".");
        let (_, members) = self.as_struct(self.module[base].ty).expect("a record with data is a struct");
        self.names.print(&self.members[members + index as usize], &mut self.out);
    }

    #[inline(never)]
    fn swizzle(&mut self, base: ExprId, lanes: [u8; 4], ty: Ty) {
        self.expr(base, POSTFIX);
        // `w` comes before `x` in the alphabet, so each lane is first turned one place on.
        let letters = ((u32::from_le_bytes(lanes) + 0x0101_0101) & 0x0303_0303) + u32::from_le_bytes(*b"wwww");
        self.out.push_first(&(u64::from(letters) << 8 | u64::from(b'.')).to_le_bytes(), 1 + ty.lanes() as usize);
    }

    #[inline(never)]
    fn other_operation(&mut self, id: ExprId) {
        let (module, expr) = (self.module, &self.module[id]);
        match &expr.kind {
            ExprKind::Zero => self.zero(expr.ty),
            ExprKind::Construct(parts) => {
                let close = self.open_constructor(expr.ty);
                self.arguments(module.list(*parts));
                self.close(close);
            }
            ExprKind::Index(base, index) => self.index(*base, *index),
            ExprKind::Operation(operation, operands) => self.gpu_operation(*operation, *operands, expr.ty),
            ExprKind::Call(function, args) => {
                self.push_name(self.functions[function.0 as usize]);
                self.push("(");
                self.arguments(module.list(*args));
                self.push(")");
            }
            _ => unreachable!("the callers have dealt with these"),
        }
    }

    #[inline(always)]
    pub(super) fn arguments(&mut self, args: &[ExprId]) {
        for (index, &arg) in args.iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            self.expr(arg, ANY);
        }
    }

    #[inline]
    fn close(&mut self, parentheses: usize) {
        (0..parentheses).for_each(|_| self.out.push_byte(b')'));
    }

    #[inline(always)]
    pub(super) fn call(&mut self, name: &str, args: &[ExprId]) {
        self.push(name);
        self.push("(");
        self.arguments(args);
        self.push(")");
    }

    #[inline(never)]
    fn zero(&mut self, ty: Ty) {
        if ty.is_scalar() {
            return self.literal(ty.scalar(), 0);
        }
        let (close, types) = (self.open_constructor(ty), &self.module.types);
        let (element, len) = match types.shape(ty) {
            Shape::Array(element, len) => (element, len),
            _ => (ty.lane(), u32::from(ty.is_numeric())),
        };
        for (index, part) in (0..len).map(|_| element).chain(types.data_members(ty).map(|member| member.ty)).enumerate()
        {
            self.push(if index > 0 { ", " } else { "" });
            self.zero(part);
        }
        self.close(close);
    }

    fn index(&mut self, base: ExprId, index: ExprId) {
        self.expr(base, POSTFIX);
        if self.as_struct(self.module[base].ty).is_some() {
            self.push(".");
            self.push(ROW_MEMBER);
        }
        self.push("[");
        match self.module[index].kind {
            ExprKind::Literal(position) if position <= i32::MAX as u32 => self.decimal(position),
            _ => self.expr(index, ANY),
        }
        self.push("]");
    }

    #[inline(always)]
    fn grouped(&mut self, precedence: u8, context: u8, inner: impl FnOnce(&mut Self)) {
        if precedence < context {
            self.push("(");
        }
        inner(self);
        if precedence < context {
            self.push(")");
        }
    }

    #[inline(never)]
    fn infix(&mut self, operands: &Operands, operator: &Spelling, precedence: u8, context: u8) {
        let ([left, right], parentheses) = ([operands[0], operands[1]], usize::from(precedence < context));
        self.out.push_first(b"(", parentheses);
        self.expr(left, precedence);
        self.out.push_spelling(operator);
        self.expr(right, precedence + 1);
        self.out.push_first(b")", parentheses);
    }

    fn prefix(&mut self, operator: u8, operand: ExprId, context: u8) {
        self.grouped(PREFIX, context, |printer| {
            printer.out.push_byte(operator);
            // Two minus signs in a row would be `--`.
            printer.expr(operand, POSTFIX);
        });
    }

    #[inline(never)]
    fn primitive(&mut self, op: Primitive, operands: &Operands, ty: Ty, context: u8) {
        let first = &self.module[operands[0]];
        match (&op.info().glsl, op, &first.kind) {
            // GLSL's `==` on vectors is Rust's.
            (_, Primitive::All, ExprKind::Primitive(Primitive::Eq, pair)) => {
                self.infix(pair, &const { spell(" == ") }, 8, context)
            }
            (_, Primitive::Any, ExprKind::Primitive(Primitive::Ne, pair)) => {
                self.infix(pair, &const { spell(" != ") }, 8, context)
            }
            (GlslSpelling::Infix(operator, _), ..) => self.on_masks(operands, operator, ty),
            (GlslSpelling::Compare(operator, precedence, _), ..) if ty.is_scalar() => {
                self.infix(operands, operator, *precedence, context)
            }
            (GlslSpelling::Call(name) | GlslSpelling::Compare(_, _, name), ..) => {
                self.note_call(op, ty);
                self.out.push_spelling(name);
                self.call("", operands);
            }
            (GlslSpelling::Prefix(operator), ..) => self.prefix(operator.padded[0], operands[0], context),
            // NVIDIA's compiler turns `!(a < b)` into `a >= b`, which differs for NaN.
            (_, Primitive::Not, ExprKind::Primitive(_, pair))
                if ty == Ty::BOOL && pair.len() == 2 && self.module[pair[0]].ty == Ty::F32 =>
            {
                self.grouped(8, context, |printer| {
                    printer.expr(operands[0], PREFIX);
                    printer.push(" == false");
                });
            }
            (_, Primitive::Not, _) if ty == Ty::BOOL => self.prefix(b'!', operands[0], context),
            (_, Primitive::Not, _) if ty.is_integer() => self.prefix(b'~', operands[0], context),
            (_, Primitive::Not, _) => self.call("not", operands),
            (_, Primitive::Choose, _) => self.grouped(TERNARY, context, |printer| {
                printer.expr(operands[0], TERNARY + 1);
                printer.push(" ? ");
                printer.expr(operands[1], TERNARY + 1);
                printer.push(" : ");
                printer.expr(operands[2], TERNARY);
            }),
            (_, Primitive::Bitcast, _) => match (first.ty.scalar(), ty.scalar()) {
                (Scalar::I32, _) => self.call("intBitsToFloat", operands),
                (Scalar::U32, _) => self.call("uintBitsToFloat", operands),
                (_, Scalar::I32) => self.call("floatBitsToInt", operands),
                _ => self.call("floatBitsToUint", operands),
            },
            (_, Primitive::ArrayLength, _) => {
                self.push("uint(");
                self.expr(operands[0], POSTFIX);
                self.push(".length())");
            }
            _ if ty.is_integer() && first.ty.is_integer() && !first.facts.is_natural() && self.may_confuse_signs() => {
                self.grouped(PREFIX, context, |printer| {
                    printer.push("~");
                    printer.ty(ty);
                    printer.push("(");
                    printer.prefix(b'~', operands[0], ANY);
                    printer.push(")");
                });
            }
            _ => self.converted(ty, operands[0]),
        }
    }

    /// NVIDIA's OpenGL compiler takes `float(u)` and `float(int(u))` for the same conversion, also for two
    /// lanes of one vector. Inverting the bits before and after the change of sign keeps them apart.
    fn may_confuse_signs(&self) -> bool {
        self.usage.large_to_float == [true; 2] && !self.is_vulkan()
    }

    fn converted(&mut self, ty: Ty, value: ExprId) {
        self.ty(ty);
        self.call("", &[value]);
    }

    /// GLSL has `&` and `|` for integer vectors only.
    #[inline(never)]
    fn on_masks(&mut self, operands: &[ExprId], operator: &Spelling, ty: Ty) {
        self.ty(ty);
        self.push("(");
        self.converted(ty.with_scalar(Scalar::U32), operands[0]);
        self.out.push_spelling(operator);
        self.converted(ty.with_scalar(Scalar::U32), operands[1]);
        self.push(")");
    }
}
