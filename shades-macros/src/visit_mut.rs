//! syn's `visit_mut`, for the kinds of node that the macro looks at.
//!
//! syn's own is generic, so rustc would compile some 400 functions for each visitor. Here all share one walk.

use syn::visit_mut as of_syn;

/// Lets a provided method hand its visitor on.
pub trait AsDyn {
    fn as_dyn(&mut self) -> &mut dyn VisitMut;
}

impl<V: VisitMut> AsDyn for V {
    fn as_dyn(&mut self) -> &mut dyn VisitMut {
        self
    }
}

struct Walk<'a>(&'a mut dyn VisitMut);

macro_rules! nodes {
    ($($visit:ident: $node:ident,)*) => {
        pub trait VisitMut: AsDyn {
            $(fn $visit(&mut self, node: &mut syn::$node) { $visit(self.as_dyn(), node) })*
        }

        impl of_syn::VisitMut for Walk<'_> {
            $(fn $visit(&mut self, node: &mut syn::$node) { self.0.$visit(node) })*
        }

        $(pub fn $visit(visitor: &mut dyn VisitMut, node: &mut syn::$node) { of_syn::$visit(&mut Walk(visitor), node) })*
    };
}

nodes! {
    visit_block_mut: Block,
    visit_expr_array_mut: ExprArray,
    visit_expr_call_mut: ExprCall,
    visit_expr_match_mut: ExprMatch,
    visit_expr_method_call_mut: ExprMethodCall,
    visit_expr_mut: Expr,
    visit_expr_path_mut: ExprPath,
    visit_expr_struct_mut: ExprStruct,
    visit_expr_tuple_mut: ExprTuple,
    visit_fields_named_mut: FieldsNamed,
    visit_fields_unnamed_mut: FieldsUnnamed,
    visit_generics_mut: Generics,
    visit_item_enum_mut: ItemEnum,
    visit_item_impl_mut: ItemImpl,
    visit_item_mut: Item,
    visit_item_trait_mut: ItemTrait,
    visit_lifetime_mut: Lifetime,
    visit_macro_mut: Macro,
    visit_pat_ident_mut: PatIdent,
    visit_pat_mut: Pat,
    visit_pat_struct_mut: PatStruct,
    visit_path_mut: Path,
    visit_return_type_mut: ReturnType,
    visit_signature_mut: Signature,
    visit_type_impl_trait_mut: TypeImplTrait,
    visit_type_mut: Type,
    visit_type_param_bound_mut: TypeParamBound,
    visit_type_path_mut: TypePath,
    visit_type_reference_mut: TypeReference,
}
