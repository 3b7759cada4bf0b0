//! Text that the core holds itself.

use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Extent;

/// A stub, note or summary: measured once, and cheap to clone.
#[derive(Clone, Debug)]
pub struct Prose {
    text: Rc<str>,
    pub(crate) extent: Extent,
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        Self { text: text.into(), extent: Extent::of(text) }
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl Deref for Prose {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Prose {
    fn eq(&self, other: &Self) -> bool {
        self.extent == other.extent
    }
}

impl Serialize for Prose {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Prose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
