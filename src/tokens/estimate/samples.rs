//! Generated text that no corpus has enough of, for fitting the estimate and for testing it.

use fastrand::Rng;

const HEX: &str = "0123456789abcdef";
const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn draw(rng: &mut Rng, alphabet: &str, length: usize) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

/// Machine-made data, which should be estimated closely.
pub fn data(rng: &mut Rng) -> String {
    let form = rng.u8(..8);
    let separator = ["", "\n", " ", ",", ", "][rng.usize(usize::from(form > 3)..5)];
    let width = rng.usize(2..9);
    let field = |rng: &mut Rng| match form {
        0 => draw(rng, HEX, 64),
        1 => draw(rng, &HEX.to_uppercase(), 40),
        2 | 3 => draw(rng, BASE64, 76),
        4 => [8, 4, 4, 4, 12].map(|length| draw(rng, HEX, length)).join("-"),
        5 => draw(rng, HEX, width),
        6 => rng.u64(..10u64.pow(2 * width as u32)).to_string(),
        _ => format!("{:.width$}", rng.f64() * 200.0 - 100.0),
    };
    let mut text = String::new();
    while text.len() < 2048 {
        text += &(field(rng) + separator);
    }
    text
}

/// Odd text, which may be overestimated but should not be underestimated.
pub fn noise(rng: &mut Rng) -> String {
    let ranges = [
        '\0'..='\x7f',
        '\t'..='\r',
        '!'..='~',
        '!'..='/',
        'a'..='z',
        'A'..='Z',
        '\u{80}'..='\u{36f}',
        'а'..='я',
        '\u{370}'..='\u{7ff}',
        '\u{900}'..='\u{1fff}',
        '\u{2000}'..='\u{2bff}',
        'ぁ'..='ヿ',
        '一'..='鿿',
        '가'..='힣',
        '\u{800}'..='\u{ffff}',
        '🌀'..='🫸',
        '\0'..=char::MAX,
    ];
    let range = &ranges[rng.usize(..ranges.len())];
    let size = [4, 16, 1000, 1000][rng.usize(..4)];
    let mut alphabet: String = (0..size).map(|_| rng.char(range.clone())).collect();
    alphabet += &[" ", " ", "\n", "\t"][rng.usize(..4)].repeat(size * rng.usize(..3) / 4);
    draw(rng, &alphabet, 1000)
}

#[test]
fn estimates_data_within_a_tenth() {
    assert_ratios(data, 0.9..1.1);
}

#[test]
fn the_margin_covers_odd_text() {
    assert_ratios(noise, 0.8..f64::MAX);
}

fn assert_ratios(generate: fn(&mut Rng) -> String, allowed: std::ops::Range<f64>) {
    let mut counter = crate::tokens::Counter::new(crate::tokens::Vocabulary::o200k_base());
    let mut rng = Rng::with_seed(2);
    let outside = (0..500).map(|_| generate(&mut rng)).filter_map(|text| {
        let ratio = f64::from(super::estimate(&text)) / counter.count(&text) as f64;
        (!allowed.contains(&ratio)).then(|| format!("{ratio:.2} for {:?}", format!("{text:.40}")))
    });
    let outside: Vec<String> = outside.collect();
    assert!(outside.is_empty(), "{outside:#?}");
}
