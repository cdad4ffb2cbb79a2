//! What both games ask of their past.

/// The keys that come more than once, sorted.
pub(crate) fn repeated(keys: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut keys: Vec<u64> = keys.collect();
    keys.sort_unstable();
    keys.chunk_by(u64::eq).filter_map(|same| same.get(1).copied()).collect()
}
