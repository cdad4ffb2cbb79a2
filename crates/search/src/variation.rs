//! The best line from each node on the path being searched.

pub(crate) struct Variations<T>(Vec<Vec<T>>);

impl<T: Copy> Variations<T> {
    /// Room for nodes up to this height, exclusive.
    pub(crate) fn new(heights: usize) -> Self {
        Self(vec![Vec::new(); heights + 1])
    }

    #[inline]
    pub(crate) fn clear(&mut self, height: usize) {
        self.0[height].clear();
    }

    /// Makes a node's line this choice, and then the line of the node that it leads to.
    #[inline]
    pub(crate) fn extend(&mut self, height: usize, choice: T) {
        if let [line, rest, ..] = &mut self.0[height..] {
            line.clear();
            line.push(choice);
            line.extend_from_slice(rest);
        }
    }

    pub(crate) fn from(&self, height: usize) -> &[T] {
        &self.0[height]
    }
}
