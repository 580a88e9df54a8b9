//! Cutting a tree into the pieces of a shard.
//!
//! Checkpoints number these pieces, so no constant here can change within a format version.

use alloc::{vec, vec::Vec};

use super::Shard;
use super::agenda::Task;
use crate::walk::{Halt, Next, Position, Share, Visit, Walk};
use crate::{Status, Tree};

/// With this many subtrees dealt to each shard, their sizes even out.
const PIECES_PER_SHARD: u64 = 256;
/// A tree that stays thin is cut where it has this many nodes above the cut for each piece wanted.
const NODES_PER_PIECE: u64 = 16;
/// A tree that is very wide is cut only as far as this many moves for each piece wanted.
const WIDEST: u64 = 256;
const MOST_PIECES: u64 = 1 << 22;
const DEEPEST: usize = 256;

/// The pieces of `shard`: subtrees at one depth, and the single nodes above them, each kind dealt
/// out in turn. Whatever a very wide tree has beyond them goes to the last shard.
pub(super) fn pieces<P: Tree>(problem: &P, shard: Shard) -> Vec<Task> {
    if shard == Shard::WHOLE {
        return vec![Task::whole()];
    }
    let (index, count) = (u64::from(shard.index()), u64::from(shard.count()));
    let wanted = (count * PIECES_PER_SHARD).min(MOST_PIECES);
    let cut = cut_depth(problem, wanted);
    let (mut walk, most) = (Walk::new(problem), wanted * WIDEST);
    let (mut pieces, mut subtrees, mut singles) = (Vec::new(), 0, 0);
    while walk.steps() < most && walk.burst(most, &mut |_| Visit::Pause).0 == Halt::Paused {
        let is_subtree = walk.depth() == cut && walk.status() != Status::Dead;
        let (dealt, next, share) = if is_subtree {
            walk.skip_children();
            (&mut subtrees, Next::Node, walk.share_here())
        } else {
            (&mut singles, Next::NodeAlone, Share::NOTHING)
        };
        *dealt += 1;
        if deal(*dealt - 1, count) == index {
            let position = Position::only(walk.indices(), next);
            pieces.push(Task { position, share });
        }
    }
    if index == count - 1 {
        pieces.extend(Task::rest_of(&walk));
    }
    pieces
}

/// Each round of dealing starts at a scattered shard. Otherwise, in a tree whose branching divides
/// the number of shards, one shard would get all the first children.
fn deal(piece: u64, count: u64) -> u64 {
    let scattered = (piece / count).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    (piece + ((scattered * count) >> 32)) % count
}

/// The first depth with `wanted` living nodes, or the widest above where the search for one ends.
fn cut_depth<P: Tree>(problem: &P, wanted: u64) -> usize {
    let (mut widest, mut cut) = (0, 0);
    for depth in 1..=DEEPEST {
        let (mut walk, mut width) = (Walk::new(problem), 0);
        let (halt, _) = walk.burst(wanted * WIDEST, &mut |node| {
            if node.depth < depth {
                return Visit::Descend;
            }
            width += u64::from(node.status != Status::Dead);
            if width < wanted {
                Visit::SkipChildren
            } else {
                Visit::Pause
            }
        });
        if width >= widest {
            (widest, cut) = (width, depth);
        }
        if halt != Halt::Done || width == 0 || walk.steps() > wanted * NODES_PER_PIECE {
            break;
        }
    }
    cut
}
