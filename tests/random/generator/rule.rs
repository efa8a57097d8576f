//! Rules: pieces of source with typed gaps. The library's come from a table, and each generated item adds its own.
//!
//! In a rule's text, `$` starts a gap: an optional [`Gap`] sign, then a type. `$N` and `$M` give a length.
//!
//! | Type | Means |
//! |---|---|
//! | `b` `i` `u` `z` `f` `t` | `bool`, `i32`, `u32`, `usize`, `f32`, the trace |
//! | `<T` `2T` `3T` `4T` `m` | A vector of length `N` or of that length; a matrix of side `N` |
//! | `#T` `?T` `(TU)` `{TU>R}` | An array of length `M`, an `Option`, a tuple, an `FnMut` |
//! | `&T` `*T` `[T` `]T` | `&T`, `&mut T`, a slice, a slice that is not empty |
//! | `^T` `~T` `%T` | An iterator of each [`Power`]. In a gap, `~` has the power that the result needs |
//! | A capital | Any type of a [class](Bindings::admits). The same letter is the same type |

use std::str::Chars;

use super::Generator;
use super::types::{Access, Fill, Power, Ty};

/// How many loops may be inside one another, counting those in callees.
pub const MAX_LOOPS: usize = 3;

#[derive(Clone)]
pub struct Rule {
    pub weight: usize,
    pub result: Ty,
    pub pieces: Vec<Piece>,
    /// How deeply the loops that it runs are nested.
    pub loops: usize,
    /// The fuel that it takes, besides its gaps'.
    pub cost: usize,
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Gap(Gap, Ty),
    Length(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Value,
    /// `'`: a value whose type Rust knows already, so that a literal needs no suffix.
    Known,
    /// `=`: a value that has no side effects.
    Pure,
    /// `.`: a place or temporary that is borrowed.
    Receiver,
    /// `!`: a place that is borrowed mutably.
    Mutable,
    /// `+`: the same in two phases: the later gaps, all data, may still read it.
    Reserved,
    /// `:`: the type's name.
    Name,
}

impl Rule {
    pub fn parse(weight: usize, result: &str, text: &str) -> Self {
        let mut parts = text.split('$');
        let mut pieces = vec![Piece::Text(parts.next().unwrap_or_default().to_owned())];
        for part in parts {
            let signs = [
                ('\'', Gap::Known),
                ('=', Gap::Pure),
                ('.', Gap::Receiver),
                ('!', Gap::Mutable),
                ('+', Gap::Reserved),
                (':', Gap::Name),
            ];
            let signed = signs.into_iter().find_map(|(sign, gap)| Some((gap, part.strip_prefix(sign)?)));
            let (gap, code) = signed.unwrap_or((Gap::Value, part));
            let mut code = code.chars();
            pieces.push(match parse_type(&mut code) {
                Ty::Hole(letter @ ('N' | 'M')) => Piece::Length(usize::from(letter == 'M')),
                Ty::Iter(Power::Resumable, item) => Piece::Gap(gap, Ty::Iter(Power::Inherited, item)),
                ty => Piece::Gap(gap, ty),
            });
            pieces.push(Piece::Text(code.as_str().to_owned()));
        }
        let result = parse_type(&mut result.chars());
        let iterates = pieces.iter().any(|piece| matches!(piece, Piece::Gap(_, Ty::Iter(..))));
        let loops = usize::from(iterates && !matches!(result, Ty::Iter(..)));
        Self { weight, result, pieces, loops, cost: 1 + 2 * loops }
    }

    /// Puts `argument` in the place of the type parameter.
    pub fn instantiate(&self, argument: &Ty) -> Self {
        self.map(&|ty| ty.instantiate(argument))
    }

    /// Fixes what some letters stand for.
    pub fn with(&self, letters: &[(char, &Ty)]) -> Self {
        self.map(&|ty| {
            ty.replace(&|part| letters.iter().find(|(letter, _)| *part == Ty::Hole(*letter)).map(|&(_, ty)| ty.clone()))
        })
    }

