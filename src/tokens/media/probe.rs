//! Reads an attachment as it streams past, keeping none of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::Media;
use super::jpeg::Jpeg;
use super::pdf::Pdf;

/// Characters decoded at a time. The first batch holds any header that names a format.
const BATCH: usize = 2048;

/// Takes base64 or a `data:` URL in chunks of any size, in bounded memory.
///
/// ```
/// use contextfold::tokens::media::{Media, Probe};
///
/// let mut probe = Probe::default();
/// probe.feed(b"data:image/gif;base64,R0lGODlhgAL");
/// probe.feed(b"gAQAAADs=");
/// assert_eq!(probe.finish(), Media::Image { size: Some((640, 480)) });
/// ```
#[derive(Default)]
pub struct Probe {
    source: Source,
    pending: Vec<u8>,
    content: Option<Content>,
    bytes: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Unread,
    Base64,
    /// A `data:` URL that is not base64.
    Plain,
    Link,
}

enum Content {
    Image(Option<(u32, u32)>),
    Jpeg(Jpeg),
    Pdf(Pdf),
    Text,
    Unknown,
}

impl Probe {
    /// Reads the next chunk.
    pub fn feed(&mut self, base64_chunk: &[u8]) {
        let mut rest = base64_chunk;
        while !rest.is_empty() && !self.is_settled() {
            let (batch, later) = rest.split_at(rest.len().min(BATCH - self.pending.len()));
            self.pending.extend_from_slice(batch);
            rest = later;
            if self.pending.len() == BATCH {
                self.decode(false);
            }
        }
    }

    /// What the chunks held.
    pub fn finish(mut self) -> Media {
        self.decode(true);
        let bytes = self.bytes;
        match self.content {
            Some(Content::Image(size) | Content::Jpeg(Jpeg { size, .. })) => {
                Media::Image { size: size.filter(|&(width, height)| width > 0 && height > 0) }
            }
            Some(Content::Pdf(pdf)) => Media::Document { pages: pdf.pages(bytes) },
            Some(Content::Text) => Media::Text { bytes },
            Some(Content::Unknown) | None => Media::Unknown { bytes },
        }
    }

    /// Whether the rest can go unread.
    fn is_settled(&self) -> bool {
        let content = self.content.as_ref();
        self.source == Source::Link
            || matches!(
                content,
                Some(Content::Image(_) | Content::Jpeg(Jpeg { size: Some(_), .. }))
            )
    }

    fn decode(&mut self, last: bool) {
        let mut text = std::mem::take(&mut self.pending);
        if self.source == Source::Unread {
            self.source = strip_scheme(&mut text);
        }
        match self.source {
            Source::Base64 => {
                keep_standard_alphabet(&mut text);
                let whole = text.len() / 4 * 4;
                let length = if last { text.len() * 3 / 4 } else { whole / 4 * 3 };
                if last {
                    text.resize(text.len().next_multiple_of(4), b'A');
                } else {
                    self.pending = text.split_off(whole);
                }
                let mut bytes = [0; BATCH];
                if STANDARD_NO_PAD.decode_slice(&text, &mut bytes).is_ok() {
                    self.read(&bytes[..length]);
                }
            }
            Source::Plain => self.read(&text),
            Source::Link | Source::Unread => {}
        }
    }

    fn read(&mut self, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        self.bytes += bytes.len() as u64;
        match self.content.get_or_insert_with(|| recognise(bytes)) {
            Content::Jpeg(jpeg) => jpeg.feed(bytes),
            Content::Pdf(pdf) => pdf.feed(bytes),
            _ => {}
        }
    }
}

/// Base64 has no colon, so one marks a URL.
fn strip_scheme(text: &mut Vec<u8>) -> Source {
    if !text.contains(&b':') {
        return Source::Base64;
    }
    let header = text.split(|&byte| byte == b',').next().unwrap_or_default().to_ascii_lowercase();
    if !header.trim_ascii().starts_with(b"data:") {
        return Source::Link;
    }
    text.drain(..text.len().min(header.len() + 1));
    if header.trim_ascii().ends_with(b"base64") { Source::Base64 } else { Source::Plain }
}

/// Maps URL-safe base64 to the standard kind, and drops padding and line breaks.
fn keep_standard_alphabet(text: &mut Vec<u8>) {
    text.retain_mut(|byte| {
        match *byte {
            b'-' => *byte = b'+',
            b'_' => *byte = b'/',
            _ => {}
        }
        byte.is_ascii_alphanumeric() || matches!(*byte, b'+' | b'/')
    });
}

