//! Why a model stopped writing, in every provider's spelling.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// It finished its reply, or its tool calls.
    Complete,
    /// It ran into the output limit or the window.
    CutOff,
    /// The provider paused a long turn, and expects the same history again.
    Paused,
    /// A filter, a refusal or a fault.
    Other,
}

impl Stop {
    /// Servers that give no reason are taken to have finished.
    pub fn read(reason: Option<&str>) -> Self {
        match reason.unwrap_or("stop").to_ascii_lowercase().replace('-', "_").as_str() {
            "stop" | "end_turn" | "stop_sequence" | "completed" | "eos" | "eos_token" | "" => {
                Self::Complete
            }
            "tool_use" | "tool_calls" | "function_call" => Self::Complete,
            "length" | "max_tokens" | "max_output_tokens" | "model_length" | "incomplete" => {
                Self::CutOff
            }
            "model_context_window_exceeded" => Self::CutOff,
            "pause_turn" => Self::Paused,
            _ => Self::Other,
        }
    }
}
