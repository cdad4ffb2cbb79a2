//! What generic code needs to hand a game's values to Python.

use std::io;

use pyo3::prelude::*;
use trapline_arena::Server;
use trapline_core::{arimaa, jungle};
use trapline_search::{Bot, Searchable};

use super::networks::Networks;
use crate::errors::Raise;
use crate::values;

pub(super) type Slot<G> = Option<Box<dyn Bot<G> + Send>>;

#[derive(Default)]
pub(crate) struct Bots {
    arimaa: Slot<arimaa::Game>,
    jungle: Slot<jungle::Game>,
}

pub(crate) trait Exposed: Searchable<Error: Raise> {
    type PyMove: for<'py> IntoPyObject<'py>;
    type PyPosition: for<'py> IntoPyObject<'py>;

    fn wrap_move(chosen: Self::Move) -> Self::PyMove;
    fn wrap_position(position: Self::Position) -> Self::PyPosition;
    fn read_move(value: &Bound<'_, PyAny>) -> PyResult<Self::Move>;
    fn slot(bots: &mut Bots) -> &mut Slot<Self>;
    fn network(networks: &Networks) -> Option<&Self::Evaluator>;
    /// Speaks the game's protocol on the standard streams.
    fn serve(server: Server<impl Bot<Self>>) -> io::Result<()>;
}

macro_rules! expose {
    ($game:ident, $protocol:ident) => {
        impl Exposed for $game::Game {
            type PyMove = values::$game::Move;
            type PyPosition = crate::$game::Position;

            fn wrap_move(chosen: Self::Move) -> Self::PyMove {
                values::$game::Move(chosen)
            }

            fn wrap_position(position: Self::Position) -> Self::PyPosition {
                crate::$game::Position(position)
            }

            fn read_move(value: &Bound<'_, PyAny>) -> PyResult<Self::Move> {
                values::$game::Move::read(value)
            }

            fn slot(bots: &mut Bots) -> &mut Slot<Self> {
                &mut bots.$game
            }

            fn network(networks: &Networks) -> Option<&Self::Evaluator> {
                networks.$game.as_ref()
            }

            fn serve(server: Server<impl Bot<Self>>) -> io::Result<()> {
                server.$protocol(io::stdin(), io::stdout())
            }
        }
    };
}

expose!(arimaa, aei);
expose!(jungle, uci);
