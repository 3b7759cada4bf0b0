//! Derives the exact counter's tables from tiktoken-rs, so that loading them takes no work.

#[cfg(feature = "exact")]
#[path = "src/tokens/exact/layout.rs"]
mod layout;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "exact")]
    tables::write_all();
}

#[cfg(feature = "exact")]
mod tables {
    use std::cmp::Reverse;
    use std::path::Path;

    use regex_syntax::hir::{Class, HirKind};
    use tiktoken_rs::CoreBPE;

    use crate::layout::{self, Group, class};

    pub fn write_all() {
        write_classes();
        if cfg!(feature = "o200k_base") {
            write_vocabulary("o200k_base", tiktoken_rs::o200k_base_singleton());
        }
        if cfg!(feature = "cl100k_base") {
            write_vocabulary("cl100k_base", tiktoken_rs::cl100k_base_singleton());
        }
    }

    fn write(name: &str, bytes: &[u8]) {
        std::fs::write(Path::new(&std::env::var("OUT_DIR").unwrap()).join(name), bytes).unwrap();
    }

    /// Takes the classes from the oracle's own regex engine, so both know one Unicode version.
    fn write_classes() {
        let mut classes = vec![class::SYMBOL; char::MAX as usize + 1];
        for (pattern, class) in [
            (r"[\p{Lu}\p{Lt}]", class::UPPER),
            (r"\p{Ll}", class::LOWER),
            (r"[\p{Lm}\p{Lo}]", class::UNCASED),
            (r"\p{M}", class::MARK),
            (r"\p{N}", class::NUMBER),
            (r"\s", class::BLANK),
            (r"[\r\n]", class::NEWLINE),
        ] {
            let parsed = regex_syntax::parse(pattern).unwrap();
            let HirKind::Class(Class::Unicode(set)) = parsed.kind() else { unreachable!() };
            for range in set.ranges() {
                classes[range.start() as usize..=range.end() as usize].fill(class);
            }
        }
        let mut pages: Vec<&[u8]> = Vec::new();
        let mut index = Vec::new();
        for page in classes.chunks(layout::PAGE) {
            let number = pages.iter().position(|known| *known == page).unwrap_or_else(|| {
                pages.push(page);
                pages.len() - 1
            });
            index.push(u8::try_from(number).unwrap());
        }
        write("class.index", &index);
        write("class.pages", &pages.concat());
    }

    struct Token {
        rank: u32,
        bytes: Vec<u8>,
        hash: u64,
    }

    fn write_vocabulary(name: &str, oracle: &CoreBPE) {
        // A gap in the ranks separates the ordinary tokens from the special ones.
        let tokens = (0..).map_while(|rank| Some((rank, oracle.decode_bytes(&[rank]).ok()?)));
        let mut buckets: Vec<Vec<Token>> = (0..layout::BUCKETS).map(|_| Vec::new()).collect();
        let mut counts = [0; layout::LONGEST_TOKEN + 1];
        for (rank, bytes) in tokens {
            let hash = layout::hash(layout::head(&bytes, 0..bytes.len()), &bytes);
            counts[bytes.len()] += 1;
            buckets[layout::bucket(hash)].push(Token { rank, bytes, hash });
        }

        let mut size = 0;
        let groups: Vec<Group> = (counts.iter().enumerate())
            .map(|(length, count)| {
                let group = Group { start: size, slots: count + count / 64 + 1 };
                size += group.slots * (layout::RANK_BYTES + length) as u32;
                group
            })
            .collect();
        let mut slots = vec![layout::EMPTY; size as usize + layout::HEAD];
        let mut pilots = vec![[0; 2]; layout::BUCKETS];
        // The fullest buckets go first, while there is most room.
        buckets.sort_by_key(|bucket| Reverse(bucket.len()));
        for bucket in buckets.iter().filter(|bucket| !bucket.is_empty()) {
            let pilot = (0..=u16::MAX).find(|&pilot| place(bucket, pilot, &groups, &mut slots));
            pilots[layout::bucket(bucket[0].hash)] = pilot.expect("a pilot fits").to_le_bytes();
        }

        let groups = groups.iter().map(|group| format!("{group:?},"));
        write(&format!("{name}.groups"), format!("[{}]", groups.collect::<String>()).as_bytes());
        write(&format!("{name}.pilots"), pilots.as_flattened());
        write(&format!("{name}.slots"), &slots);
    }

    /// Writes a bucket's tokens, if `pilot` sends each to a free slot of its own.
    fn place(bucket: &[Token], pilot: u16, groups: &[Group], slots: &mut [u8]) -> bool {
        let mut places = Vec::new();
        for Token { bytes, hash, .. } in bucket {
            let at = groups[bytes.len()].slot(*hash, pilot, bytes.len());
            if slots[at + layout::RANK_BYTES - 1] != layout::EMPTY || places.contains(&at) {
                return false;
            }
            places.push(at);
        }
        for (token, at) in bucket.iter().zip(places) {
            let entry = [&token.rank.to_le_bytes()[..layout::RANK_BYTES], &token.bytes].concat();
            slots[at..at + entry.len()].copy_from_slice(&entry);
        }
        true
    }
}
