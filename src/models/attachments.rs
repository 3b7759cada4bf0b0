//! Which attachments a tool's result may carry. A provider rejects the whole request over any
//! other, and goes on rejecting it for as long as the result is in the history.

use super::Vendor;

/// Anthropic's limit, in base64. It also applies where the request could reach any vendor.
const MAX_IMAGE_LENGTH: usize = 5 << 20;

/// What to tell the model instead, if `vendor`'s API would refuse this attachment.
pub fn withholding(vendor: Vendor, media_type: &str, base64_length: usize) -> Option<&'static str> {
    let (kind, subtype) = media_type.split_once('/').unwrap_or_default();
    let is_accepted = match (vendor, kind, subtype) {
        (_, "application", "pdf") => true,
        (Vendor::Google, "image", "png" | "jpeg" | "webp" | "heic" | "heif") => true,
        (Vendor::Google, kind, _) => matches!(kind, "audio" | "video" | "text"),
        (_, "image", "png" | "jpeg" | "gif" | "webp") => {
            vendor == Vendor::OpenAi || base64_length <= MAX_IMAGE_LENGTH
        }
        _ => false,
    };
    (!is_accepted).then_some("[An attachment of this type or size cannot be shown to you.]")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_vendor_gets_only_what_it_accepts() {
        let accepting = |media_type, length| {
            [Vendor::Anthropic, Vendor::OpenAi, Vendor::Google, Vendor::Other]
                .map(|vendor| withholding(vendor, media_type, length).is_none())
        };
        assert_eq!(accepting("application/pdf", 9 << 20), [true; 4]);
        assert_eq!(accepting("image/png", 9 << 20), [false, true, true, false]);
        assert_eq!(accepting("image/gif", 100), [true, true, false, true]);
        assert_eq!(accepting("audio/wav", 100), [false, false, true, false]);
        assert_eq!(accepting("image/svg+xml", 100), [false; 4]);
    }
}
