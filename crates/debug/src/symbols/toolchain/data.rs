//! Which labels are on bytes and which on words. No tool's output says, but the source does.

use std::collections::BTreeMap;

use zeddy_session::Symbols;

use super::statement::Statement;
use crate::symbols::source_map::SourceMap;

/// By address, the bytes in each value there.
pub(super) fn sizes(source_map: &SourceMap, symbols: &Symbols) -> BTreeMap<u16, u16> {
    // sjasmplus puts a label's module before its name.
    let mut by_ending = BTreeMap::<_, Vec<_>>::new();
    for name in symbols.names() {
        let ending = name.rsplit('.').next().unwrap_or(name);
        by_ending
            .entry(ending)
            .or_default()
            .extend(symbols.addresses(name));
    }
    let mut sizes = BTreeMap::new();
    for file in source_map.files() {
        let (mut labels, mut outer) = (Vec::new(), "");
        for statement in file
            .lines()
            .iter()
            .map(|it| Statement::parse(it, |_| false))
        {
            if let Some(label) = statement.label {
                outer = if label.starts_with('.') { outer } else { label };
                let local = symbols.address(&format!("{outer}{label}"));
                labels.extend(match by_ending.get(label.trim_start_matches('.')) {
                    Some(addresses) if addresses.len() == 1 => Some(addresses[0]),
                    _ => symbols.address(label).or(local),
                });
            }
            let size = match &*statement.word {
                "" => continue,
                "db" | "defb" | "dm" | "defm" | "byte" => Some(1),
                "dw" | "defw" | "word" => Some(2),
                _ => None,
            };
            sizes.extend(
                labels
                    .drain(..)
                    .filter_map(|address| Some((address, size?))),
            );
        }
    }
    sizes
}
