//! What a conversation has found out about its models. It is kept in the state.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Facts {
    /// From the model's errors.
    pub window: Option<u32>,
    pub output: Option<u32>,
    /// The longest prompt that it has reported reading.
    #[serde(default)]
    pub longest_read: u32,
    /// From its server.
    pub discovered_window: Option<u32>,
    pub discovered_output: Option<u32>,
}

/// By id and provider, since two hosts can serve one model with different limits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Learned(Vec<(String, Option<String>, Facts)>);

impl Learned {
    pub fn about(&self, id: &str, provider: Option<&str>) -> Facts {
        self.position(id, provider).map(|index| self.0[index].2).unwrap_or_default()
    }

    pub fn update(&mut self, id: &str, provider: Option<&str>, change: impl FnOnce(&mut Facts)) {
        let index = self.position(id, provider).unwrap_or_else(|| {
            self.0.push((id.into(), provider.map(Into::into), Facts::default()));
            self.0.len() - 1
        });
        change(&mut self.0[index].2);
    }

    fn position(&self, id: &str, provider: Option<&str>) -> Option<usize> {
        self.0.iter().position(|(other, host, _)| other == id && host.as_deref() == provider)
    }
}
