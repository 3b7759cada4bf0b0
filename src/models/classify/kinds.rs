//! The wordings of each kind of error. See `phrases` for the notation.

use super::ErrorKind::{self, *};
use super::words::Words;

/// The first rule that holds decides. Rate limits and spent credit come before overflow, because
/// they too speak of tokens and ask for a shorter prompt. Most statuses come last, because
/// gateways change them.
const RULES: &[(ErrorKind, &str)] = &[
    // A fault in one field. The text may quote a value or a tool's schema, which could say anything.
    (
        InvalidRequest,
        "invalid schema|json, input schema, function declarations, tool call validation, \
        string|array too long, string|array above max length, below minimum, \
        greater than thinking budget, higher max tokens, invalid value & supported values",
    ),
    (
        Quota,
        "http 402, payment required, insufficient .. quota|balance|credit*|fund*, \
        credit|account|no balance, balance .. insufficient|low|exhausted|enough, \
        out of .. credit*|funds|budget, more|no|any|enough|purchase|available credits, \
        credits .. depleted|exhausted|exceeded, spend|spending|billing|credit|cost .. limit|cap, \
        budget has been exceeded, budget exceeded, exceeded budget, key limit exceeded, arrear*, \
        recharge, quota & limit 0, quota & per day, 余 额, 欠 费, 额 度",
    ),
    (
        Overloaded,
        "overload*, high|heavy demand|load|traffic, at|over|no|of|insufficient capacity, \
        capacity .. exceeded|exhausted|reached, server|servers|service|system|engine|model .. busy, \
        负 载, 繁 忙, 访 问 量",
    ),
    (
        RateLimit,
        "per|tokens|requests|calls min|minute|sec|second|hour, \
        tpm|rpm|tpd|rpd|itpm|otpm|qps|qpm|rps, rate limit reached|exceeded, rate limited, \
        exceed*|reached|hit .. rate limit*, throttl*, quota & retry in|delay, \
        exhausted .. check quota, 频 率, 并 发, 限 流, 速 率",
    ),
    (
        Quota,
        "quota .. exceed*|exhausted|reached, exceed*|exhausted|reached|of|no .. quota, \
        usage limit*, daily|weekly|monthly .. limit*|allocation|allowance|quota, used up|all, \
        per|tokens|requests|calls week|month, \
        billing|payment .. details|enabled|disabled|active|required|method|overdue, \
        free tier|trial .. exhausted|expired|ended",
    ),
    (
        RateLimit,
        "rate limit*, ratelimit*, too many .. requests, concurren* .. limit*, slow down, \
        tokens per day, too quickly|fast|frequent*",
    ),
    // Some relays pass an overflow on under status 429.
    (ContextOverflow, "context length exceeded, maximum context length is N"),
    // Waiting never mends an overflow, so a limit that it does mend is a rate.
    (
        RateLimit,
        "http 429, resource exhausted, token* & EXCESS & wait|seconds|minute|minutes|hour|60s, \
        token* & EXCESS & retry|again|resets after|in|at|shortly",
    ),
    (Auth, "http 401"),
    // Limits on bytes say nothing of the window, but compaction mends those on text.
    (InvalidRequest, "image|images|file|pdf|document size|dimensions|exceeds|is & EXCESS"),
    (ContextOverflow, "text|prompt|conversation|history .. bytes & EXCESS"),
    (InvalidRequest, "bytes & EXCESS"),
    // An output cap that is explained by the window is still an output cap.
    (MaxTokens, "maximum value for .. max .. tokens"),
    (
        ContextOverflow,
        "context length|window|size|limit & EXCESS|reduce|only|full|requested|room|fit|enough|exhausted, \
        out of context, max tokens of N exceeded ., \
        maximum|max context & tokens, context .. overflow*, exceed* .. context & token*, \
        max|maximum model|seq|sequence|prompt|input|total|num|message len|length|tokens, \
        prompt|total .. token*|length & EXCESS, input|inputs token*|length & EXCESS, \
        prompt|input|inputs .. +|plus|and .. max .. tokens & EXCESS, \
        tokens in .. request|prompt|input & EXCESS, max tokens must be at least 1 got",
    ),
    (
        MaxTokens,
        "max|maximum token*|new|output|completion|gen & EXCESS|range|between|范|非, \
        max .. tokens & should|must|limit|limited|maximum|supports & N, \
        output|completion token*|length|limit & EXCESS",
    ),
    (
        ContextOverflow,
        "input|inputs|prompt|conversation|messages|message|request|context|history|query|text .. too long, \
        input|prompt|conversation|context .. too large|big, too large for .. model, \
        input|prompt|message|messages|max length & exceed*|should|longer, \
        input|prompt|conversation .. length .. exceed*, \
        input|prompt|conversation .. exceed* .. limit|maximum|max|length, tokens & EXCESS, \
        token limit|count|length & EXCESS, reduce the length|prompt|input, \
        超 长, 过 长, 长 度 & 超, 上 下 文 & 超, token* & 超",
    ),
    // With no word of tokens or rates, a limit that is the user's own is an allowance.
    (Quota, "hit|reached your .. limit, limit reached & reset*"),
    (
        Auth,
        "http 403, unauthori*|unauthenticated|authentication|forbidden, permission|access denied, \
        invalid|incorrect|missing|expired|no .. api key|token, credential*, \
        api key .. invalid|valid|expired|missing|revoked|incorrect|found, not authori*, \
        security|access|bearer|expired token, unrecognized client, 令 牌, 身 份 验 证",
    ),
    (InvalidRequest, "http 400|404|405|413|415|422, invalid request error, validation exception"),
    (
        Timeout,
        "http 408|504|522|524, timeout*|etimedout|esockettimedout, timed|time out, \
        deadline .. exceeded|expired, 超 时",
    ),
    (Overloaded, "http 500|502|503|52*|498"),
    (
        Network,
        "econn*|enotfound|epipe|enetunreach|enetdown|ehostunreach, eai again, und err, \
        err stream|http2, net err, fetch failed, failed to fetch, . load failed ., \
        . terminated ., network|socket|connect|connection|disconnected|unreachable|dns|tls|ssl, \
        broken pipe, premature* close*, other side closed, unexpected eof, \
        incomplete|truncated .. read|stream|response|body, error reading|decoding .. response|stream, \
        stream|request .. ended|closed|disconnected|interrupted .. without|before|unexpectedly|prematurely",
    ),
    (
        Overloaded,
        "unavailable, bad gateway, internal .. error|exception, \
        server error, server had an error, loading model, model .. loading, model not ready, \
        crash*, process|runner|engine|worker .. terminated|stopped|exited|died|dead, \
        upstream, temporar*, try again, please retry",
    ),
    (
        InvalidRequest,
        "http 4*, invalid|unsupported|malformed|validation|unrecognized, bad request, \
        must|required, unexpected role, not support*|found|allowed|permitted|exist, \
        request .. not valid, please ensure, too large, \
        image*|pdf|document*|attachment* & EXCESS, messages N content",
    ),
];

pub(super) fn of(words: &Words) -> ErrorKind {
    RULES.iter().find(|(_, phrases)| words.has(phrases)).map_or(Unknown, |&(kind, _)| kind)
}
