//! How good the learned clauses are, lately and in the long run.

/// The means are over about this many clauses.
const BULK_SPAN: f32 = 256.0;
const RECENT_SPAN: f32 = 32.0;
const USUAL_SPAN: f32 = 4096.0;

/// The first few clauses say little, so `bulk` begins as if it had seen this many empty ones.
const BULK_PRIOR: f32 = 8.0;

/// A dive is astray once it has had this many conflicts, and its glue is this many times the usual.
const SHORTEST_DIVE: u32 = 10;
const ASTRAY: f32 = 1.1;

#[derive(Default)]
pub(crate) struct Quality {
    /// About how many literals the latest clauses have had, times their glue.
    pub(crate) bulk: f32,
    recent_glue: f32,
    usual_glue: f32,
    clauses: f32,
    /// How many of the clauses are from the present dive.
    pub(super) in_dive: u32,
}

impl Quality {
    pub(super) fn note(&mut self, length: usize, glue: u32) {
        let glue = glue as f32;
        (self.clauses, self.in_dive) = (self.clauses + 1.0, self.in_dive.saturating_add(1));
        self.bulk += (length as f32 * glue - self.bulk) / BULK_SPAN.min(self.clauses + BULK_PRIOR);
        self.recent_glue += (glue - self.recent_glue) / RECENT_SPAN;
        self.usual_glue += (glue - self.usual_glue) / USUAL_SPAN.min(self.clauses);
    }

    /// Whether this dive teaches less than is usual, so that a new one would do better (Audemard and Simon
    /// 2012).
    pub(crate) fn is_astray(&self) -> bool {
        self.in_dive >= SHORTEST_DIVE && self.recent_glue > ASTRAY * self.usual_glue
    }
}
