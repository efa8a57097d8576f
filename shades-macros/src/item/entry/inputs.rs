//! The parameters through which a stage meets the stages before and after it, and the type that says so to rustc.

use super::stage::{Kind, Stage};
use crate::item::attributes::Placement;
use crate::{body, names};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{ReturnType, Type};

pub struct Inputs<'a> {
    /// `None` in a function that is no entry point, or whose stage is misspelt.
    stage: Option<&'a Stage>,
    /// The parameters that are neither resources nor built-ins.
    varyings: Vec<Type>,
    /// What a geometry stage emits to.
    stream: Option<Type>,
}

impl<'a> Inputs<'a> {
    pub fn new(stage: Option<&'a Stage>) -> Self {
        Self { stage, varyings: Vec::new(), stream: None }
    }

    /// Whether a `&mut ty` without attributes is the stage's stream, which it then becomes.
    pub fn takes_stream(&mut self, ty: &Type, placement: &mut Placement) -> bool {
        let is_stream = self.stream.is_none() && matches!(self.stage, Some(Stage { kind: Kind::Geometry(_), .. }));
        if is_stream {
            (self.stream, placement.feed) = (Some(ty.clone()), Some("Stream"));
        }
        is_stream
    }

    /// Adds a parameter that is taken by value, and tells `placement` what it stands for.
    pub fn add(&mut self, ty: &Type, placement: &mut Placement) {
        if placement.is_built_in() {
            return;
        }
        placement.feed = match self.stage {
            None | Some(Stage { kind: Kind::Vertex, .. }) if placement.instance.is_some() => Some("Instance"),
            Some(stage) if stage.takes_vertices() && self.varyings.is_empty() => Some("Vertices"),
            _ => None,
        };
        self.varyings.push(ty.clone());
    }

    /// Refuses a signature that the stage cannot have.
    pub fn check(&self, stage: &Stage, returned: &ReturnType) -> syn::Result<()> {
        let (keyword, at) =
            (&stage.keyword, |tokens: &dyn ToTokens, message| Err(syn::Error::new_spanned(tokens, message)));
        match (&stage.kind, self.varyings.as_slice(), returned) {
            (_, [], _) if stage.takes_vertices() => {
                at(keyword, "this stage takes the vertices of its patch or primitive by value, as `vertices: [V; N]`")
            }
            (Kind::Fragment { .. }, [_, extra, ..], _) => {
                at(extra, "a fragment stage takes its varyings as one value: the struct that the stage before it gives")
            }
            (Kind::TessControl(_) | Kind::Geometry(_), [_, extra, ..], _) => {
                at(extra, "this stage takes one array of vertices; its other parameters are built-ins and resources")
            }
            (Kind::TessEvaluation(_), [_, _, extra, ..], _) => at(
                extra,
                "this stage takes the array of control points and then the patch; its other parameters are built-ins and resources",
            ),
            (Kind::Geometry(_), ..) if self.stream.is_none() => {
                at(keyword, "a geometry stage needs a parameter to emit to, such as `out: &mut TriangleStrip<V, 4>`")
            }
            (Kind::Geometry(_), _, ReturnType::Type(_, ty)) => {
                at(ty, "a geometry stage returns nothing; it calls `emit`")
            }
            _ => Ok(()),
        }
    }

    /// A geometry stage's `<T as Emitter>`.
    pub fn emitter(&self) -> TokenStream {
        let Some(stream) = &self.stream else { return TokenStream::new() };
        let support = names::support(stream.span());
        quote_spanned!(stream.span()=> <#stream as #support::Emitter>)
    }

    /// The type that the stage gives the next one.
    pub fn output(&self, stage: &Stage, returned: &ReturnType) -> TokenStream {
        match (&self.stream, returned) {
            (Some(stream), _) => {
                let emitter = self.emitter();
                quote_spanned!(stream.span()=> #emitter::Vertex)
            }
            (_, ReturnType::Type(_, ty)) => ty.to_token_stream(),
            (_, ReturnType::Default) => quote_spanned!(stage.keyword.span()=> ()),
        }
    }

    /// What `stage()` returns. `is_valid` tells whether `output` can be described.
    pub fn stage_type(&self, stage: &Stage, output: &TokenStream, is_valid: bool) -> TokenStream {
        // A stage that leaves out its varyings or its patch fits whatever comes before it.
        let [first, second] = [0, 1].map(|position| {
            self.varyings.get(position).map_or(quote!(shades_core::NoVaryings), ToTokens::to_token_stream)
        });
        let (support, described) = (names::support(output.span()), body::describe(output));
        let has_position = if is_valid { quote!({ #support::has_position(#described) }) } else { quote!(true) };
        match &stage.kind {
            Kind::Vertex => quote!(shades_core::VertexStage<#output, #has_position>),
            Kind::TessControl(points) => quote!(shades_core::TessControlStage<#first, #output, { (#points) as usize }>),
            Kind::TessEvaluation(tessellator) => {
                let corners = tessellator.corners();
                quote!(shades_core::TessEvaluationStage<#first, #second, #output, #corners, #has_position>)
            }
            Kind::Geometry(_) => quote!(shades_core::GeometryStage<#first, #output>),
            Kind::Fragment { .. } => quote!(shades_core::FragmentStage<#first>),
            Kind::Compute(_) => quote!(shades_core::ComputeStage),
        }
    }
}
