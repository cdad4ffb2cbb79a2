//! Positions as the network sees them, each with the result that it should expect.

use trapline_search::training::jungle::{INPUTS, OUTPUTS};

/// The words that stand before a sample's inputs: their count, then output, fading and target.
const HEADER: usize = 4;
const ONE: f32 = u16::MAX as f32;

#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    /// As the side to move sees them.
    pub(crate) inputs: &'a [u16],
    pub(crate) output: usize,
    /// What the search multiplies the evaluation by.
    pub(crate) fading: f32,
    /// The mover's share of a point.
    pub(crate) target: f32,
}

/// Samples of varying length, end to end.
#[derive(Default)]
pub(crate) struct Samples {
    words: Vec<u16>,
    starts: Vec<usize>,
}

impl Samples {
    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn push(&mut self, sample: Sample<'_>) {
        let [fading, target] = [sample.fading, sample.target].map(|share| (share * ONE) as u16);
        self.starts.push(self.words.len());
        self.words.extend([sample.inputs.len() as u16, sample.output as u16, fading, target]);
        self.words.extend(sample.inputs);
    }

    pub(crate) fn get(&self, index: usize) -> Sample<'_> {
        let words = &self.words[self.starts[index]..];
        Sample {
            inputs: &words[HEADER..][..words[0].into()],
            output: words[1].into(),
            fading: f32::from(words[2]) / ONE,
            target: f32::from(words[3]) / ONE,
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.starts.extend(other.starts.iter().map(|start| start + self.words.len()));
        self.words.extend(&other.words);
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// `None` unless the bytes are whole samples for the network.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let words: Vec<u16> = pairs.iter().map(|pair| u16::from_le_bytes(*pair)).collect();
        let (mut starts, mut start) = (Vec::new(), 0);
        while let Some(&count) = words.get(start) {
            let sample = words.get(start..start + HEADER + usize::from(count))?;
            let fits = sample[HEADER..].iter().all(|&input| usize::from(input) < INPUTS);
            (fits && usize::from(sample[1]) < OUTPUTS).then_some(())?;
            starts.push(start);
            start += sample.len();
        }
        Some(Self { words, starts })
    }
}
