//! Each provider's published price for an image or a page.

use super::Media;
use super::pixels::Pixels;
use crate::models::line::{Line, Size};

/// The top of Anthropic's typical range for the text on a page.
const TEXT_PER_PAGE: u32 = 3000;
/// A US Letter page at 100 dots per inch.
const PAGE: (u32, u32) = (850, 1100);
/// An image of unknown size costs the most of these: the shape with most tiles, and a large photo.
const COSTLY_SIZES: [(u32, u32); 2] = [(2048, 768), (4032, 3024)];
const TEXT_BYTES_PER_TOKEN: u64 = 2;
/// Audio at 64 kbit/s and 32 tokens a second. Higher rates, and most video, cost less per byte.
const OPAQUE_BYTES_PER_TOKEN: u64 = 250;

/// The resolution that a request asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The model's default.
    #[default]
    Auto,
    /// Low detail.
    Low,
    /// High detail.
    High,
    /// OpenAI's `original`, or Gemini's ultra-high.
    Original,
}

/// How one model charges for attachments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pricing(Line);

impl Pricing {
    /// The pricing of a model id, which may be dated or prefixed. An unknown model costs the most
    /// that the main providers charge.
    pub fn for_model(id: &str) -> Self {
        Self(Line::named(id))
    }

    /// The tokens that `media` adds to a request.
    pub fn cost(self, media: Media, detail: Detail) -> u32 {
        let image = |size| image(self.0, size, detail);
        let any_image = || COSTLY_SIZES.map(image).into_iter().max().unwrap_or(0);
        let per = |bytes: u64, rate| u32::try_from(bytes.div_ceil(rate)).unwrap_or(u32::MAX);
        match media {
            Media::Image { size: Some((width, height)) } => image((width.max(1), height.max(1))),
            Media::Image { size: None } => any_image(),
            Media::Document { pages } => pages.saturating_mul(self.page(detail)),
            Media::Text { bytes } => per(bytes, TEXT_BYTES_PER_TOKEN),
            Media::Unknown { bytes } => per(bytes, OPAQUE_BYTES_PER_TOKEN).max(any_image()),
        }
    }

    fn page(self, detail: Detail) -> u32 {
        match (self.0, detail) {
            (Line::Gemini((..3, _)), _) => 258,
            (Line::Gemini(_), Detail::Low) => 280 + TEXT_PER_PAGE,
            (Line::Gemini(_), Detail::Auto) => 560 + TEXT_PER_PAGE,
            (Line::Gemini(_), _) => 1120 + TEXT_PER_PAGE,
            (model, _) => image(model, PAGE, detail) + TEXT_PER_PAGE,
        }
    }
}

