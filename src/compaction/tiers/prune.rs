//! The middle of the history becomes the digest in the note.

use crate::Result;
use crate::compaction::budget::Budget;
use crate::compaction::draft::Draft;

pub(super) async fn run(draft: &mut Draft<'_>, recent: usize, budget: &Budget) -> Result<()> {
    let mut cut = recent;
    loop {
        draft.fold_to(cut, budget).await?;
        draft.write_note(budget).await?;
        // A long summary or loaded skills can leave less for the newest exchanges than was planned.
        let excess = draft.price() - budget.goal;
        let kept: f64 =
            (cut..draft.scene.history.len()).map(|index| draft.message_price(index)).sum();
        let later = draft.possible_cuts().get(1).copied().max(draft.cut_leaving(kept - excess));
        match later {
            Some(later) if excess > 0.0 && later > cut => cut = later,
            _ => return Ok(()),
        }
    }
}
