//! The saved states that runs branch from, and the choice among them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;

use super::inputs::Site;
use super::knowledge::News;
use super::rollout::Origin;
use super::targets::{Target, Targets};
use super::walk::{Fork, Request};

/// What a run is taken to cost until it has come back.
const USUAL_FRAMES: u64 = 200;

/// A state this far from the start is half as likely to be chosen, since its scenarios are slow.
const DEEP_FRAMES: u64 = 30_000;

/// States that are kept for one reason. A state takes about 350 KB, so these bound the memory.
struct Shelf {
    entries: Vec<Rc<Entry>>,
    capacity: usize,
    /// Its part of the time.
    share: u64,
    spent: u64,
}

const FIRSTS: usize = 0;
const NEAREST: usize = 1;
const SIGHTS: usize = 2;
const LAUNCHES: usize = 3;

struct Entry {
    /// None starts the program with a new seed.
    fork: Option<Arc<Fork>>,
    site: Site,
    /// The frames that runs from it have taken.
    spent: Cell<u64>,
    /// The outcomes of IFs to which it is the nearest state.
    nearest_to: Cell<Vec<Target>>,
}

/// Says whom to charge for a run.
pub(super) struct Ticket(usize, Rc<Entry>);

pub(super) struct Corpus {
    shelves: [Shelf; 4],
    /// The frames spent from each site since it last gave a new target.
    barren: BTreeMap<Site, u64>,
}

impl Corpus {
    pub(super) fn new(depends_on_seed: bool) -> Self {
        let mut shelves = [(280, 5), (80, 3), (140, 2), (1, 1)].map(|(capacity, share)| Shelf {
            entries: Vec::new(),
            capacity,
            share,
            spent: 0,
        });
        let launch = Entry {
            fork: None,
            site: Site::default(),
            spent: Cell::default(),
            nearest_to: Cell::default(),
        };
        (shelves[LAUNCHES].entries).extend(depends_on_seed.then(|| Rc::new(launch)));
        Self {
            shelves,
            barren: BTreeMap::new(),
        }
    }

    /// None if there is nothing left to try.
    pub(super) fn pick(&mut self, random: &mut Rng) -> Option<(Origin, Ticket)> {
        let stocked =
            (self.shelves.iter_mut().enumerate()).filter(|(_, it)| !it.entries.is_empty());
        let (number, shelf) = stocked.min_by_key(|(_, shelf)| shelf.spent / shelf.share)?;
        let weight = |entry: &Rc<Entry>| {
            let barren = self.barren.get(&entry.site).copied().unwrap_or(0);
            let [own, site] = [entry.spent.get(), barren].map(|it| (it + USUAL_FRAMES) as f64);
            let depth = entry.fork.as_ref().map_or(0, |it| it.place.path.frames);
            1.0 / (own * site * (depth + DEEP_FRAMES) as f64)
        };
        let weights = Vec::from_iter(shelf.entries.iter().map(weight));
        let mut left = random.f64() * weights.iter().sum::<f64>();
        let place = weights.iter().position(|weight| {
            left -= weight;
            left <= 0.0
        });
        let place = place.unwrap_or(0);
        let entry = shelf.entries[place].clone();
        let origin = match &entry.fork {
            None => Origin::Launch(Some(random.u16(..))),
            Some(fork) => {
                // There is only one way on from it, and the run will bring back where that leads.
                if matches!(fork.place.request, Request::Busy) {
                    shelf.entries.remove(place);
                }
                Origin::Fork(fork.clone())
            }
        };
        let ticket = Ticket(number, entry);
        self.charge(&ticket, USUAL_FRAMES);
        Some((origin, ticket))
    }

    /// The states that are kept, from the fewest inputs up.
    pub(super) fn forks(&self) -> Vec<Arc<Fork>> {
        let entries = self.shelves.iter().flat_map(|shelf| &shelf.entries);
        let mut forks = Vec::from_iter(entries.filter_map(|entry| entry.fork.clone()));
        forks.sort_by_cached_key(|fork| fork.place.path.cost());
        forks.dedup_by(|a, b| Arc::ptr_eq(a, b));
        forks
    }

    pub(super) fn charge(&mut self, Ticket(shelf, entry): &Ticket, frames: u64) {
        self.shelves[*shelf].spent += frames;
        entry.spent.update(|spent| spent + frames);
        *self.barren.entry(entry.site).or_default() += frames;
    }

    /// Keeps a state for its news, and drops those that the news has overtaken.
    pub(super) fn add(&mut self, fork: Arc<Fork>, site: Site, news: &News, reached: &Targets) {
        let is_over = matches!(fork.place.request, Request::Over(_));
        self.shelves[NEAREST].entries.retain(|entry| {
            let mut targets = entry.nearest_to.take();
            targets.retain(|it| {
                !reached.contains(*it) && (is_over || !news.distances.contains_key(it))
            });
            let is_kept = !targets.is_empty();
            entry.nearest_to.set(targets);
            is_kept
        });
        if is_over {
            return;
        }
        let is_busy = matches!(fork.place.request, Request::Busy);
        let entry = Rc::new(Entry {
            site,
            // The longer a computation has gone on, the less likely it is to end.
            spent: Cell::new(if is_busy {
                4 * fork.place.busy_frames
            } else {
                0
            }),
            nearest_to: Cell::new(news.distances.keys().copied().collect()),
            fork: Some(fork),
        });
        let is_nearest = !news.distances.is_empty() && !is_busy;
        if is_nearest {
            self.shelve(NEAREST, entry.clone());
        }
        if !news.targets.is_empty() {
            self.barren.remove(&site);
            self.shelve(FIRSTS, entry);
        } else if !news.sights.is_empty() || !is_nearest {
            self.shelve(SIGHTS, entry);
        }
    }

    fn shelve(&mut self, number: usize, entry: Rc<Entry>) {
        // A shelf that has stood empty has no claim to the time that it missed.
        let stocked = self.shelves.iter().filter(|it| !it.entries.is_empty());
        let pace = stocked.map(|it| it.spent / it.share).min().unwrap_or(0);
        let shelf = &mut self.shelves[number];
        shelf.spent = shelf.spent.max(pace * shelf.share);
        if shelf.entries.len() >= shelf.capacity {
            let mut counts = BTreeMap::<Site, u64>::new();
            (shelf.entries.iter()).for_each(|it| *counts.entry(it.site).or_default() += 1);
            let least_needed = (shelf.entries.iter().enumerate().rev())
                .max_by_key(|(_, it)| (counts[&it.site], it.spent.get()));
            shelf
                .entries
                .remove(least_needed.map_or(0, |(place, _)| place));
        }
        shelf.entries.push(entry);
    }
}
