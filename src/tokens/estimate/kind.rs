//! The kinds of character that the estimate tells apart.

#[derive(Clone, Copy)]
pub enum Kind {
    Lower,
    Upper,
    Digit,
    Space,
    Tab,
    Newline,
    Control,
    Quote,
    Stop,
    Comma,
    Colon,
    Underscore,
    Dash,
    Slash,
    Backslash,
    Open,
    Close,
    /// Symbols that draw lines, and so have long tokens.
    Rule,
    Symbol,
    Accented,
    Cyrillic,
    CyrillicUpper,
    /// Greek, Armenian, Hebrew, Arabic and Georgian.
    Alphabet,
    /// The scripts of South and South-East Asia.
    Abugida,
    Han,
    Kana,
    Hangul,
    WideStop,
    WideSymbol,
    /// Characters that take several tokens when alone, whatever their script.
    TwoTokens,
    ThreeTokens,
    FourTokens,
}

pub const KINDS: usize = Kind::FourTokens as usize + 1;

/// Two bits for each character up to the last emoji: the tokens that it takes alone, less one.
pub type Splits = [u8; 0x2_0000 / 4];

const ASCII: [(Kind, u8); 128] = {
    let mut table = [(Kind::Control, 0); 128];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = (of_ascii(byte), byte.to_ascii_lowercase());
        byte += 1;
    }
    table
};

const fn of_ascii(byte: u8) -> Kind {
    match byte {
        b'a'..=b'z' => Kind::Lower,
        b'A'..=b'Z' => Kind::Upper,
        b'0'..=b'9' => Kind::Digit,
        b' ' => Kind::Space,
        b'\t' => Kind::Tab,
        b'\n' | b'\r' => Kind::Newline,
        b'"' | b'\'' => Kind::Quote,
        b'.' => Kind::Stop,
        b',' | b';' => Kind::Comma,
        b':' => Kind::Colon,
        b'_' => Kind::Underscore,
        b'-' => Kind::Dash,
        b'/' => Kind::Slash,
        b'\\' => Kind::Backslash,
        b'(' | b'[' | b'{' | b'<' => Kind::Open,
        b')' | b']' | b'}' | b'>' => Kind::Close,
        b'=' | b'*' | b'#' => Kind::Rule,
        b'!'..=b'~' => Kind::Symbol,
        _ => Kind::Control,
    }
}

/// A character's kind, and its code with ASCII letters in lower case.
#[inline(always)]
pub fn of(character: char, splits: &Splits) -> (Kind, u32) {
    let code = character as usize;
    if let Some(&(kind, folded)) = ASCII.get(code) {
        return (kind, folded.into());
    }
    let script = SCRIPTS[(code / 16).min(SCRIPTS.len() - 1)];
    let extra = splits.get(code / 4).map_or(3, |bits| bits >> (code % 4 * 2) & 3);
    let kinds = [script, Kind::TwoTokens, Kind::ThreeTokens, Kind::FourTokens];
    (kinds[usize::from(extra)], character.into())
}

/// [`script`] for every sixteenth character, since its branches would be mispredicted.
static SCRIPTS: [Kind; 0x1000] = {
    let mut table = [Kind::WideSymbol; 0x1000];
    let mut row = 0;
    while row < table.len() {
        table[row] = script(row * 16);
        row += 1;
    }
    table
};

const fn script(code: usize) -> Kind {
    match code {
        0xac00..0xd7b0 => Kind::Hangul,
        0x4e00..0xa000 => Kind::Han,
        0x3040..0x3100 => Kind::Kana,
        0x430..0x530 => Kind::Cyrillic,
        0x400..0x430 => Kind::CyrillicUpper,
        0xc0..0x370 | 0x1e00..0x1f00 => Kind::Accented,
        0x370..0x900 | 0x10a0..0x1100 => Kind::Alphabet,
        0x900..0x1e00 => Kind::Abugida,
        0x2010..0x2030 | 0x3000..0x3020 | 0xff00..0xff20 => Kind::WideStop,
        _ => Kind::WideSymbol,
    }
}
