//! Everything that a conversation remembers, as plain, versioned JSON.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::gauge::Gauge;
use crate::archive::Archive;
use crate::compaction::{Breaker, Fold, Standing};
use crate::ledger::{Estimates, Fingerprint, Mark};
use crate::models::Learned;
use crate::{Code, Error, Result, json};

/// Every later release must open every earlier version.
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct State {
    version: u32,
    format: String,
    pub archive: Archive,
    pub standing: Rc<Standing>,
    pub fold: Rc<Fold>,
    pub breaker: Breaker,
    pub gauge: Gauge,
    /// The history and the header of the last request.
    pub sent: Mark,
    pub sent_header: Fingerprint,
    /// The output limit that it stated.
    pub sent_output: Option<u32>,
    pub estimates: Estimates,
    pub learned: Learned,
    /// The path and content of each file that is in view.
    pub reads: Vec<(Fingerprint, Fingerprint)>,
}

impl State {
    pub fn new(format: &str) -> Result<Self> {
        Ok(Self {
            version: VERSION,
            format: format.into(),
            archive: Archive::new()?,
            standing: Rc::default(),
            fold: Rc::default(),
            breaker: Breaker::default(),
            gauge: Gauge::default(),
            sent: Mark::default(),
            sent_header: Fingerprint::default(),
            sent_output: None,
            estimates: Estimates::default(),
            learned: Learned::default(),
            reads: Vec::new(),
        })
    }

    pub fn open(saved: &str, format: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let state = json::parse::<Self>(saved, "state", Code::InvalidState);
        // Another version may be laid out differently, and its number explains more than the first odd field.
        let version = match &state {
            Ok(state) => state.version,
            Err(_) => json::parse::<Versioned>(saved, "state", Code::InvalidState)?.version,
        };
        if version != VERSION {
            let advice = if version > VERSION {
                "it is from a newer contextfold, so upgrade"
            } else {
                "there is no such version"
            };
            return Err(Error::at(
                Code::InvalidState,
                "state.version",
                format!("cannot open version {version}: {advice}"),
            ));
        }
        match state? {
            state if state.format == format => Ok(state),
            state => Err(Error::at(
                Code::InvalidState,
                "state.format",
                format!("is {}, but this context's format is {format}", json::quote(&state.format)),
            )),
        }
    }
}