    fn map(&self, change: &dyn Fn(&Ty) -> Ty) -> Self {
        let pieces = self.pieces.iter().map(|piece| match piece {
            Piece::Gap(gap, ty) => Piece::Gap(*gap, change(ty)),
            _ => piece.clone(),
        });
        Self { result: change(&self.result), pieces: pieces.collect(), ..*self }
    }
}

fn parse_type(code: &mut Chars) -> Ty {
    let letter = code.next().expect("a type follows");
    let mut until = |end| {
        let parts = std::iter::from_fn(|| (!code.as_str().starts_with(end)).then(|| parse_type(code))).collect();
        code.next();
        parts
    };
    match letter {
        'b' => Ty::Bool,
        'i' => Ty::I32,
        'u' => Ty::U32,
        'z' => Ty::Usize,
        'f' => Ty::F32,
        't' => Ty::Trace,
        'm' => Ty::Matrix(0),
        '(' => Ty::Tuple(until(')')),
        '{' => {
            let (parameters, mut result): (_, Vec<_>) = (until('>'), until('}'));
            Ty::Closure(Access::Write, parameters, result.remove(0).into())
        }
        '<' | '2'..='4' => Ty::Vector(parse_type(code).into(), letter.to_digit(10).unwrap_or(0) as usize),
        '#' => Ty::Array(parse_type(code).into(), 0),
        '?' => Ty::Option(parse_type(code).into()),
        '&' => parse_type(code).reference(Access::Read),
        '*' => parse_type(code).reference(Access::Write),
        '[' => Ty::Slice(Fill::MaybeEmpty, parse_type(code).into()),
        ']' => Ty::Slice(Fill::NotEmpty, parse_type(code).into()),
        '^' => Ty::Iter(Power::Reversible, parse_type(code).into()),
        '~' => Ty::Iter(Power::Resumable, parse_type(code).into()),
        '%' => Ty::Iter(Power::Once, parse_type(code).into()),
        _ => Ty::Hole(letter),
    }
}

/// What the letters of one use of a rule stand for.
#[derive(Clone, Default)]
pub struct Bindings {
    types: Vec<(char, Ty)>,
    /// `N` and `M`, or 0.
    lengths: [usize; 2],
    /// What the wanted iterator must be able to do.
    power: Option<Power>,
}

impl Bindings {
    fn admits(letter: char, ty: &Ty) -> bool {
        match letter {
            'A' | 'B' => ty.is_data(),
            'D' => ty.has_default(),
            'E' => ty.is_equatable(),
            'O' => ty.is_ordered(),
            'I' | 'J' => ty.is_integer(),
            'S' => ty.is_number(),
            'C' => ty.is_copy() && *ty != Ty::Input,
            // An iterator's item, which may hold references.
            'X' | 'Y' => !matches!(ty, Ty::Input | Ty::Trace | Ty::Slice(..) | Ty::Iter(..) | Ty::Closure(..)),
            _ => unreachable!("`{letter}` names no class"),
        }
    }

    fn get(&self, letter: char) -> Option<&Ty> {
        self.types.iter().find(|(bound, _)| *bound == letter).map(|(_, ty)| ty)
    }

    /// Whether what a rule calls `pattern` can serve as `ty`.
    pub fn unify(&mut self, pattern: &Ty, ty: &Ty) -> bool {
        let mut same_length = |which: usize, own: usize, other: usize| {
            if own == 0 && self.lengths[which] == 0 {
                self.lengths[which] = other;
            }
            other == if own == 0 { self.lengths[which] } else { own }
        };
        let is_alike = match (pattern, ty) {
            (&Ty::Hole(letter), _) => {
                if self.get(letter).is_none() && Self::admits(letter, ty) {
                    self.types.push((letter, ty.clone()));
                }
                return self.get(letter) == Some(ty);
            }
            (Ty::Vector(_, own), Ty::Vector(_, other)) | (Ty::Matrix(own), Ty::Matrix(other)) => {
                same_length(0, *own, *other)
            }
            (Ty::Array(_, own), Ty::Array(_, other)) => same_length(1, *own, *other),
            (Ty::Tuple(own), Ty::Tuple(other)) => own.len() == other.len(),
            (Ty::Option(_), Ty::Option(_)) => true,
            (Ty::Ref(own, _), Ty::Ref(other, _)) => own == other,
            (Ty::Slice(own, _), Ty::Slice(other, _)) => own == other || *own == Fill::NotEmpty,
            (Ty::Iter(own, _), Ty::Iter(wanted, _)) => {
                self.power = Some(*wanted);
                own <= wanted
            }
            _ => return pattern == ty,
        };
        is_alike && pattern.parts().into_iter().zip(ty.parts()).all(|(pattern, ty)| self.unify(pattern, ty))
    }
}

impl Generator {
    /// An expression of `ty` from one of the rules that give one.
    pub fn by_rule(&mut self, ty: &Ty) -> Option<String> {
        let fitting = self.rules.iter().filter(|rule| self.loops + rule.loops <= MAX_LOOPS).filter_map(|rule| {
            let mut bindings = Bindings::default();
            bindings.unify(&rule.result, ty).then_some((rule.weight, (rule, bindings)))
        });
        let (rule, bindings) = self.dice.weighted(fitting)?;
        self.apply(&rule.clone(), bindings)
    }

