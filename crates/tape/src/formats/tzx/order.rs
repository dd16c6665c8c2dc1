//! The order in which a .tzx plays its blocks, with its loops, jumps and calls.

use super::blocks::{Block, id};
use crate::MAX_FILE_BYTES;

pub(super) struct Order<'a> {
    file: &'a [u8],
    /// Where each block starts, and whether it has been played.
    blocks: Vec<(u32, bool)>,
    next: usize,
    /// The first block of the loop, and how many more times it is to be played.
    repeat: Option<(usize, u16)>,
    /// The call block, and the calls that it has yet to make.
    caller: Option<(usize, &'a [[u8; 2]])>,
    /// Each choice on a menu ends with a jump past the others. No one chooses, so all are played.
    has_menu: bool,
    /// Loops may make a tape no longer than a file could be.
    bytes_left: u64,
    is_endless: bool,
}

impl<'a> Order<'a> {
    /// Also gives the bytes after the last whole block.
    pub(super) fn of(file: &'a [u8], first: usize) -> (Self, &'a [u8]) {
        let (mut blocks, mut rest) = (Vec::new(), &file[first..]);
        while !rest.is_empty() {
            let offset = file.len() - rest.len();
            if Block::next(&mut rest, offset).is_err() {
                break;
            }
            blocks.push((offset as u32, false));
        }
        let order = Self {
            file,
            blocks,
            next: 0,
            repeat: None,
            caller: None,
            has_menu: false,
            bytes_left: MAX_FILE_BYTES,
            is_endless: false,
        };
        (order, rest)
    }

    /// What the user should know of the order, once it has ended.
    pub(super) fn warning(&self) -> Option<String> {
        if self.is_endless {
            return Some("the tape goes round and round; it is cut where it starts again".into());
        }
        let is_data = |offset: u32| matches!(self.file[offset as usize], id::CSW | id::GENERALIZED);
        let mut blocks = self.blocks.iter();
        let (offset, _) = blocks.find(|&&(offset, played)| !played && is_data(offset))?;
        Some(format!(
            "the tape never plays its data block at byte {offset}, so that is left out"
        ))
    }

    /// Goes to the block that is so many from the one at `index`. Outside the file, the tape ends.
    fn go(&mut self, index: usize, distance: [u8; 2]) {
        self.next = index.wrapping_add_signed(i16::from_le_bytes(distance).into());
    }

    fn call_next(&mut self, index: usize, calls: &'a [[u8; 2]]) {
        self.next = index + 1;
        if let Some((&distance, later)) = calls.split_first() {
            self.caller = Some((index, later));
            self.go(index, distance);
        }
    }

    fn follow(&mut self, index: usize, block: &Block<'a>) {
        let word = block.fixed.first_chunk().copied().unwrap_or_default();
        match block.id {
            id::MENU => self.has_menu = true,
            id::JUMP if self.has_menu => {}
            id::JUMP => {
                self.go(index, word);
                let is_circle = self.blocks.get(self.next).is_some_and(|next| next.1);
                // With no count to run down, it would all happen again.
                if is_circle && self.repeat.is_none() && self.caller.is_none() {
                    self.is_endless = true;
                    self.next = self.blocks.len();
                }
            }
            id::LOOP_START => self.repeat = Some((index + 1, u16::from_le_bytes(word))),
            id::LOOP_END => {
                if let Some((first, count @ 2..)) = self.repeat.take() {
                    (self.next, self.repeat) = (first, Some((first, count - 1)));
                }
            }
            id::CALL => self.call_next(index, block.body.as_chunks().0),
            id::RETURN => {
                if let Some((index, calls)) = self.caller.take() {
                    self.call_next(index, calls);
                }
            }
            _ => {}
        }
    }
}

impl<'a> Iterator for Order<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        let index = self.next;
        let (offset, played) = self.blocks.get_mut(index)?;
        let (offset, was_played) = (*offset as usize, std::mem::replace(played, true));
        let block = Block::next(&mut &self.file[offset..], offset).ok()?;
        if was_played {
            // Even an empty block takes time and memory.
            let cost = block.body.len() as u64 + 64;
            let Some(left) = self.bytes_left.checked_sub(cost) else {
                self.is_endless = true;
                return None;
            };
            self.bytes_left = left;
        }
        self.next = index + 1;
        self.follow(index, &block);
        Some(block)
    }
}
