//! Answers already found, each with the zone in which it holds. Keys are whole positions, not hashes.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::army::Army;
use super::man::offset;
use super::term::{Term, Zone};
use crate::board::{Role, Side};

const SHARDS: usize = 32;

/// A shard that grows past about this many bytes keeps at most an eighth of its answers.
const BYTES: usize = (200 << 20) / SHARDS;

pub type Key = SmallVec<[u8; 32]>;

/// The most moves within which White is known not to mate, and the fewest within which he does.
type Entry = [Option<(u32, Box<[Term]>)>; 2];

#[derive(Default)]
pub struct Memo([Mutex<(FxHashMap<Key, Entry>, usize)>; SHARDS]);

impl Memo {
    /// Among the positions that arise from one army, it names this one up to translation, or
    /// exactly if there is a border or a rank of promotion.
    pub fn key(army: &Army, turn: Side) -> Key {
        let mut key = Key::from_slice(&[turn as u8]);
        if !army.is_homogeneous() {
            army.centre().iter().for_each(|term| push_number(&mut key, term.value));
        }
        for man in &army.men {
            if man.taken {
                key.push(0);
                continue;
            }
            for term in offset(army.centre(), man.at) {
                match u8::try_from(term.value + 128) {
                    Ok(byte @ 2..) if term.is_constant() => key.push(byte),
                    _ => {
                        key.push(1);
                        for word in
                            [term.value, term.digits[0].cast_signed(), term.digits[1].cast_signed()]
                        {
                            push_number(&mut key, word);
                        }
                    }
                }
            }
        }
        if army.special.is_some() {
            for (_, man) in Side::BOTH.into_iter().flat_map(|side| army.of(side)) {
                let role = man.piece.role().map_or(0, Role::index);
                key.push(role.to_le_bytes()[0] << 1 | u8::from(man.is_unmoved));
            }
            for (at, centre) in army.en_passant.into_iter().flatten().zip(army.centre()) {
                push_number(&mut key, at - centre.value);
            }
        }
        key
    }

    /// Whether White mates within `depth`, if that is known.
    pub fn get(&self, key: &Key, depth: u32, zone: &mut Zone) -> Option<bool> {
        let (mates, rows) = match self.shard(key).0.get(key)? {
            [Some((most, rows)), _] if depth <= *most => (false, rows.clone()),
            [_, Some((least, rows))] if depth >= *least => (true, rows.clone()),
            _ => return None,
        };
        zone.rows.extend(rows);
        Some(mates)
    }

    pub fn put(&self, key: Key, depth: u32, mates: bool, rows: &[Term]) {
        let (entries, bytes) = &mut *self.shard(&key);
        if *bytes > BYTES {
            // The deepest answers cost the most, and are the fewest.
            let mut depths: Vec<_> = entries.values().map(deepest).collect();
            let place = depths.len() * 7 / 8;
            let least = *depths.select_nth_unstable(place).1;
            entries.retain(|_, entry| deepest(entry) > least);
            *bytes /= 8;
        }
        *bytes += 2 * size_of::<(Key, Entry)>() + key.len() + size_of_val(rows);
        entries.entry(key).or_default()[usize::from(mates)] = Some((depth, rows.into()));
    }

    fn shard(&self, key: &Key) -> MutexGuard<'_, (FxHashMap<Key, Entry>, usize)> {
        let byte = FxBuildHasher.hash_one(key).to_le_bytes()[4];
        self.0[usize::from(byte) % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn deepest(entry: &Entry) -> u32 {
    entry.iter().flatten().map(|(depth, _)| *depth).max().unwrap_or(0)
}

/// Seven bits to a byte, with the top bit set on all but the last.
fn push_number(key: &mut Key, mut number: i64) {
    while !(-64..64).contains(&number) {
        key.push(number.to_le_bytes()[0] | 0x80);
        number >>= 7;
    }
    key.push(number.to_le_bytes()[0] & 0x7f);
}
