//! Chooses types, and declares structs, enums and constants.

use std::rc::Rc;

use super::rule::Rule;
use super::types::{Access, Declaration, Ty, Variant, list};
use super::{Generator, library, names};

/// The most scalars in one of a program's types.
const MAX_SIZE: usize = 12;

impl Generator {
    /// Mostly one of the program's few types, so that values meet others of their type.
    pub fn data_type(&mut self) -> Ty {
        let scalars = [(7, Ty::U32), (5, Ty::I32), (2, Ty::F32), (2, Ty::Bool), (1, Ty::Usize)];
        let own = self.palette.iter().map(|ty| (if let Ty::Param(_) = ty { 14 } else { 4 }, ty.clone()));
        self.dice.weighted(scalars.into_iter().chain(own)).expect("there are scalars")
    }

    /// What an iterator gives.
    pub fn item_type(&mut self) -> Ty {
        let borrowed = |this: &mut Self, access| this.type_like("[A").parts()[0].clone().reference(access);
        match self.dice.below(20) {
            0..6 => self.type_like("I"),
            6..9 => self.data_type(),
            9..12 => borrowed(self, Access::Read),
            12..15 => borrowed(self, Access::Write),
            15 => {
                let code = self.dice.pick(&["&]A", "*]A"]);
                self.type_like(code)
            }
            16..18 => Ty::Tuple(vec![Ty::Usize, self.item_type()]),
            _ => Ty::Tuple(vec![self.item_type(), self.data_type()]),
        }
    }

    pub fn closure_type(&mut self) -> Ty {
        let parameters = (0..self.dice.below(3)).map(|_| {
            let code = self.dice.pick(&["A", "A", "A", "A", "&A", "*A"]);
            self.type_like(code)
        });
        let parameters = parameters.collect();
        let access = if self.dice.percent(75) { Access::Write } else { Access::Read };
        let result = if access == Access::Write && self.dice.percent(20) { Ty::UNIT } else { self.data_type() };
        Ty::Closure(access, parameters, result.into())
    }

    /// Adds a type to the palette, made of those that are there.
    pub fn invent_type(&mut self) {
        let ty = match self.dice.below(20) {
            0..6 => {
                let length = self.dice.between(1, 4);
                Ty::Array(self.small_type(MAX_SIZE / length).into(), length)
            }
            6..8 => Ty::Tuple((0..self.dice.between(1, 3)).map(|_| self.small_type(4)).collect()),
            8..10 => Ty::Option(self.small_type(6).into()),
            10..13 => Ty::Vector(self.dice.pick(&[Ty::I32, Ty::U32, Ty::F32]).into(), self.dice.between(2, 4)),
            13 if self.dice.percent(50) => Ty::Matrix(self.dice.between(2, 3)),
            13 => self.result_type(),
            14..17 => self.declare_type(false),
            _ => self.declare_type(true),
        };
        if self.dice.percent(12) {
            let (name, value) = (self.item_name(names::CONSTANTS), self.literal(&ty));
            self.add_item(&format!("const {name}: {ty} = {value};"));
            self.rules.push(Rule::parse(40, "A", &name).with(&[('A', &ty)]).into());
        }
        self.palette.push(ty);
    }

    fn small_type(&mut self, most: usize) -> Ty {
        if self.dice.percent(3) {
            return Ty::UNIT;
        }
        let newest = self.palette.last().filter(|ty| ty.size() <= most && self.dice.percent(35)).cloned();
        newest.unwrap_or_else(|| {
            std::iter::repeat_with(|| self.data_type()).find(|ty| ty.size() <= most).expect("it never ends")
        })
    }

    fn variant(&mut self, path: String, count: usize) -> Variant {
        let (is_tuple, mut fields) = (self.dice.percent(45), Vec::<(String, Ty)>::new());
        for index in 0..count {
            let name = if is_tuple {
                index.to_string()
            } else {
                self.value_name(|name| fields.iter().any(|field| field.0 == name)).to_owned()
            };
            fields.push((name, self.small_type(4)));
        }
        Variant { path, fields }
    }

