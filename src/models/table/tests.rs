use super::*;

fn window(id: &str) -> Option<(u32, bool)> {
    lookup(id, None).map(|listed| (listed.context, listed.by_family))
}

#[test]
fn finds_every_row_by_its_own_id() {
    assert!(ROWS.len() > 200);
    for row in ROWS.iter() {
        assert_eq!(lookup(row.id, Some(row.provider)), Some(row.limits), "{}", row.id);
        assert_eq!(lookup(&row.id.to_uppercase(), None), Some(row.limits), "{}", row.id);
    }
}

#[test]
fn sees_through_dates_prefixes_and_suffixes() {
    for (spelling, id) in [
        ("gpt-5-2025-08-07", "gpt-5"),
        ("openrouter/openai/gpt-4.1-mini:nitro", "gpt-4.1-mini"),
        ("openai:gpt-4o", "gpt-4o"),
        ("azure/gpt-35-turbo-0125", "gpt-3.5-turbo"),
        ("gpt-41-mini-2025-04-14", "gpt-4.1-mini"),
        ("gpt4o-mini", "gpt-4o-mini"),
        ("claude-sonnet-45", "claude-sonnet-4-5"),
        ("accounts/fireworks/models/glm-4p6", "glm-4.6"),
        ("accounts/fireworks/models/qwen2p5-72b-instruct", "qwen2-5-72b-instruct"),
        ("anthropic/claude-sonnet-4.5@preset/terse", "claude-sonnet-4-5"),
        ("~google/gemini-flash-latest", "gemini-flash-latest"),
        ("gpt-4-0613", "gpt-4"),
        ("gpt-4-1106-preview", "gpt-4-turbo"),
        ("chatgpt-4o-latest", "gpt-4o"),
        ("ft:gpt-4o-mini-2024-07-18:acme:nano:x1", "gpt-4o-mini"),
        ("o3-2025-04-16", "o3"),
        (" Anthropic/Claude-Opus-4.6 ", "claude-opus-4-6"),
        ("claude-4-sonnet", "claude-sonnet-4-0"),
        ("claude-3-5-sonnet-latest", "claude-3-5-sonnet-20241022"),
        ("claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-20241022"),
        ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"),
        ("global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"),
        (
            "arn:aws:bedrock:us-east-1:1:inference-profile/eu.anthropic.claude-opus-4-1-20250805-v1:0",
            "claude-opus-4-1",
        ),
        ("databricks-claude-sonnet-4-6", "claude-sonnet-4-6"),
        ("mistral.mistral-large-2407-v1:0", "mistral-large-2411"),
        ("models/gemini-2.5-flash-preview-05-20", "gemini-2.5-flash"),
        ("publishers/google/models/gemini-2.0-flash-001", "gemini-2.0-flash"),
        ("Qwen/Qwen2.5-72B-Instruct", "qwen2-5-72b-instruct"),
        ("z-ai/glm-4.6:exacto", "glm-4.6"),
        ("workers-ai/@cf/qwen/qwq-32b", "@cf/qwen/qwq-32b"),
    ] {
        assert!(lookup(id, None).is_some(), "{id}");
        assert_eq!(lookup(spelling, None), lookup(id, None), "{spelling}");
    }
}

#[test]
fn a_newer_model_takes_after_its_nearest_relative() {
    for (id, relative) in [
        ("claude-opus-9", "claude-opus-4-8"),
        ("claude-haiku-9-1-20300101", "claude-haiku-4-5"),
        ("claude-3-5-haiku-20241022", "claude-3-haiku-20240307"),
        ("claude-ballad-9", "claude-sonnet-5"),
        ("claude-sonnet-latest", "claude-sonnet-5"),
        ("gpt-5.9", "gpt-5.5"),
        ("gpt-9-mini", "gpt-5.4-mini"),
        ("gpt-4o-search-preview", "gpt-4o"),
        ("o9-mini", "o4-mini"),
        ("gemini-9-pro", "gemini-3.1-pro-preview"),
        ("kimi-k9", "kimi-k2.6"),
        ("qwen/qwen3-coder", "qwen3-coder-480b-a35b-instruct"),
        ("deepseek-v9", "deepseek-v4-pro"),
        ("meta-llama/Llama-3.3-70B-Instruct-Turbo", "llama-3.3-70b-versatile"),
    ] {
        let expected = lookup(relative, None).map(|listed| Listed { by_family: true, ..listed });
        assert_eq!(lookup(id, None), expected, "{id}");
    }
}

