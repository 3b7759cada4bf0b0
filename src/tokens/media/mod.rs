//! What images and documents cost: [`Probe`] reads their size, [`Pricing`] turns it into tokens.

mod jpeg;
mod pdf;
mod pixels;
mod pricing;
mod probe;

pub use pricing::{Detail, Pricing};
pub use probe::Probe;

/// What an attachment's price depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Media {
    /// A PNG, JPEG, GIF, WebP or HEIF image.
    Image {
        /// Width and height in pixels, unless the header is damaged.
        size: Option<(u32, u32)>,
    },
    /// A PDF.
    Document {
        /// Its pages, at least one.
        pages: u32,
    },
    /// A text file, which providers put in the prompt as it is.
    Text {
        /// Its decoded length.
        bytes: u64,
    },
    /// Anything else, such as audio.
    Unknown {
        /// Its decoded length, or 0 for a link.
        bytes: u64,
    },
}
