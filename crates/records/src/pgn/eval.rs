//! An engine's score inside a comment: `[%eval 0.35]`, `[%eval 35]` or `[%eval #-3]`.

use trapline_core::{Player, WON_SCORE};

pub(super) const OPENING: &str = "[%eval";

const WON: u32 = WON_SCORE.unsigned_abs();

/// A score of this many plies from [`WON`], or more, claims no forced result.
const MAX_PLIES: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(super) enum Eval {
    /// The winner, and how many moves of its own it needs.
    Forced(Player, u32),
    Decimal(i32),
    /// Hundredths in Arimaa, as Howdah has them, and whole units in Jungle, as PGN has.
    Whole(i32),
}

impl Eval {
    /// The last score in a comment, and the comment without any.
    pub(super) fn extract(comment: &str) -> Option<(Self, String)> {
        let (mut last, mut kept, mut done) = (None, Vec::new(), 0);
        for (start, _) in comment.match_indices(OPENING) {
            let inside = &comment[start + OPENING.len()..];
            let Some(end) = inside.find(['[', ']']) else { break };
            if let Some(eval) =
                Self::read(&inside[..end]).filter(|_| inside[end..].starts_with(']'))
            {
                kept.push(comment[done..start].trim());
                (last, done) = (Some(eval), start + OPENING.len() + end + 1);
            }
        }
        kept.push(comment[done..].trim());
        kept.retain(|part| !part.is_empty());
        Some((last?, kept.join(" ")))
    }

    /// A search's depth may follow the score, after a comma.
    fn read(text: &str) -> Option<Self> {
        let text = text.split(',').next()?.trim();
        if let Some(moves) = text.strip_prefix('#') {
            let winner = if moves.starts_with('-') { Player::Second } else { Player::First };
            let moves = moves.parse::<i32>().ok()?.unsigned_abs();
            return (moves <= MAX_PLIES / 2).then_some(Self::Forced(winner, moves));
        }
        text.parse().ok().map(Self::Whole).or_else(|| {
            let hundredths = (text.parse::<f64>().ok()? * 100.0).round();
            (f64::from(hundredths as i32) == hundredths).then_some(Self::Decimal(hundredths as i32))
        })
    }

    /// `mover` is to move in the position that is judged.
    pub(super) fn score(self, mover: Player, is_arimaa: bool) -> i32 {
        match self {
            Self::Forced(winner, moves) => {
                let score = (WON - (2 * moves).saturating_sub(u32::from(winner == mover))) as i32;
                if winner == Player::First { score } else { -score }
            }
            Self::Whole(units) if !is_arimaa => units.saturating_mul(100),
            Self::Decimal(score) | Self::Whole(score) => score,
        }
    }
}

/// The command that is read back as exactly this score.
pub(super) fn text(score: i32, mover: Player, is_arimaa: bool) -> String {
    let (winner, sign) = if score < 0 { (Player::Second, "-") } else { (Player::First, "") };
    let size = score.unsigned_abs();
    let moves =
        WON.checked_sub(size).filter(|&plies| plies < MAX_PLIES).map(|plies| plies.div_ceil(2));
    match moves.filter(|&moves| Eval::Forced(winner, moves).score(mover, is_arimaa) == score) {
        Some(moves) => format!("{OPENING} #{sign}{moves}]"),
        None if is_arimaa => format!("{OPENING} {score}]"),
        None => format!("{OPENING} {sign}{}.{:02}]", size / 100, size % 100),
    }
}