    fn declare_type(&mut self, is_enum: bool) -> Ty {
        let name = self.item_name(names::TYPES);
        let is_plain = is_enum && self.dice.percent(25);
        let mut variants = if is_enum {
            let count = self.dice.between(1, 3) + usize::from(is_plain);
            let variant = |own: &&str| {
                let count = if is_plain { 0 } else { self.dice.below(3) };
                self.variant(format!("::{own}"), count)
            };
            names::VARIANTS[..count].iter().map(variant).collect()
        } else {
            let count = self.dice.between(1, 3);
            vec![self.variant(String::new(), count)]
        };
        let fields: Vec<_> = variants.iter().flat_map(|variant| variant.fields.clone()).collect();
        // A generic type has one instance. Its parameter stands for the type of the first field.
        let argument = fields.first().filter(|_| self.dice.percent(20)).map(|(_, ty)| ty.clone());
        let path = argument.as_ref().map_or(name.clone(), |argument| format!("{name}::<{argument}>"));
        let mut discriminant = -1;
        let bodies = list(variants.iter().map(|variant| {
            let types = variant
                .fields
                .iter()
                .map(|(_, ty)| if Some(ty) == argument.as_ref() { "T".to_owned() } else { ty.to_string() });
            let text = variant.spell(variant.path.trim_start_matches(':'), &types.collect::<Vec<_>>());
            if !is_plain || self.dice.percent(60) {
                discriminant += 1;
                return text;
            }
            discriminant += self.dice.between(2, 9) as i32 - if variant.path == variants[0].path { 7 } else { 0 };
            format!("{text} = {discriminant}")
        }));
        variants.iter_mut().for_each(|variant| variant.path.insert_str(0, &path));

        let mut derives =
            |chance, test: fn(&Ty) -> bool| fields.iter().all(|(_, ty)| test(ty)) && self.dice.percent(chance);
        let is_equatable = derives(50, Ty::is_equatable);
        let (is_ordered, has_default) =
            (is_equatable && derives(50, Ty::is_ordered), !is_enum && derives(25, Ty::has_default));
        let array = fields.iter().find(|(_, ty)| !is_enum && matches!(ty, Ty::Array(..))).cloned();
        let indexed = array.as_ref().map(|(_, ty)| ty.parts()[0].clone());
        let pointee = fields.last().filter(|_| !is_enum && self.dice.percent(20)).cloned();
        let target = pointee.clone().map(|(_, ty)| ty);
        let declaration =
            Rc::new(Declaration { path, variants, is_enum, is_equatable, is_ordered, has_default, indexed, target });

        let traits = [(is_equatable, ", PartialEq"), (is_ordered, ", PartialOrd"), (has_default, ", Default")];
        let traits: String = traits.into_iter().filter_map(|(is_derived, name)| is_derived.then_some(name)).collect();
        let head = format!("{name}{}", if argument.is_some() { "<T>" } else { "" });
        let definition = match (is_enum, declaration.variants[0].is_tuple()) {
            (true, _) => format!("enum {head} {{ {bodies} }}"),
            (false, true) => format!("struct {head}{bodies};"),
            (false, false) => format!("struct {head}{bodies}"),
        };
        self.add_item(&format!("#[derive(Clone, Copy{traits})]\n{definition}"));
        self.implement_digest(&declaration);
        let ty = Ty::Declared(declaration);
        if let Some((field, Ty::Array(element, length))) = array {
            let place = format!("self.{field}[(key % {length}) as usize]");
            self.add_item(&format!("impl core::ops::Index<u32> for {ty} {{\ntype Output = {element};\nfn index(&self, key: u32) -> &{element} {{ &{place} }}\n}}"));
            self.add_item(&format!("impl core::ops::IndexMut<u32> for {ty} {{\nfn index_mut(&mut self, key: u32) -> &mut {element} {{ &mut {place} }}\n}}"));
        }
        if let Some((field, target)) = pointee {
            self.add_item(&format!("impl core::ops::Deref for {ty} {{\ntype Target = {target};\nfn deref(&self) -> &{target} {{ &self.{field} }}\n}}"));
            self.add_item(&format!("impl core::ops::DerefMut for {ty} {{\nfn deref_mut(&mut self) -> &mut {target} {{ &mut self.{field} }}\n}}"));
        }
        if is_plain {
            self.rules.push(Rule::parse(40, "i", "($A as i32)").with(&[('A', &ty)]).into());
        }
        ty
    }

    fn implement_digest(&mut self, declaration: &Declaration) {
        let arms = declaration.variants.iter().enumerate().map(|(tag, variant)| {
            let parts: Vec<_> = (0..variant.fields.len()).map(|index| format!("p{index}")).collect();
            let sum: String =
                (3..).step_by(2).zip(&parts).map(|(factor, part)| format!(" + {part}.digest() * {factor}")).collect();
            format!("{} => {tag}{sum}", variant.spell(&variant.path, &parts))
        });
        self.add_item(&format!(
            "impl Digest for {} {{\nfn digest(self) -> u32 {{ match self {{ {} }} }}\n}}",
            declaration.path,
            list(arms)
        ));
    }

    fn result_type(&mut self) -> Ty {
        let (success, error) = (self.small_type(4), self.small_type(4));
        let path = format!("Result::<{success}, {error}>");
        let variant =
            |name, ty: &Ty| Variant { path: format!("{path}::{name}"), fields: vec![("0".into(), ty.clone())] };
        let ty = Ty::Declared(Rc::new(Declaration {
            variants: vec![variant("Ok", &success), variant("Err", &error)],
            path,
            is_enum: true,
            is_equatable: success.is_equatable() && error.is_equatable(),
            is_ordered: success.is_ordered() && error.is_ordered(),
            has_default: false,
            indexed: None,
            target: None,
        }));
        let letters = [('R', &ty), ('A', &success), ('B', &error)];
        self.rules.extend(library::RESULTS.map(|(result, text)| Rule::parse(15, result, text).with(&letters).into()));
        ty
    }
}
