use trapline_core::jungle::{
    Chase, Game, IllegalMove, Move, Rules, Side, Square, WATER, den, traps,
};

use crate::state::Action;
use crate::view::{Choice, Forbidden, Marks, PieceView, Quiet, SquareView, View};

pub(crate) fn view(game: &Game) -> View {
    let position = game.position();
    let choice = |legal: Move| Choice {
        from: legal.from.to_string(),
        to: legal.to.to_string(),
        kind: "move",
        captures: position.captured_by(legal).is_some(),
        action: Action::Move(legal.to_string()),
    };
    let forbidden = |listed: Move| {
        let rule = match game.check(listed) {
            Err(IllegalMove::ChaseSevenThree { .. }) => Chase::SevenThree,
            Err(IllegalMove::ChaseSeventeenFive { .. }) => Chase::SeventeenFive,
            _ => return None,
        };
        Some(Forbidden {
            from: listed.from.to_string(),
            to: listed.to.to_string(),
            rule: rule.name(),
        })
    };
    let limit = game.rules().no_capture_limit().map(u32::from);
    View {
        files: Square::FILES,
        squares: Square::ALL.map(|square| square_view(game, square)).into(),
        counts: Side::ALL.map(|side| position.by_side(side).len()),
        choices: game.legal_moves().into_iter().map(choice).collect(),
        forbidden: position.legal_moves().into_iter().filter_map(forbidden).collect(),
        last: game.moves().last().copied().map(marks).unwrap_or_default(),
        switches: switches(game.rules()),
        quiet: Some(Quiet { plies: position.quiet_plies(), limit }),
        ..View::of(game)
    }
}

pub(crate) fn marks(chosen: Move) -> Marks {
    let trail = vec![chosen.from.to_string(), chosen.to.to_string()];
    Marks { text: chosen.to_string(), trails: vec![trail], ..Marks::default() }
}

fn square_view(game: &Game, square: Square) -> SquareView {
    let owner =
        (Side::ALL.into_iter()).find(|&side| den(side) == square || traps(side).contains(square));
    let terrain = match owner {
        Some(side) if den(side) == square => "den",
        Some(_) => "trap",
        None if WATER.contains(square) => "water",
        None => "land",
    };
    let piece = game.position().piece_at(square).map(|piece| PieceView {
        side: piece.side.name(),
        role: piece.role.name(),
        rank: game.rules().rank(piece.role),
        frozen: false,
    });
    SquareView { name: square.to_string(), terrain, owner: owner.map(Side::name), piece }
}

fn switches(rules: Rules) -> Vec<(&'static str, String)> {
    macro_rules! named {
        ($($name:ident),+) => { vec![$((stringify!($name), rules.$name().to_string())),+] };
    }
    let mut switches = named![
        elephant_takes_rat,
        dog_over_wolf,
        rats_fight_in_water,
        rats_fight_across_bank,
        water_rat_takes_elephant,
        own_rat_blocks_jump,
        own_traps_weaken,
        trapped_pieces_attack,
        equals_both_die,
        repetition_draw,
        lion_jumps,
        tiger_jumps,
        leopard_jumps,
        chase
    ];
    let limit = rules.no_capture_limit().map_or("none".into(), |plies| plies.to_string());
    switches.push(("no_capture_limit", limit));
    switches
}
