//! Finding file paths and URLs in free text.

const MAX_LENGTH: usize = 240;

/// Without a folder, only these endings tell a file name from `object.field`. In order.
const EXTENSIONS: &[&str] = &[
    "c", "cc", "cfg", "conf", "cpp", "cs", "css", "csv", "dart", "docx", "env", "go", "gradle",
    "h", "hpp", "html", "ini", "ipynb", "java", "jpg", "js", "json", "jsonl", "jsx", "kt", "lock",
    "lua", "md", "mdx", "mjs", "mod", "pdf", "php", "png", "pptx", "proto", "py", "rb", "rs",
    "rst", "scss", "sh", "sql", "svg", "swift", "tf", "toml", "ts", "tsx", "txt", "vue", "xlsx",
    "xml", "yaml", "yml", "zip",
];

#[derive(Debug, PartialEq)]
pub(super) enum Mention<'a> {
    Path(&'a str),
    Url(&'a str),
}

pub(super) fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            // Every path and URL has a dot or a slash, and most words have neither.
            let at = from + memchr::memchr2(b'.', b'/', &text.as_bytes()[from..])?;
            let start = from + text[from..at].trim_end_matches(is_in_path).len();
            let scheme =
                ["http:", "https:"].into_iter().find(|scheme| text[from..start].ends_with(scheme));
            let scheme = scheme.filter(|_| text[start..].starts_with("//"));
            let rest = text[at..].trim_start_matches(if scheme.is_some() {
                is_in_url
            } else {
                is_in_path
            });
            from = text.len() - rest.len();
            let word = text[start - scheme.map_or(0, str::len)..from]
                .trim_end_matches(['.', ':', '\\', '-']);
            if word.len() <= MAX_LENGTH && scheme.is_some() {
                return Some(Mention::Url(word));
            } else if (4..=MAX_LENGTH).contains(&word.len()) && is_path(word) {
                return Some(Mention::Path(word));
            }
        }
    })
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '/' | '\\' | '.' | '_' | '-' | '~' | '@' | '+')
}

fn is_in_url(c: char) -> bool {
    c.is_ascii_graphic()
        && !matches!(
            c,
            '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | ','
        )
}

fn is_path(word: &str) -> bool {
    // This runs for every `object.field` in a listing of code, so it looks at bytes.
    let bytes = word.as_bytes();
    let name_start = memchr::memrchr2(b'/', b'\\', bytes).map_or(0, |slash| slash + 1);
    let extension = memchr::memrchr(b'.', bytes)
        .filter(|&dot| dot > name_start)
        .map_or("", |dot| &word[dot + 1..]);
    let is_known = || EXTENSIONS.binary_search(&extension).is_ok();
    let is_likely = (1..=8).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_rooted = || {
        ["/", "./", "../", "~/"].iter().any(|root| word.starts_with(root))
            && !word.starts_with("//")
    };
    match memchr::memchr_iter(b'/', bytes).count() {
        0 => is_likely && is_known(),
        1 => is_likely || is_known(),
        _ => is_likely || is_known() || is_rooted(),
    }
}

#[cfg(test)]
mod tests {
    use super::Mention::{Path, Url};
    use super::*;

    #[test]
    fn the_extensions_are_in_order() {
        assert!(EXTENSIONS.is_sorted());
    }

    #[test]
    fn finds_paths_and_urls_but_not_code() {
        let text = "src/a.rs:12: see (docs/설계.md), README.md. self.count and/or 1/2/2024 /etc/hosts https://x.example/a?b=1.";
        let expected = [
            Path("src/a.rs"),
            Path("docs/설계.md"),
            Path("README.md"),
            Path("/etc/hosts"),
            Url("https://x.example/a?b=1"),
        ];
        assert_eq!(mentions(text).collect::<Vec<_>>(), expected);
    }
}
