//! The argument of `#[shader(..)]`: which stage a function is, and its settings.

use crate::item::attributes::variant;
use crate::names;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

pub struct Stage {
    /// The word that names it.
    pub keyword: Ident,
    pub kind: Kind,
}

pub enum Kind {
    Vertex,
    /// How many control points it gives.
    TessControl(Expr),
    TessEvaluation(Tessellator),
    /// Its invocations, if it says.
    Geometry(Option<Expr>),
    Fragment {
        early_tests: bool,
    },
    Compute(Vec<Expr>),
}

pub struct Tessellator {
    domain: Ident,
    spacing: Option<Ident>,
    clockwise: bool,
    points: bool,
}

const STAGES: &str = "the stages are `vertex`, `tess_control(points)`, `tess_evaluation(domain)`, `geometry`, `fragment` and `compute(size)`";
const TESSELLATOR: &str = "give one of `triangles`, `quads` and `isolines`; you may add `points`, one of `ccw` and `cw`, \
    and one of `equal`, `fractional_even` and `fractional_odd`";

impl Parse for Stage {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let keyword: Ident = input.parse()?;
        let mut settings = Vec::new();
        if input.peek(syn::token::Paren) {
            let inside;
            syn::parenthesized!(inside in input);
            settings.extend(Punctuated::<Expr, Token![,]>::parse_terminated(&inside)?);
        }
        let refuse = |message| Err(syn::Error::new(keyword.span(), message));
        let kind = match (keyword.to_string().as_str(), settings.as_slice()) {
            ("vertex", []) => Kind::Vertex,
            ("vertex", _) => return refuse("a vertex stage has no settings"),
            ("tess_control", [points]) if !matches!(points, Expr::Assign(_)) => Kind::TessControl(points.clone()),
            ("tess_control", _) => return refuse("give the number of control points, as in `tess_control(3)`"),
            ("tess_evaluation", _) => Kind::TessEvaluation(Tessellator::new(&keyword, &settings)?),
            ("geometry", []) => Kind::Geometry(None),
            ("geometry", [Expr::Assign(setting)]) if word(&setting.left).is_some_and(|key| key == "invocations") => {
                Kind::Geometry(Some((*setting.right).clone()))
            }
            ("geometry", _) => {
                return refuse(
                    "write `geometry` or `geometry(invocations = 2)`; its parameters' types give its primitives",
                );
            }
            ("fragment", []) => Kind::Fragment { early_tests: false },
            ("fragment", [only]) if word(only).is_some_and(|word| word == "early_tests") => {
                Kind::Fragment { early_tests: true }
            }
            ("fragment", _) => return refuse("write `fragment` or `fragment(early_tests)`"),
            ("compute", []) => return refuse("give the workgroup's size, as in `compute(64)` or `compute(8, 8)`"),
            ("compute", sizes) if sizes.len() <= 3 => Kind::Compute(settings),
            ("compute", _) => return refuse("a workgroup has one, two or three dimensions"),
            _ => return refuse(STAGES),
        };
        Ok(Self { keyword, kind })
    }
}

fn word(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Path(path) => path.path.get_ident(),
        Expr::Group(group) => word(&group.expr),
        _ => None,
    }
}

impl Tessellator {
    fn new(keyword: &Ident, settings: &[Expr]) -> syn::Result<Self> {
        let [mut domain, mut spacing, mut order, mut points] = [None; 4];
        for setting in settings {
            let slot = match word(setting).map(Ident::to_string).unwrap_or_default().as_str() {
                "triangles" | "quads" | "isolines" => &mut domain,
                "equal" | "fractional_even" | "fractional_odd" => &mut spacing,
                "ccw" | "cw" => &mut order,
                "points" => &mut points,
                _ => return Err(syn::Error::new_spanned(setting, TESSELLATOR)),
            };
            if core::mem::replace(slot, word(setting)).is_some() {
                return Err(syn::Error::new_spanned(setting, TESSELLATOR));
            }
        }
        let domain = variant(domain.ok_or_else(|| syn::Error::new(keyword.span(), TESSELLATOR))?);
        let clockwise = order.is_some_and(|order| order == "cw");
        Ok(Self { domain, spacing: spacing.map(variant), clockwise, points: points.is_some() })
    }

    /// The number of vertices in each primitive that it makes.
    pub fn corners(&self) -> usize {
        match self {
            Self { points: true, .. } => 1,
            Self { domain, .. } if domain == "Isolines" => 2,
            _ => 3,
        }
    }
}

impl Stage {
    /// Whether it first takes an array of vertices.
    pub fn takes_vertices(&self) -> bool {
        matches!(self.kind, Kind::TessControl(_) | Kind::TessEvaluation(_) | Kind::Geometry(_))
    }

    /// Whether there is anything for `Entry::check_settings` to refuse.
    pub fn has_limits(&self) -> bool {
        matches!(
            self.kind,
            Kind::TessControl(_) | Kind::Geometry(Some(_)) | Kind::Fragment { early_tests: true } | Kind::Compute(_)
        )
    }

    /// The fields `mode` and `workgroup_size` of an `Entry`. `emitter` is a geometry stage's `<T as Emitter>`.
    pub fn settings(&self, emitter: &TokenStream) -> TokenStream {
        let (support, mut size) = (names::support(self.keyword.span()), quote!([1; 3]));
        let mode = match &self.kind {
            Kind::Vertex | Kind::Fragment { early_tests: false } => quote!(Plain),
            Kind::Fragment { early_tests: true } => quote!(EarlyTests),
            Kind::TessControl(points) => quote!(ControlPoints((#points) as u32)),
            Kind::TessEvaluation(Tessellator { domain, spacing, clockwise, points }) => {
                let spacing = spacing.as_ref().map_or(quote!(Equal), |spacing| quote!(#spacing));
                quote!(Tessellator(#support::Tessellator {
                    domain: #support::Domain::#domain, spacing: #support::Spacing::#spacing, clockwise: #clockwise, points: #points,
                }))
            }
            Kind::Geometry(invocations) => {
                let invocations = invocations.as_ref().map_or(quote!(1), |count| quote!((#count) as u32));
                quote!(Geometry(#support::Emission { corners: #emitter::SHAPE.0, max_vertices: #emitter::SHAPE.1, invocations: #invocations }))
            }
            Kind::Compute(sizes) => {
                let ones = (sizes.len()..3).map(|_| quote!(1));
                size = quote!([#((#sizes) as u32,)* #(#ones),*]);
                quote!(Plain)
            }
        };
        quote!(mode: #support::Mode::#mode, workgroup_size: #size)
    }
}