#[test]
fn an_older_model_does_not_take_after_a_newer_one() {
    assert_eq!(window("grok-3"), Some((UNLISTED_OF_LARGE_FAMILY, true)));
    assert_eq!(window("deepseek-chat-v3-0324"), Some((UNLISTED_OF_LARGE_FAMILY, true)));
    assert_eq!(window("llama-2-70b-chat"), None);
}

#[test]
fn a_size_is_no_version() {
    assert_eq!(Name::of("deepseek-coder-6.7b-instruct").version, None);
    assert_eq!(Name::of("qwen2.5-1.5b").version, Some((2, 5)));
}

#[test]
fn a_model_for_other_media_does_not_take_after_a_text_model() {
    for id in ["gemini-2.5-flash-image", "gemini-2.5-pro-preview-tts", "gpt-4o-realtime-preview"] {
        assert_eq!(window(id), None, "{id}");
    }
}

#[test]
fn believes_a_window_in_the_id() {
    assert_eq!(window("gpt-4-32k"), Some((32_000, true)));
    assert_eq!(window("llama3-70b-8192"), Some((8192, true)));
    assert_eq!(window("anthropic.claude-3-haiku-20240307-v1:0:48k"), Some((48_000, true)));
    assert_eq!(window("anthropic.claude-sonnet-4-5-20250929-v1:0:1m"), Some((1_000_000, true)));
    assert_eq!(window("moonshot-v1-8k"), Some((8_000, true)));
    assert_eq!(window("claude-sonnet-4-5[1m]"), Some((1_000_000, true)));
}

#[test]
fn prefers_the_figures_of_the_host_that_serves() {
    let output = |id, provider| lookup(id, provider).and_then(|listed| listed.output);
    assert_eq!(output("gpt-oss-120b", Some("Groq")), Some(65_536));
    assert_eq!(output("groq/openai/gpt-oss-120b", None), Some(65_536));
    assert_eq!(output("gpt-oss-120b", Some("cerebras")), Some(40_960));
    assert_eq!(window("@cf/meta/llama-3.3-70b-instruct"), Some((24_000, true)));
}

#[test]
fn knows_nothing_of_a_stranger() {
    for id in ["", "/", ":", "my-model", "test-model-2", "open-hermes-2.5", "模型", "99999999999"]
    {
        assert_eq!(lookup(id, None), None, "{id}");
    }
}

#[test]
fn a_local_model_inherits_no_hosted_window() {
    for provider in ["Ollama", "ollama.chat", "LM Studio", "hosted_vllm", "llama.cpp", "local"] {
        assert_eq!(lookup("qwen3-32b", Some(provider)), None, "{provider}");
    }
    for id in [
        "qwen3:32b",
        "llama3.2",
        "Gemma4",
        "qwen2.5-coder",
        "ai/qwen3",
        "hf.co/Qwen/Qwen3-32B",
        "~/models/Qwen3-32B",
        "gpt-oss:20b",
        "mistral-small:latest",
        "devstral:instruct",
        "someone/qwen3-coder:30b-128k",
        "ollama/qwen3-32b",
        "ollama:qwen3-32b",
        "lm_studio/openai/gpt-oss-20b",
        "Qwen3-32B-Q4_K_M",
        "gpt-oss-20b.GGUF",
        "mlx-community/Qwen3-32B",
        "/models/Qwen3-32B",
        r"C:\models\Qwen3-32B",
    ] {
        assert!(is_local(id, None) && lookup(id, None).is_none(), "{id}");
    }
    assert!(!is_local("meta-llama/llama-3.3-70b-instruct:free", Some("openrouter")));
}
