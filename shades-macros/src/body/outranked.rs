//! Calls in which Rust may pass over a method of std or glam that the library has.
//!
//! See `witness::outranked` in `shades-core`.

use super::Lowering;
use super::operand::Evidence;
use crate::declared::Receiver;
use crate::library::is_numeric_method;
use crate::seen::Seen;
use crate::{by_name, names};
use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::{Expr, ExprMethodCall};

const OF_FLOAT_EXT: [&str; 8] =
    ["fract_gl", "lerp", "lerp_monotonic", "move_towards", "remap", "saturate", "smoothstep", "step"];

/// What is known of the receiver, to be checked once the callee is.
pub struct Check {
    method: Ident,
    receiver: TokenStream,
}

impl Lowering<'_> {
    /// `taken` is how the traits in sight take the receiver, if any has the method.
    ///
    /// Also notes, before `call`, whether its receiver has a type yet.
    pub(super) fn outranked(
        &mut self,
        call: &mut ExprMethodCall,
        taken: Option<Receiver>,
        seen: &Seen,
        receiver: &mut Evidence,
    ) -> Option<Check> {
        let (method, span) = (call.method.clone(), call.method.span());
        let name = method.to_string();
        let is_swizzle = name.len() > 1 && names::is_swizzle(&name);
        if is_swizzle || OF_FLOAT_EXT.contains(&&*name) {
            // One that takes `self` too is ambiguous.
            let is_borrowing = taken.is_some_and(|taken| taken != Receiver::Value);
            let homes: &[&str] =
                if is_swizzle { &["Vec2Swizzles", "Vec3Swizzles", "Vec4Swizzles"] } else { &["FloatExt"] };
            let is_doubtful = is_borrowing && !homes.iter().all(|home| self.declared.sight.has_trait(home));
            let is_of_trait = is_swizzle || seen.basic().is_none() || seen.is_scalar();
            return (is_doubtful && is_of_trait)
                .then(|| Check { method, receiver: quote_spanned!(span=> __Unimported) });
        }
        let may_be_untyped = match (seen, by_name::owner(&method)) {
            (_, Some(_)) if !is_of_ord(&method) => false,
            (Seen::Scalar, None) => true,
            (Seen::Scalar | Seen::Nothing | Seen::Reference(_), _) => taken.is_some(),
            _ => false,
        };
        if !may_be_untyped || !is_numeric_method(&method) {
            return None;
        }
        let (answer, reference, original) = (self.witness.temporary(span), &receiver.reference, &call.receiver);
        let question = quote_spanned!(span=> { use __outranked::*; __about(#reference).__number().to_ne_bytes() });
        if receiver.declaration.is_empty() {
            receiver.declaration = quote_spanned!(span=> let #answer = #question;);
        } else {
            receiver.declaration.extend(quote_spanned!(span=> let #answer;));
            *call.receiver = Expr::Verbatim(quote_spanned!(span=> (*(&(#original), #answer = #question).0)));
        }
        Some(Check { method, receiver: quote_spanned!(span=> #answer) })
    }
}

fn is_of_ord(method: &Ident) -> bool {
    method == "min" || method == "max" || method == "clamp"
}

impl Check {
    /// It stands behind the `result`, so that an error in the call is the only one.
    pub fn of(&self, callee: &TokenStream, result: &Ident) -> TokenStream {
        let (Self { method, receiver }, of_ord) = (self, is_of_ord(&self.method));
        quote_spanned!(method.span()=> { use __outranked::*; (__about(&#callee), &#result).0.__unless_outranked::<#of_ord>(#receiver); })
    }
}
