//! How providers shrink an image and cut it into squares.

/// An image's sides. No formula depends on which way up it is.
#[derive(Clone, Copy)]
pub struct Pixels {
    long: f64,
    short: f64,
}

impl Pixels {
    pub fn new((width, height): (u32, u32)) -> Self {
        Self { long: width.max(height).into(), short: width.min(height).into() }
    }

    fn shrink(self, scale: f64) -> Self {
        let side = |length: f64| (length * scale.min(1.0)).round().max(1.0);
        Self { long: side(self.long), short: side(self.short) }
    }

    fn fit(self, edge: u32) -> Self {
        self.shrink(f64::from(edge) / self.long)
    }

    fn squares(self, side: f64) -> u32 {
        ((self.long / side).ceil() * (self.short / side).ceil()) as u32
    }

    /// OpenAI's 512-pixel tiles.
    pub fn tiles(self) -> u32 {
        let fitted = self.fit(2048);
        fitted.shrink(768.0 / fitted.short).squares(512.0)
    }

    /// OpenAI's 32-pixel patches, with no side over `edge` and no more than `budget` of them.
    pub fn patches(self, edge: u32, budget: u32) -> u32 {
        let fitted = self.fit(edge);
        if fitted.squares(32.0) <= budget {
            return fitted.squares(32.0);
        }
        let scale = (1024.0 * f64::from(budget) / (fitted.long * fitted.short)).sqrt();
        // The nudge keeps an exact number of patches from rounding down.
        let whole = |side: f64| (side * scale / 32.0 + 1e-9).floor().max(1.0) * 32.0 / side;
        fitted.shrink(whole(fitted.long).min(whole(fitted.short))).squares(32.0).min(budget)
    }

    /// Claude's 28-pixel patches, of the largest size within both limits.
    pub fn claude_patches(self, edge: u32, budget: u32) -> u32 {
        let sizes = (1..=edge.min(self.long as u32)).rev();
        sizes.map(|edge| self.fit(edge).squares(28.0)).find(|&cost| cost <= budget).unwrap_or(1)
    }

    pub fn gemini_tiles(self) -> u32 {
        if self.long <= 384.0 {
            return 1;
        }
        // The published rule is approximate, and has no bound for a thin strip.
        self.squares((self.short / 1.5).floor().max(1.0)).min(64)
    }
}
