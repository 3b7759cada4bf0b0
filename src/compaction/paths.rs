//! Finding file paths and URLs in free text.

const MAX_LENGTH: usize = 240;

/// Without a folder, only these endings tell a file name from `object.field`.
const EXTENSIONS: &str = "c cc cfg conf cpp cs css csv dart docx env go gradle h hpp html ini ipynb java jpg js \
    json jsonl jsx kt lock lua md mdx mjs mod pdf php png pptx proto py rb rs rst scss sh sql svg swift tf toml ts \
    tsx txt vue xlsx xml yaml yml zip";

#[derive(Debug, PartialEq)]
pub(super) enum Mention<'a> {
    Path(&'a str),
    Url(&'a str),
}

pub(super) fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    let ends_word = |c: char| {
        c.is_whitespace() || c.is_control() || "\"'`<>()[]{}|,;→，。：；（）「」“”".contains(c)
    };
    text.split(ends_word).filter(|word| word.len() > 3 && word.contains(['.', '/'])).flat_map(
        |word| {
            let url = word
                .find("http")
                .map(|start| word[start..].trim_end_matches(['.', ':', '\\']))
                .filter(|url| url.contains("://"));
            let pieces = if url.is_some() { "" } else { word }
                .split(|c: char| !c.is_alphanumeric() && !"/\\._-~@+".contains(c));
            let paths = pieces
                .map(|piece| piece.trim_end_matches(['.', '\\', '-']))
                .filter(|piece| is_path(piece));
            url.filter(|url| url.len() <= MAX_LENGTH)
                .map(Mention::Url)
                .into_iter()
                .chain(paths.map(Mention::Path))
        },
    )
}

fn is_path(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    let extension = name
        .rsplit_once('.')
        .filter(|(stem, _)| !stem.is_empty())
        .map_or("", |(_, extension)| extension);
    let is_known = || EXTENSIONS.split(' ').any(|known| known == extension);
    let is_likely = (1..=8).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_rooted = ["/", "./", "../", "~/"].iter().any(|root| word.starts_with(root))
        && !word.starts_with("//");
    let shaped = match word.matches('/').count() {
        0 => is_likely && is_known(),
        1 => is_likely || is_known(),
        _ => is_likely || is_known() || is_rooted,
    };
    shaped && word.len() <= MAX_LENGTH
}

#[cfg(test)]
mod tests {
    use super::Mention::{Path, Url};
    use super::*;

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
