//! Telling a model on the user's own server, whose window is whatever it was started with.

use crate::models::name::is_variant;

/// Found anywhere in a provider's name, once its punctuation is gone.
const SERVERS: &str = "ollama lmstudio vllm llamacpp llamafile llamaserver llamaswap local selfhost \
    sglang mlx kobold gpt4all textgen oobabooga exllama tabby webllm lemonade lmdeploy xinference \
    modelrunner";
/// Too short to look for inside another word.
const SHORT_SERVERS: [&str; 3] = ["jan", "tgi", "lms"];
/// File formats and quantisations, which only those who run the weights choose.
const WEIGHTS: &str = "gguf ggml llamafile safetensors onnx mlx mlc awq gptq exl2 bnb 4bit 8bit \
    q2 q3 q4 q5 q6 q8 iq2 iq3 iq4";

/// How paths start, and the names that Docker Model Runner and Ollama give to what they download.
const PLACES: [&str; 5] = ["/", ".", "~/", "ai/", "hf.co/"];
/// Open models that a hosted id always gives a size or a tier.
const OPEN_FAMILIES: &str = "llama codellama qwen gemma phi granite smollm mistral mixtral gpt-oss";

pub(crate) fn is_local(id: &str, provider: Option<&str>) -> bool {
    let id = id.trim().to_ascii_lowercase();
    let mut words = id.split(|c: char| !c.is_ascii_alphanumeric());
    provider.is_some_and(is_server)
        || id.rsplit(['/', ':']).skip(1).any(is_server)
        || PLACES.iter().any(|place| id.starts_with(place))
        || id.contains('\\')
        || words.any(|word| word.len() > 1 && WEIGHTS.split(' ').any(|format| format == word))
        || has_ollama_tag(&id)
        || is_untagged_ollama_name(&id)
}

fn is_server(name: &str) -> bool {
    let mut name = name.to_ascii_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric());
    SHORT_SERVERS.contains(&name.as_str()) || SERVERS.split(' ').any(|server| name.contains(server))
}

/// Such as `qwen3:32b`. Hosted ids have colons too: `ft:…`, `…-v1:0`, `…:free`, `openai:gpt-5`.
fn has_ollama_tag(id: &str) -> bool {
    let Some((model, tag)) = id.split_once(':') else { return false };
    if is_variant(tag) || id.contains("ft:gpt") || model == "ft" || id.contains("arn:") {
        return false;
    }
    let is_size = tag.starts_with(|c: char| c.is_ascii_digit());
    is_size || tag == "latest" || !(id.contains('/') || super::names_a_family(tag))
}

/// Such as `llama3.2` or `qwen2.5-coder`, for which Ollama assumes `:latest`.
fn is_untagged_ollama_name(id: &str) -> bool {
    let line =
        ["-coder", "-vision", "-vl"].iter().find_map(|end| id.strip_suffix(end)).unwrap_or(id);
    let family = line.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    OPEN_FAMILIES.split(' ').any(|open| open == family)
}