fn image(model: Line, size: (u32, u32), detail: Detail) -> u32 {
    let pixels = Pixels::new(size);
    let tiles =
        |base, tile| if detail == Detail::Low { base } else { base + tile * pixels.tiles() };
    let patches =
        |edge, budget, percent: u32| (pixels.patches(edge, budget) * percent).div_ceil(100);
    match model {
        Line::Claude(version) if version < (4, 7) => pixels.claude_patches(1568, 1568),
        Line::Claude(_) => pixels.claude_patches(2576, 4784),
        Line::Gemini((..3, _)) => 258 * pixels.gemini_tiles(),
        Line::Gemini(_) => match detail {
            Detail::Low => 280,
            Detail::Auto | Detail::High => 1120,
            Detail::Original => 2240,
        },
        Line::Gpt4o(Size::Mini) => tiles(2833, 5667),
        Line::Gpt((4, 1), Size::Mini) => patches(2048, 6144, 162),
        Line::Gpt((4, 1), Size::Nano) => patches(2048, 6144, 246),
        Line::Gpt4o(_) | Line::Gpt((..5, _), _) => tiles(85, 170),
        Line::Gpt((5, ..2), Size::Full) => tiles(70, 140),
        Line::Gpt((5, ..2), Size::Nano) => patches(2048, 6144, 150),
        Line::Gpt((5, ..4), _) => patches(2048, 6144, 120),
        Line::Gpt(version, _) => match detail {
            Detail::Low | Detail::High => patches(2048, 2500, 120),
            Detail::Auto if version < (5, 5) => patches(2048, 2500, 120),
            _ if version < (5, 6) => patches(6000, 10_000, 120),
            _ => patches(u32::MAX, 30_000, 120),
        },
        Line::Reasoner(4) => patches(2048, 6144, 172),
        Line::Reasoner(_) => tiles(75, 150),
        Line::Other => [Line::Claude((4, 7)), Line::Gpt4o(Size::Full), Line::Gemini((3, 0))]
            .map(|model| image(model, size, Detail::High))
            .into_iter()
            .fold(0, u32::max),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(id: &str, width: u32, height: u32, detail: Detail) -> u32 {
        Pricing::for_model(id).cost(Media::Image { size: Some((width, height)) }, detail)
    }

    #[test]
    fn matches_the_providers_examples() {
        for (id, width, height, detail, tokens) in [
            ("gpt-4o", 1024, 1024, Detail::High, 765),
            ("gpt-4o", 2048, 4096, Detail::Auto, 1105),
            ("gpt-4o", 4096, 8192, Detail::Low, 85),
            ("gpt-4o-mini", 512, 512, Detail::High, 8500),
            ("gpt-5.1", 1024, 1024, Detail::High, 630),
            ("o3", 1024, 1024, Detail::High, 675),
            ("gpt-4.1-mini", 1024, 1024, Detail::High, 1659),
            ("gpt-5.4", 1024, 1024, Detail::High, 1229),
            ("gpt-5.4", 2048, 2048, Detail::Auto, 3000),
            ("gpt-5.5", 2048, 2048, Detail::Auto, 4916),
            ("gpt-5.5", 6000, 6000, Detail::Original, 12_000),
            ("gpt-5.6", 4096, 4096, Detail::Auto, 19_661),
            ("claude-sonnet-4-5", 1000, 1000, Detail::Auto, 1296),
            ("claude-sonnet-4-5", 1920, 1080, Detail::Auto, 1560),
            ("claude-opus-4-7", 1920, 1080, Detail::Auto, 2691),
            ("gemini-2.5-pro", 384, 200, Detail::Auto, 258),
            ("gemini-2.5-pro", 960, 540, Detail::Auto, 1548),
            ("gemini-3-pro", 960, 540, Detail::Auto, 1120),
            ("gemini-3-pro", 960, 540, Detail::Low, 280),
        ] {
            assert_eq!(cost(id, width, height, detail), tokens, "{id} {width}×{height}");
        }
    }

    #[test]
    fn no_size_overflows_or_is_free() {
        let sides = [0, 1, 33, 5000, u32::MAX];
        for id in ["gpt-4o-mini", "gpt-5.2", "gpt-6", "claude", "gemini-2.0-flash", "llava"] {
            for (width, height) in sides.into_iter().flat_map(|w| sides.map(|h| (w, h))) {
                assert!((1..50_000).contains(&cost(id, width, height, Detail::Auto)), "{id}");
            }
        }
    }

    #[test]
    fn the_unknown_costs_no_less_than_the_known() {
        for id in ["gpt-4o", "gpt-5.4", "claude-haiku-4-5", "gemini-2.5-pro"] {
            let link = Pricing::for_model(id).cost(Media::Unknown { bytes: 0 }, Detail::Auto);
            assert!(link >= cost(id, 1920, 1080, Detail::Auto));
            assert!(cost("llava", 1920, 1080, Detail::Auto) >= cost(id, 1920, 1080, Detail::Auto));
        }
    }

    #[test]
    fn a_page_costs_its_text_and_its_picture() {
        let cost = |id| Pricing::for_model(id).cost(Media::Document { pages: 2 }, Detail::Auto);
        assert_eq!(cost("gemini-2.5-pro"), 2 * 258);
        assert_eq!(cost("claude-sonnet-4-5"), 2 * (3000 + 31 * 40));
    }
}
