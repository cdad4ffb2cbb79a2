//! A solution as one small number, for a position whose no-capture count is 0.

use trapline_core::jungle::{Solution, Value};

/// 0 for a draw, the plies of a win, or minus one more than the plies of a loss.
pub(crate) type Code = i16;

pub(crate) const DRAW: Code = 0;
pub(crate) const MAX_PLIES: u8 = u8::MAX;

pub(crate) const fn win(plies: u8) -> Code {
    plies as Code
}

pub(crate) const fn loss(plies: u8) -> Code {
    !(plies as Code)
}

pub(crate) const fn solution(code: Code) -> Solution {
    match code {
        DRAW => Solution::DRAW,
        1.. => Solution { value: Value::Win, plies: code as u32 },
        _ => Solution { value: Value::Loss, plies: !code as u32 },
    }
}
