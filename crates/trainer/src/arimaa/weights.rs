//! Rows of weights, as the engine's file has them.

use trapline_search::training::arimaa::ONE;

pub(super) fn read<const WIDTH: usize>(bytes: &[u8]) -> Vec<[f32; WIDTH]> {
    let weight = |pair| f32::from(i16::from_le_bytes(pair)) / f32::from(ONE);
    bytes.as_chunks().0.as_chunks::<WIDTH>().0.iter().map(|row| row.map(weight)).collect()
}

pub(super) fn write<const WIDTH: usize>(rows: &[[f32; WIDTH]]) -> Vec<u8> {
    let bytes = |weight: &f32| ((weight * f32::from(ONE)).round() as i16).to_le_bytes();
    rows.as_flattened().iter().flat_map(bytes).collect()
}
