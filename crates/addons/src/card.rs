//! The ZXpand's card and ROM, as the machine and its owner see them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::addon::Addon;
use crate::board_rom::Circuit;
use crate::connector::Addons;
use crate::zxpand::{CardFolder, CardNews, Change, Controller, Slot};

/// The addresses at which programs call the ZXpand's ROM. They lie over the font.
pub const ZXPAND_CALLS: [u16; 7] = [0x1FF2, 0x1FF4, 0x1FF6, 0x1FF8, 0x1FFA, 0x1FFC, 0x1FFE];

impl Addons {
    pub fn insert_card(&mut self, card: Option<Arc<dyn CardFolder>>) {
        self.devices.zxpand.card = Slot(card);
        if let Some(controller) = &mut self.devices.zxpand.controller {
            controller.insert(self.devices.zxpand.card.clone());
        }
    }

    /// What the program has done to the card in this run, by path.
    pub fn card_changes(&self) -> impl Iterator<Item = (&str, &Change)> {
        self.devices
            .zxpand
            .controller
            .iter()
            .flat_map(|controller| controller.changes())
    }

    /// Leaves only the changes that were `written`, and answers the program that the card is full.
    pub fn fail_card_write(&mut self, written: BTreeMap<String, Change>) {
        let zxpand = &mut self.devices.zxpand;
        if let Some(controller) = &mut zxpand.controller {
            zxpand.answer = controller.fail_write(written);
        }
    }

    #[inline]
    pub fn take_card_news(&mut self) -> Option<CardNews> {
        let news = self.devices.zxpand.controller.as_mut()?.take_news();
        (news != CardNews::default()).then_some(news)
    }

    /// The ZXpand's own ROM, if the user has given it and the program has not turned it off.
    pub fn zxpand_overlay(&self) -> Option<&[u8]> {
        let is_off = self
            .devices
            .zxpand
            .controller
            .as_ref()
            .is_some_and(|it| it.overlay_is_off);
        self.zxpand_rom().filter(|_| !is_off)
    }

    fn zxpand_rom(&self) -> Option<&[u8]> {
        let mut roms = self.board_roms.iter();
        Some(roms.find(|rom| rom.circuit == Circuit::Zxpand)?.image())
    }

    /// Whether a ZXpand is there, or would be plugged in, with no ROM of its own.
    pub fn may_stand_in_for_overlay(&self) -> bool {
        (self.watch.is_some() || self.fitted.has(Addon::Zxpand)) && self.zxpand_rom().is_none()
    }

    /// Code is about to run at `address`, in the font. Returns true if it is the ZXpand's.
    pub fn runs_zxpand_call(&mut self, address: u16) -> bool {
        if ZXPAND_CALLS.contains(&address) {
            self.plug_in_zxpand();
        }
        self.fitted.has(Addon::Zxpand) && self.may_stand_in_for_overlay()
    }

    /// Whether the name that BASIC's LOAD or SAVE has been given is for the card.
    pub fn card_claims(&mut self, name: &[u8], is_save: bool) -> bool {
        if !self.may_stand_in_for_overlay() {
            return false;
        }
        // A machine that has no use for the controller is left without one.
        let new = || Box::new(Controller::new(self.devices.zxpand.card.clone()));
        let mut controller = self.devices.zxpand.controller.clone().unwrap_or_else(new);
        let claims = controller.claims(name, is_save);
        if claims {
            self.devices.zxpand.controller = Some(controller);
            self.plug_in_zxpand();
        }
        claims
    }

    fn plug_in_zxpand(&mut self) {
        if let Some((_, mut watcher)) = self.detectors(0) {
            watcher.plug_in(Addon::Zxpand);
        }
    }
}
