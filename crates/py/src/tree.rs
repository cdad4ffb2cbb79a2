//! What `trapline.Node` stands on.

use pyo3::prelude::*;
use trapline_records::{NodeId, Notes, Record};

use crate::any_game;
use crate::records::{self, Parts};

/// A node's comment, intro, marks and score.
type NoteFields = (Option<String>, Option<String>, Vec<u8>, Option<i32>);

/// The moves of a tree, whose nodes are numbers. Use `trapline.Node`.
#[pyclass(module = "trapline._native")]
pub(crate) struct Tree(trapline_records::Tree);

#[pymethods]
impl Tree {
    /// The tree of a `trapline.Record`.
    #[staticmethod]
    fn of_record(record: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(records::record_of(record)?.tree()))
    }

    #[staticmethod]
    fn of_game(game: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(trapline_records::Tree::new(any_game::from_python(game)?)))
    }

    fn played(&self, node: usize) -> Option<&str> {
        self.0.played(NodeId(node))
    }

    fn parent(&self, node: usize) -> Option<usize> {
        self.0.parent(NodeId(node)).map(|parent| parent.0)
    }

    fn children(&self, node: usize) -> Vec<usize> {
        self.0.children(NodeId(node)).iter().map(|child| child.0).collect()
    }

    fn game<'py>(&self, py: Python<'py>, node: usize) -> PyResult<Bound<'py, PyAny>> {
        any_game::to_python(py, self.0.game(NodeId(node)))
    }

    /// With `is_new`, the child is a new one even if another plays the same move.
    fn add(&mut self, node: usize, played: &str, is_new: bool) -> PyResult<usize> {
        let node = NodeId(node);
        let child =
            if is_new { self.0.add_variation(node, played) } else { self.0.add(node, played) };
        let refusal = |why| records::exception_of(&why, format_args!("cannot add {played}: {why}"));
        child.map(|child| child.0).map_err(refusal)
    }

    fn promote(&mut self, node: usize) {
        self.0.promote(NodeId(node));
    }

    fn remove(&mut self, node: usize) {
        self.0.remove(NodeId(node));
    }

    fn notes(&self, node: usize) -> NoteFields {
        let Notes { comment, intro, marks, score, .. } = self.0[NodeId(node)].clone();
        (comment, intro, marks, score)
    }

    fn set_notes(&mut self, node: usize, fields: NoteFields) {
        let notes = &mut self.0[NodeId(node)];
        (notes.comment, notes.intro, notes.marks, notes.score) = fields;
    }

    fn record_fields<'py>(&self, py: Python<'py>) -> PyResult<Parts<'py>> {
        records::parts(py, Record::from(&self.0))
    }
}
