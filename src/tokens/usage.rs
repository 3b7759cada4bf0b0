//! The provider's own count of a request, in every spelling.

use serde_json::Value;

/// What a provider counted for one request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    /// The whole prompt, cached tokens included.
    pub input: u32,
    /// The reply, reasoning included.
    pub output: Option<u32>,
}

/// Where a response or a streamed event keeps its usage, most trusted first.
const PLACES: [&[&str]; 9] = [
    &["usage"],
    &["usageMetadata"],
    &["usage_metadata"],
    &["message", "usage"],
    &["response", "usage"],
    &["response", "usageMetadata"],
    &["metadata", "usage"],
    &["x_groq", "usage"],
    &[],
];

/// The fields that add up to the input and to the output. The first one identifies the spelling.
const SPELLINGS: [(&[&str], &[&str]); 8] = [
    (&["prompt_tokens"], &["completion_tokens"]),
    (&["promptTokens"], &["completionTokens"]),
    (
        &["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"],
        &["output_tokens"],
    ),
    (&["inputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"], &["outputTokens"]),
    (&["initialPromptTokenCount"], &["candidatesTokenCount", "thoughtsTokenCount"]),
    (&["promptTokenCount"], &["candidatesTokenCount", "thoughtsTokenCount"]),
    (&["prompt_token_count"], &["candidates_token_count", "thoughts_token_count"]),
    (&["prompt_eval_count"], &["eval_count"]),
];

/// [`read`], for a response that is still JSON text.
pub fn parse(response: &str) -> Option<Usage> {
    read(&serde_json::from_str(response).ok()?)
}

/// Reads a response, a streamed event or a usage object. Gives nothing when there is no input
/// count, or when it is zero or known to cover more than one pass over the prompt.
///
/// ```
/// use contextfold::tokens::usage;
///
/// let response = serde_json::json!({ "usage": { "input_tokens": 4, "cache_read_input_tokens": 96 } });
/// assert_eq!(usage::read(&response).unwrap().input, 100);
/// ```
pub fn read(response: &Value) -> Option<Usage> {
    // The AI SDK's own `usage` may be the sum of its steps.
    let last_step = response["steps"].as_array().and_then(|steps| steps.last());
    let steps = [response.get("finalStep"), last_step];
    let step = steps.into_iter().flatten().find(|step| step["usage"].is_object());
    let response = step.unwrap_or(response);

    let mut places = PLACES.iter().map(|path| path.iter().fold(response, |value, key| &value[key]));
    let usage = places.find(|place| place.is_object())?;
    // The AI SDK and LangChain add up server-side passes, but keep the provider's report too.
    let reports = [usage, &usage["raw"], &response["response_metadata"]["usage"]];
    let found = match reports.iter().find_map(|report| last_pass(report)) {
        Some(pass) => add_up(pass),
        None if reports.into_iter().any(ran_server_tools) => None,
        None => add_up(usage),
    }?;
    let reply_has_begun = response["type"] != "message_start";
    Some(Usage { output: found.output.filter(|_| reply_has_begun), ..found })
}

fn last_pass(usage: &Value) -> Option<&Value> {
    usage["iterations"].as_array()?.iter().rfind(|pass| pass["type"] == "message")
}

fn ran_server_tools(usage: &Value) -> bool {
    let calls = usage["server_tool_use"].as_object();
    calls.is_some_and(|calls| calls.values().any(|calls| count(calls) > Some(0)))
}

fn add_up(usage: &Value) -> Option<Usage> {
    let sum = |fields: &[&str]| {
        fields.iter().filter_map(|field| count(&usage[field])).reduce(u32::saturating_add)
    };
    let (input, output) = SPELLINGS.iter().find(|(input, _)| count(&usage[input[0]]).is_some())?;
    Some(Usage { input: sum(input).filter(|&input| input > 0)?, output: sum(output) })
}

