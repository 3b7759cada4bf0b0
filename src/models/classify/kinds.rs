//! The wordings of each kind of error. See `words` for the notation.

use super::ErrorKind::{self, *};
use super::words::Words;

pub(super) const BODY_TOO_LARGE: &str = "http 413, entity|payload|body|request too large, \
    request|payload|body size .. exceed*, request exceeds the maximum size";

/// The first rule that holds decides. Rate limits and spent credit come before overflow, because
/// they too speak of tokens and ask for a shorter prompt. Statuses come last, because gateways
/// change them.
const RULES: &[(ErrorKind, &str)] = &[
    (
        Quota,
        "http 402, payment required, insufficient .. quota|balance|credit*|fund*, \
        credit|account balance, balance .. insufficient|low|exhausted|enough, \
        out of .. credit*|funds|budget, more|no|enough|purchase credits, credits .. depleted|exhausted, \
        spend|spending|billing|credit|budget .. limit|cap|exceeded, arrear*, quota & limit 0, \
        quota & per day, 余 额, 欠 费, 额 度",
    ),
    (
        Overloaded,
        "overload*, high demand|load|traffic, at|over|no|insufficient capacity, \
        capacity .. exceeded|exhausted|reached, server|service|system|engine|model .. busy",
    ),
    (
        RateLimit,
        "per min|minute|sec|second|hour, tpm|rpm|tpd|rpd|itpm|otpm|qps|qpm|rps, tokens|requests min|minute, \
        rate limit reached|exceeded, exceed*|reached|hit .. rate limit*, rate limited, throttl*, \
        quota & retry in, quota & retry delay, exhausted .. check quota, 频 率, 并 发, 限 流",
    ),
    (
        Quota,
        "quota .. exceed*|exhausted|reached, exceed*|exhausted|reached|of|no .. quota, usage limit*, \
        daily|weekly|monthly .. limit*|allocation|allowance|quota, used up|all, \
        billing .. details|enabled|active|required, free tier|trial .. exhausted|expired|ended",
    ),
    (
        RateLimit,
        "rate limit*, ratelimit*, too many .. requests, too many tokens & wait, concurren* .. limit*",
    ),
    // An output cap that is explained by the window is still an output cap.
    (MaxTokens, "maximum value for .. max .. tokens"),
    (
        ContextOverflow,
        "context length|window|size|limit & exceed*|overflow*|longer|greater|larger|too|reduce|only|>|full|reached|beyond, \
        maximum|max context length|window|size & tokens, context .. overflow*, \
        exceed* .. context & token*, prompt .. too long",
    ),
    (RateLimit, "http 429, resource exhausted"),
    (
        ContextOverflow,
        "tokens + .. max .. tokens, prompt|input|inputs .. +|plus|and .. max .. tokens & exceed*|must|>, \
        max model|seq|sequence len|length, maximum model|sequence|prompt|input len|length|tokens, \
        max total|input|prompt tokens|length, max num tokens",
    ),
    (
        MaxTokens,
        "max|maximum tokens|new|output|completion|gen & large|exceed*|greater|most|range|above|between|less|<|>|high|big|limit|limited, \
        output|completion tokens .. exceed*, max tokens & 范 围",
    ),
    // Limits on one field or on bytes, which compaction would not mend.
    (
        InvalidRequest,
        "string|array too long, string|array above max length, image|file|pdf .. exceed*|large",
    ),
    (
        ContextOverflow,
        "input|inputs|prompt|conversation|messages|message|request|context|history|query|text .. too long, \
        input|prompt|conversation|context .. too large|big, too large for .. model, too many .. tokens, \
        input|prompt|message|messages length .. exceed*|should|must|longer, \
        token|tokens|input|prompt .. exceed*|over .. limit|maximum|max|allowed|length, \
        token|tokens .. limit .. exceed*|reached, exceed* .. token|tokens|input|prompt limit|length, \
        tokens & exceed*|too|longer|more & limit|maximum|max, reduce the length|prompt|input, \
        inputs|input|prompt must have less than, tokens > N, 超 长, 过 长, 长 度 & 超",
    ),
    (
        Auth,
        "http 401|403, unauthori*|unauthenticated|authentication|forbidden, permission|access denied, \
        invalid|incorrect|missing|expired|no .. api key|token, api key .. invalid|valid|expired|missing|revoked|incorrect, \
        credential*, security|access|bearer token, expired token, unrecognized client, 令 牌, 身 份 验 证",
    ),
    (InvalidRequest, "http 400|404|405|413|415|422"),
    (
        Timeout,
        "http 408|504|522|524, timeout*|etimedout|esockettimedout, timed|time out, deadline .. exceeded|expired, 超 时",
    ),
    (
        Network,
        "econn*|enotfound|epipe|enetunreach|enetdown|ehostunreach, eai again, und err, err stream|ssl|http2|network, \
        fetch failed, failed to fetch, load failed & type error, terminated & type error, . terminated ., \
        network error|connection|request|failure, socket .. hang|closed|disconnected|error, \
        connection .. error|reset|refused|closed|lost|aborted|failed|terminated, cannot|unable|failed .. connect, \
        premature* close*, other side closed, unexpected eof, \
        stream|request .. ended|closed|disconnected|interrupted .. without|before|unexpectedly|prematurely",
    ),
    (
        Overloaded,
        "http 500|502|503|52*|498, unavailable, bad gateway, internal .. error|exception, server error, \
        loading model, model .. loading, model not ready, try again later, server had an error",
    ),
    (
        InvalidRequest,
        "http 4*, invalid|unsupported|malformed|validation|unrecognized, bad request, must|required, \
        unexpected role, not support*|found|allowed|permitted|exist, please ensure, too large",
    ),
];

pub(super) fn of(words: &Words) -> ErrorKind {
    RULES.iter().find(|(_, phrases)| words.has(phrases)).map_or(Unknown, |&(kind, _)| kind)
}
