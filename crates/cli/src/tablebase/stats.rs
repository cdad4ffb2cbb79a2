use std::io::Write;

use serde_json::json;
use trapline_tablebase::{Material, Tablebase, Totals};

use super::summary;
use crate::failure::Failure;

pub(super) fn stats(
    tables: &Tablebase,
    endings: &[Material],
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let all = Vec::from_iter(tables.endings());
    let pieces = |ending: &Material| ending.pieces().count();
    let groups = match endings {
        [] => Vec::from_iter(all.chunk_by(|a, b| pieces(a) == pieces(b))),
        _ => endings.chunks(1).collect(),
    };
    let total = |group: &&[Material]| group.iter().map(|&ending| tables.totals(ending)).sum();
    let totals = groups.iter().map(total).collect::<Result<Vec<Totals>, _>>()?;
    let rows = groups.iter().zip(totals);
    if as_json {
        let rows = rows.map(|(group, totals)| {
            json!({
                "pieces": pieces(&group[0]),
                "ending": (!endings.is_empty()).then(|| group[0].to_string()),
                "endings": group.len(),
                "positions": totals.positions(),
                "wins": totals.wins,
                "losses": totals.losses,
                "draws": totals.draws,
                "longest_win": totals.longest_win,
                "longest_loss": totals.longest_loss,
            })
        });
        let report = json!({
            "rules": tables.rules().to_string(),
            "tables": tables.files().count(),
            "bytes": tables.files().map(|(_, bytes)| bytes).sum::<u64>(),
            "totals": Vec::from_iter(rows),
        });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{}", summary(tables))?;
    writeln!(
        out,
        "pieces  endings    positions         wins       losses        draws  longest win"
    )?;
    for (group, totals @ Totals { wins, losses, draws, longest_win, .. }) in rows {
        let name =
            if endings.is_empty() { pieces(&group[0]).to_string() } else { group[0].to_string() };
        let (count, positions) = (group.len(), totals.positions());
        writeln!(
            out,
            "{name:6} {count:8} {positions:12} {wins:12} {losses:12} {draws:12} {longest_win:12}"
        )?;
    }
    Ok(())
}