    /// Fills a rule's gaps in order. It fails if one needs a place that is not to be had.
    pub fn apply(&mut self, rule: &Rule, mut bindings: Bindings) -> Option<String> {
        let (loans, fuel) = (self.scope.loans.len(), self.fuel);
        self.fuel = fuel.saturating_sub(rule.cost);
        let text = self.in_loops(rule.loops, |this| {
            rule.pieces.iter().map(|piece| this.fill(piece, &mut bindings)).collect::<Option<String>>()
        });
        if text.is_none() {
            self.scope.loans.truncate(loans);
            self.fuel = fuel;
        }
        text
    }

    fn fill(&mut self, piece: &Piece, bindings: &mut Bindings) -> Option<String> {
        let (gap, pattern) = match piece {
            Piece::Text(text) => return Some(text.clone()),
            Piece::Length(which) => return Some(self.length(*which, bindings).to_string()),
            Piece::Gap(gap, pattern) => (*gap, pattern),
        };
        if let Gap::Mutable | Gap::Reserved = gap {
            let is_able =
                |ty: &Ty| !matches!((pattern, ty), (Ty::Iter(Power::Reversible, _), Ty::Iter(Power::Resumable, _)));
            let place = self
                .find_place(Access::Write, |place| is_able(&place.ty) && bindings.clone().unify(pattern, &place.ty))?;
            // An iterator in a variable says nothing of what the rule's result must be able to do.
            let power = bindings.power;
            bindings.unify(pattern, &place.ty);
            bindings.power = power;
            let text = self.spell_place(&place, Access::Write);
            let is_reserved = gap == Gap::Reserved && !place.is_overloaded();
            self.scope.lend(place.root, if is_reserved { Access::Read } else { Access::Write });
            return Some(text);
        }
        let ty = self.complete(pattern, bindings);
        match gap {
            Gap::Name => Some(ty.to_string()),
            Gap::Known => Some(self.known(&ty)),
            Gap::Pure => self.purely(|this| this.expr(&ty)),
            Gap::Receiver => Some(match self.find_place(Access::Read, |place| place.ty == ty) {
                Some(place) if self.dice.percent(70) => self.lend_place(&place, Access::Read),
                _ => self.temporary(&ty),
            }),
            _ => self.expr(&ty),
        }
    }

    fn length(&mut self, which: usize, bindings: &mut Bindings) -> usize {
        if bindings.lengths[which] == 0 {
            bindings.lengths[which] = self.dice.between(2, 4 - which);
        }
        bindings.lengths[which]
    }

    /// Chooses what the letters of `pattern` stand for, where that is still open.
    pub fn complete(&mut self, pattern: &Ty, bindings: &mut Bindings) -> Ty {
        let is_open = |ty: &Ty| matches!(ty, Ty::Hole(letter) if bindings.get(*letter).is_none());
        // The types of the variables at hand make for fewer literals, and for places to borrow.
        if pattern.has(&is_open) && !matches!(pattern, Ty::Hole(_) | Ty::Iter(..)) && self.dice.percent(85) {
            let whole = if let Ty::Slice(_, element) = pattern { &Ty::Array(element.clone(), 0) } else { pattern };
            if let Some(place) = self.find_place(Access::Read, |place| bindings.clone().unify(whole, &place.ty)) {
                bindings.unify(whole, &place.ty);
            }
        }
        match pattern.map(&mut |part| self.complete(part, bindings)) {
            Ty::Hole(letter) => loop {
                if let Some(ty) = bindings.get(letter) {
                    break ty.clone();
                }
                let ty = if let 'X' | 'Y' = letter { self.item_type() } else { self.data_type() };
                bindings.unify(pattern, &ty);
            },
            Ty::Vector(lane, 0) => Ty::Vector(lane, self.length(0, bindings)),
            Ty::Matrix(0) => Ty::Matrix(self.length(0, bindings)),
            Ty::Array(element, 0) => Ty::Array(element, self.length(1, bindings)),
            Ty::Iter(Power::Inherited, item) => Ty::Iter(bindings.power.unwrap_or(Power::Once), item),
            ty => ty,
        }
    }

    /// A type of the form that `code` gives, in the notation of rules.
    pub fn type_like(&mut self, code: &str) -> Ty {
        self.complete(&parse_type(&mut code.chars()), &mut Bindings::default())
    }
}