/// A number of tokens, which the AI SDK's providers wrap as `{ total }`.
fn count(value: &Value) -> Option<u32> {
    let number = value.get("total").unwrap_or(value).as_f64()?;
    (0.0..=f64::from(u32::MAX)).contains(&number).then_some(number as u32)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn reads_every_spelling_bare_and_wrapped() {
        for usage in [
            json!({ "input_tokens": 10, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 70, "output_tokens": 5 }),
            json!({ "input_tokens": 0, "cache_creation_input_tokens": null, "cache_read_input_tokens": 100, "output_tokens": 5 }),
            json!({ "prompt_tokens": 100, "cache_read_input_tokens": 70, "completion_tokens": 5 }),
            json!({ "input_tokens": 100, "input_tokens_details": { "cached_tokens": 70 }, "output_tokens": 5 }),
            json!({ "promptTokenCount": 100, "cachedContentTokenCount": 70, "toolUsePromptTokenCount": 9, "candidatesTokenCount": 2, "thoughtsTokenCount": 3 }),
            json!({ "promptTokenCount": 250, "initialPromptTokenCount": 100, "candidatesTokenCount": 5 }),
            json!({ "inputTokens": 10, "cacheReadInputTokens": 70, "cacheWriteInputTokens": 20, "outputTokens": 5 }),
            json!({ "inputTokens": 100, "cachedInputTokens": 70, "outputTokens": 5 }),
            json!({ "inputTokens": { "total": 100, "cacheRead": 70 }, "outputTokens": { "total": 5 } }),
            json!({ "prompt_eval_count": 100, "eval_count": 5 }),
        ] {
            for response in [
                json!({ "usage": usage }),
                json!({ "usageMetadata": usage }),
                json!({ "usage_metadata": usage }),
                json!({ "type": "response.completed", "response": { "usage": usage } }),
                json!({ "metadata": { "usage": usage } }),
                json!({ "usage": { "inputTokens": 900 }, "steps": [{}, { "usage": usage }] }),
                json!({ "usage": { "inputTokens": 900 }, "finalStep": { "usage": usage } }),
                usage,
            ] {
                assert_eq!(
                    read(&response),
                    Some(Usage { input: 100, output: Some(5) }),
                    "{response}"
                );
            }
        }
    }

    #[test]
    fn the_start_of_a_stream_has_no_output_yet() {
        let usage = json!({ "input_tokens": 100, "output_tokens": 1 });
        let event = json!({ "type": "message_start", "message": { "usage": usage } });
        assert_eq!(read(&event), Some(Usage { input: 100, output: None }));
    }

    #[test]
    fn takes_the_last_message_pass_of_a_server_loop() {
        let raw = json!({ "input_tokens": 900, "server_tool_use": { "web_search_requests": 2 }, "iterations": [
            { "type": "message", "input_tokens": 50 },
            { "type": "message", "input_tokens": 30, "cache_read_input_tokens": 70 },
            { "type": "compaction", "input_tokens": 750 },
        ] });
        for response in [json!({ "usage": { "inputTokens": 900, "raw": raw } }), raw] {
            assert_eq!(read(&response).map(|usage| usage.input), Some(100));
        }
    }

    #[test]
    fn ignores_counts_that_are_absent_or_cannot_be_true() {
        let inflated =
            json!({ "input_tokens": 900, "server_tool_use": { "web_search_requests": 2 } });
        for response in [
            json!(null),
            json!([1]),
            json!({ "choices": [], "usage": null }),
            json!({ "type": "message_delta", "usage": { "output_tokens": 5 } }),
            json!({ "type": "finish", "totalUsage": { "inputTokens": 900 } }),
            json!({ "prompt_tokens": 0 }),
            json!({ "prompt_tokens": -1 }),
            json!({ "prompt_tokens": 1e30 }),
            json!({ "usage_metadata": { "input_tokens": 900 }, "response_metadata": { "usage": inflated } }),
            inflated,
        ] {
            assert_eq!(read(&response), None, "{response}");
        }
    }
}
