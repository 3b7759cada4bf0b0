//! Old tool results, call arguments, images and documents become stubs.

use super::old_parts;
use crate::Result;
use crate::compaction::draft::Draft;
use crate::ledger::Kind;

/// A stub costs about half of this, so smaller parts are not worth the loss.
const MIN_TOKENS: f64 = 120.0;

/// Stubs all the old parts of these `kinds`: the cache is lost from the first edit on, so stopping
/// early would only bring the next compaction closer.
pub(super) async fn run(draft: &mut Draft<'_>, recent: usize, kinds: &[Kind]) -> Result<()> {
    let min_tokens =
        if kinds.contains(&Kind::Media) { 0.0 } else { MIN_TOKENS * draft.meter.profile.ratio };
    let mut parts = old_parts(draft, recent, kinds, draft.meter.fixed(min_tokens));
    // Only an excerpt can get any smaller by being stubbed.
    parts.retain(|&at| draft.fold.edit_at(at).is_none() || draft.part(at).kind == Kind::Result);
    draft.stub(&parts).await
}