fn recognise(head: &[u8]) -> Content {
    if head.starts_with(&[0xff, 0xd8, 0xff]) {
        Content::Jpeg(Jpeg::default())
    } else if imagesize::image_type(head).is_ok() {
        let size = imagesize::blob_size(head).ok();
        Content::Image(size.map(|size| (size.width as u32, size.height as u32)))
    } else if head.windows(5).any(|window| window == b"%PDF-") {
        Content::Pdf(Pdf::default())
    } else if is_text(head) {
        Content::Text
    } else {
        Content::Unknown
    }
}

/// Binary formats all have control bytes near their start; text in any 8-bit encoding has none.
fn is_text(head: &[u8]) -> bool {
    head.len() >= 64 && !head.iter().any(|byte| matches!(byte, 0..=8 | 14..=26))
}

#[cfg(test)]
mod tests {
    use miniz_oxide::deflate::compress_to_vec_zlib;

    use super::*;

    fn encode(bytes: &[u8]) -> String {
        let mut text = vec![0; bytes.len() * 2 + 4];
        let length = STANDARD_NO_PAD.encode_slice(bytes, &mut text).unwrap();
        String::from_utf8_lossy(&text[..length]).into_owned()
    }

    fn probe(text: &str, chunk: usize) -> Media {
        let mut probe = Probe::default();
        text.as_bytes().chunks(chunk).for_each(|chunk| probe.feed(chunk));
        probe.finish()
    }

    /// Reads `parts` in every spelling and several chunk sizes, which must agree.
    fn read(parts: &[&[u8]]) -> Media {
        let text = encode(&parts.concat());
        let lines: Vec<_> = text.as_bytes().chunks(76).map(String::from_utf8_lossy).collect();
        let media = probe(&text, usize::MAX);
        for spelling in [
            format!("DATA:application/octet-stream;BASE64,{text}=="),
            text.replace('+', "-").replace('/', "_"),
            lines.join("\r\n"),
        ] {
            for chunk in [1, 7, BATCH, 100_000] {
                assert_eq!(probe(&spelling, chunk), media);
            }
        }
        media
    }

    const VGA: Media = Media::Image { size: Some((640, 480)) };

    #[test]
    fn reads_png_gif_and_webp_headers() {
        assert_eq!(read(&[b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x02\x80\0\0\x01\xe0\x08\x02"]), VGA);
        assert_eq!(read(&[b"GIF89a\x80\x02\xe0\x01\0\0\0;"]), VGA);
        assert_eq!(read(&[b"RIFF\0\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\x7f\x02\0\xdf\x01\0"]), VGA);
    }

    #[test]
    fn finds_a_jpeg_size_behind_metadata_and_its_thumbnail() {
        let mut exif = b"\xff\xe1\xff\xff\xff\xd8\xff\xc0\0\x11\x08\0\x10\0\x10".to_vec();
        exif.resize(0xffff + 2, 0xff);
        let frame = b"\xff\xff\xc2\0\x11\x08\x01\xe0\x02\x80\x03";
        assert_eq!(read(&[b"\xff\xd8", &exif, &exif, frame]), VGA);
        assert_eq!(read(&[b"\xff\xd8", &exif]), Media::Image { size: None });
    }

    #[test]
    fn counts_plain_and_compressed_pages() {
        let plain = b"%PDF-1.7\n<</Type/Pages/Count 902>> <</Type /Page>> <</Type\n/Page/A 1>>";
        let objects: String =
            (0..900).map(|n| format!("<</Type/Page/Contents {n} 0 R>>")).collect();
        let stream = compress_to_vec_zlib(objects.as_bytes(), 6);
        let open = b"<</Type/ObjStm/Filter/FlateDecode>>stream\r\n";
        assert_eq!(read(&[plain]), Media::Document { pages: 2 });
        assert_eq!(
            read(&[plain, open, &stream, b"\nendstream", open, &stream, b"\nendstream"]),
            Media::Document { pages: 1802 }
        );
    }

    #[test]
    fn prices_an_unreadable_pdf_by_its_length() {
        let open = b"%PDF-1.7\n<</Type/ObjStm>>stream\n";
        assert_eq!(read(&[open, &[0xa7; 50_000]]), Media::Document { pages: 3 });
    }

    #[test]
    fn tells_text_from_other_files_and_links() {
        assert_eq!(read(&["a,b\n가,나\n".repeat(500).as_bytes()]), Media::Text { bytes: 6000 });
        assert_eq!(read(&[b"RIFF\0\0\0\0WAVEfmt ", &[0; 985]]), Media::Unknown { bytes: 1001 });
        assert_eq!(probe(&format!("data:,{}", "x".repeat(5000)), 9), Media::Text { bytes: 5000 });
        for link in ["https://example.com/a,b.png", "gs://bucket/a.pdf", "", "data:"] {
            assert_eq!(probe(link, 3), Media::Unknown { bytes: 0 });
        }
    }
}
