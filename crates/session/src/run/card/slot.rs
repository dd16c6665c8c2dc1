//! The emulator's side of the card: putting it in, and acting on the machine's news of it.

use std::sync::Arc;

use zeddy_addons::{CardFolder, CardNews, Change, Failure};

use crate::settings::SettingKey;
use crate::{Emulator, Error, Notice, Remedy, phrase};

use super::Card;

/// A program that tries one name after another is not followed for ever.
const MAX_REFUSALS_TOLD: usize = 20;

impl Emulator {
    pub(crate) fn open_card(&mut self) -> Result<(), Error> {
        let card = Card::for_run(self.source.as_deref(), &self.options)?;
        self.insert_card(card.map(Arc::new));
        Ok(())
    }

    /// Makes a copy a replay of `first`, as far as the card goes: it
    /// finds the files as that did, and writes none.
    pub(crate) fn share_card_of(&mut self, first: &Self) {
        self.options.card_is_scratch = true;
        self.insert_card(first.card.clone());
    }

    /// Whether the card's folder could not be given one of this run's changes.
    pub fn card_has_failed(&self) -> bool {
        self.card
            .as_ref()
            .is_some_and(|it| it.progress().has_failed)
    }

    fn insert_card(&mut self, card: Option<Arc<Card>>) {
        let folder = card.as_ref().map(|card| Arc::clone(&card.folder) as _);
        self.machine.insert_card(folder);
        self.card = card;
    }

    pub(crate) fn handle_card(&mut self, news: &CardNews) {
        self.write_card();
        let is_news = |refusal: &&(String, Failure)| {
            self.card.as_ref().is_none_or(|card| {
                let told = &mut card.progress().refusals;
                told.len() < MAX_REFUSALS_TOLD && told.insert((*refusal).clone())
            })
        };
        let Some((name, failure)) = news.refusal.as_ref().filter(is_news) else {
            return;
        };
        let cause = format!("the ZXpand refused \"{name}\": {failure}");
        self.notify(match (failure, &self.card) {
            (Failure::NoCard | Failure::WriteProtected, _) => Notice::new(cause)
                .advise(phrase!["give one with ", Remedy::Choose(SettingKey::Card)]),
            (Failure::NoFile | Failure::NoFolder, Some(card)) => card.explain_missing(&cause),
            (Failure::Exists, _) => {
                Notice::new(cause).advise("put > before the name to replace it")
            }
            _ => cause.into(),
        });
    }

    /// Gives the folder each of the machine's changes that it has not had, up to one that fails.
    pub(crate) fn write_card(&mut self) {
        let is_written =
            |card: &Arc<Card>| card.folder.is_writable() && !self.options.card_is_scratch;
        let Some(card) = self.card.clone().filter(is_written) else {
            return;
        };
        let mut changes: Vec<_> = self.machine.addons().card_changes().collect();
        // A file that is renamed is written before it is deleted.
        changes.sort_by_key(|(_, change)| **change == Change::Deleted);
        let failure =
            changes
                .into_iter()
                .find_map(|(path, change)| match card.write(path, change) {
                    Ok(news) => {
                        let notice = |news| Notice::new(news).naming(&card.folder.top.path);
                        self.notices.extend(news.map(notice));
                        None
                    }
                    Err(error) => Some(format!(
                        "{path} was not changed in {}: {error}",
                        card.folder.top.path.display()
                    )),
                });
        if let Some(failure) = failure {
            self.notify(
                Notice::new(failure)
                    .naming(&card.folder.top.path)
                    .advise("the program has been told that the card is full"),
            );
            card.progress().has_failed = true;
            self.machine
                .fail_card_write(card.progress().written.clone());
            self.note_change();
        }
    }
}
