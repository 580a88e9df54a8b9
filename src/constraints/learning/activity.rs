//! Which atom has been in the most conflicts lately (Moskewicz et al. 2001).

use alloc::vec::Vec;

use super::atoms::Lit;

/// What is left of a conflict's weight after each later one. The first conflicts are met by chance, so they
/// fade faster.
const FIRST_DECAY: f64 = 0.85;
const LAST_DECAY: f64 = 0.95;
/// The one gives way to the other over about this many conflicts.
const DECAY_SPAN: f64 = 2048.0;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    score: f64,
    /// Its place in the heap, or `ABSENT`.
    place: u32,
    /// The truth that it had last.
    held: bool,
}

/// A binary heap of atoms, with the highest score on top. It has every open atom that has a score.
pub(super) struct Activity {
    entries: Vec<Entry>,
    heap: Vec<u32>,
    /// What the next conflict adds to a score. It grows, so that old conflicts fade.
    bump: f64,
    decay: f64,
}

impl Activity {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            heap: Vec::new(),
            bump: 1.0,
            decay: FIRST_DECAY,
        }
    }

    /// Credits an atom with the present conflict.
    #[inline]
    pub(super) fn bump(&mut self, atom: u32) {
        if self.entries.len() <= atom as usize {
            let fresh = Entry {
                score: 0.0,
                place: ABSENT,
                held: false,
            };
            self.entries.resize(atom as usize + 1, fresh);
        }
        let entry = &mut self.entries[atom as usize];
        entry.score += self.bump;
        let place = entry.place;
        if place != ABSENT {
            self.sift_up(place as usize, atom);
        }
    }

    pub(super) fn end_conflict(&mut self) {
        self.bump /= self.decay;
        self.decay += (LAST_DECAY - self.decay) / DECAY_SPAN;
        if self.bump > 1e100 {
            self.bump *= 1e-100;
            self.entries
                .iter_mut()
                .for_each(|entry| entry.score *= 1e-100);
        }
    }

    /// Notes that a literal which was true is open again.
    #[inline]
    pub(super) fn free(&mut self, lit: Lit) {
        if let Some(entry) = self.entries.get_mut(lit.atom() as usize) {
            entry.held = lit.is_positive();
            if entry.place == ABSENT && entry.score > 0.0 {
                self.heap.push(lit.atom());
                self.sift_up(self.heap.len() - 1, lit.atom());
            }
        }
    }

    /// Takes out the atom with the highest score, with the truth that it had last.
    pub(super) fn pop(&mut self) -> Option<Lit> {
        let (&top, last) = (self.heap.first()?, self.heap[self.heap.len() - 1]);
        self.heap.pop();
        if top != last {
            self.sift_down(last);
        }
        let entry = &mut self.entries[top as usize];
        entry.place = ABSENT;
        Some(Lit::new(top, entry.held))
    }

    #[inline(always)]
    fn score(&self, atom: u32) -> f64 {
        self.entries[atom as usize].score
    }

    #[inline(always)]
    fn put(&mut self, place: usize, atom: u32) {
        self.heap[place] = atom;
        self.entries[atom as usize].place = place as u32;
    }

    fn sift_up(&mut self, mut place: usize, atom: u32) {
        while place > 0 && self.score(self.heap[(place - 1) / 2]) < self.score(atom) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, atom);
    }

    /// Puts `atom` in the place of the top.
    fn sift_down(&mut self, atom: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = *self.heap.get(2 * place + 2).unwrap_or(&left);
            let child = 2 * place + 1 + usize::from(self.score(right) > self.score(left));
            if self.score(self.heap[child]) <= self.score(atom) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, atom);
    }
}
