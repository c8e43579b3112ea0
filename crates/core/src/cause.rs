//! Why a proposal exists. This list is the only place where `review` meets the features.

use serde::{Deserialize, Serialize};

use crate::{
    enrich::LinksCause,
    ingest::{IngestCause, ReconcileCause},
    lint::FixCause,
    mirror::MirrorCause,
    review::Origin,
};

/// Stored with the proposal, and shown beside it.
#[derive(Clone, Debug, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    /// Edits handed in by a person or an agent.
    Edit,
    Links(LinksCause),
    Mirror(MirrorCause),
    Ingest(IngestCause),
    Reconcile(ReconcileCause),
    Fix(FixCause),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum ProposalKind {
    Edit,
    Links,
    Mirror,
    Ingest,
    Reconcile,
    Fix,
}

impl Cause {
    pub fn kind(&self) -> ProposalKind {
        self.parts().0
    }

    pub(crate) fn origin(&self) -> &dyn Origin {
        self.parts().1
    }

    fn parts(&self) -> (ProposalKind, &dyn Origin) {
        match self {
            Self::Edit => (ProposalKind::Edit, &HandedIn),
            Self::Links(cause) => (ProposalKind::Links, cause),
            Self::Mirror(cause) => (ProposalKind::Mirror, cause),
            Self::Ingest(cause) => (ProposalKind::Ingest, cause),
            Self::Reconcile(cause) => (ProposalKind::Reconcile, cause),
            Self::Fix(cause) => (ProposalKind::Fix, cause),
        }
    }
}

struct HandedIn;

impl Origin for HandedIn {}
