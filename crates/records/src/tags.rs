//! A record's tags.

use std::fmt;

/// Names with their text, in the order of the file.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tags {
    /// Each name, then its text. In one allocation, they are quick to hand to another thread.
    joined: String,
    /// Where each name and its text end.
    ends: Vec<[usize; 2]>,
}

impl Tags {
    /// The text of a tag. The name's case does not matter.
    pub fn get(&self, name: &str) -> Option<&str> {
        let [start, end] = self.ends[self.find(name)?];
        Some(&self.joined[start..end])
    }

    /// Gives a tag this text. A new name goes last. The name's case does not matter.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let (name, value) = (name.into(), value.into());
        let Some(at) = self.find(&name) else { return self.push(&name, &value) };
        let [start, old_end] = self.ends[at];
        self.joined.replace_range(start..old_end, &value);
        for end in &mut self.ends[at..].as_flattened_mut()[1..] {
            *end = *end - old_end + start + value.len();
        }
    }

    /// Each name with its text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.spans()
            .map(|[start, middle, end]| (&self.joined[start..middle], &self.joined[middle..end]))
    }

    /// No tags, but room for so many, with so many bytes in all.
    pub(crate) fn with_capacity(tags: usize, bytes: usize) -> Self {
        Self { joined: String::with_capacity(bytes), ends: Vec::with_capacity(tags) }
    }

    pub(crate) fn push(&mut self, name: &str, value: &str) {
        self.joined.extend([name, value]);
        self.ends.push([self.joined.len() - value.len(), self.joined.len()]);
    }

    pub(crate) const fn len(&self) -> usize {
        self.ends.len()
    }

    fn find(&self, name: &str) -> Option<usize> {
        let (joined, name) = (self.joined.as_bytes(), name.as_bytes());
        self.spans().position(|[start, end, _]| joined[start..end].eq_ignore_ascii_case(name))
    }

    /// Where each name starts, and where it and its text end.
    fn spans(&self) -> impl Iterator<Item = [usize; 3]> {
        let span = |start: &mut usize, &[middle, end]: &[usize; 2]| {
            Some([std::mem::replace(start, end), middle, end])
        };
        self.ends.iter().scan(0, span)
    }
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(given: I) -> Self {
        let mut tags = Self::default();
        given.into_iter().for_each(|(name, value)| tags.push(&name.into(), &value.into()));
        tags
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::Tags;

    #[test]
    fn a_text_of_another_length_leaves_the_other_tags_whole() {
        let mut tags = Tags::from_iter([("Red", "甲"), ("", ""), ("Blue", "b"), ("Round", "")]);
        for (name, value) in [("RED", ""), ("blue", "乙丙"), ("Round", "12"), ("Site", "x")] {
            tags.set(name, value);
        }
        let expected = [("Red", ""), ("", ""), ("Blue", "乙丙"), ("Round", "12"), ("Site", "x")];
        assert!(tags.iter().eq(expected));
        assert_eq!((tags.get("BLUE"), tags.get("Blu")), (Some("乙丙"), None));
        assert_eq!(tags, Tags::from_iter(expected));
    }
}
