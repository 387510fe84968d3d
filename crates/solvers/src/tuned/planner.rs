//! Decides when larger tables pay: it rents before it buys.
//!
//! Searching on weak tables is rent, and getting stronger ones is a purchase. The planner buys when
//! the work that stronger tables would save, on what is foreseen and on as much again as has been
//! done, is more than their price. So an easy board never pays for tables, and a long batch buys
//! early. Work is counted in nodes, not seconds, so one thread's choices are repeatable.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use npuzzle_core::Grid;

use crate::Stop;
use crate::job::Job;
use crate::patterns::{self, Cache, Choice, Frame, Partition, Pattern, Quote, Table};
use crate::resources::Limits;

/// Roughly what a node of the tuned search takes. It only rules out purchases that could not be
/// finished within a time limit.
const NODE_TIME: f64 = 30e-9;
/// No tables cost less, so up to here the planner does not even look at prices.
const LEAST_PRICE: f64 = 30_000.0;
/// Larger tables take minutes to build, and gain little, as each look-up grows slower.
const MOST_BYTES: usize = 1 << 30;

/// The tables in use for one frame.
pub(super) struct Stock {
    pub partitions: Vec<Vec<Arc<Table>>>,
    /// About how many times less work a search is than with linear conflict.
    pub strength: f64,
}

struct Offer {
    partitions: Vec<Partition>,
    strength: f64,
    quote: Quote,
}

/// The books for one frame. Work is in nodes, as it would be at strength 1.
struct Account {
    frame: Frame,
    stock: Option<Arc<Stock>>,
    /// What could still be bought; `None` if that has not been priced since the last purchase.
    offers: Option<Vec<Offer>>,
    /// Offers of this strength or more turned out not to fit in memory.
    too_strong: f64,
    buying: bool,
    boards: f64,
    work: f64,
}

/// What one board tells the planner before an iteration.
pub(super) struct Outlook {
    pub frame: Frame,
    pub lenses: usize,
    pub is_new_board: bool,
    /// Work done since it last asked, and work that it foresees, both at strength 1.
    pub done: f64,
    pub foreseen: f64,
}

pub(crate) struct Planner {
    cache: Option<Cache>,
    accounts: Mutex<Vec<Account>>,
    bought: Condvar,
}

impl Planner {
    pub fn new(cache: Option<Cache>) -> Planner {
        Planner { cache, accounts: Mutex::default(), bought: Condvar::new() }
    }

    /// Leaves in `stock` the tables to search with next, after buying better ones if they pay.
    pub(super) fn consult(
        &self,
        outlook: Outlook,
        stock: &mut Option<Arc<Stock>>,
        job: &mut Job,
    ) -> Result<(), Stop> {
        let mut accounts = self.accounts();
        let at = accounts.iter().position(|account| account.frame == outlook.frame);
        let at = at.unwrap_or_else(|| {
            accounts.push(Account::new(outlook.frame));
            accounts.len() - 1
        });
        accounts[at].boards += f64::from(outlook.is_new_board);
        accounts[at].work += outlook.done;
        while !job.is_proven() {
            if accounts[at].buying {
                job.limits.check()?;
                let wait = || self.bought.wait_timeout(accounts, Duration::from_millis(10));
                let woken = job.set_up(|job| job.limits.shared.crew.idle(wait));
                accounts = woken.unwrap_or_else(PoisonError::into_inner).0;
                continue;
            }
            let Some(offer) = self.choose(&mut accounts, at, &outlook, job) else {
                stock.clone_from(&accounts[at].stock);
                break;
            };
            accounts[at].buying = true;
            let owned = accounts[at].tables();
            drop(accounts);
            let bought = job.set_up(|job| self.buy(&offer, &owned, job.limits));
            accounts = self.accounts();
            (accounts[at].buying, accounts[at].offers) = (false, None);
            self.bought.notify_all();
            match bought {
                Ok(bought) => accounts[at].stock = Some(Arc::new(bought)),
                Err(Stop::Memory) => accounts[at].too_strong = offer.strength,
                Err(stop) => return Err(stop),
            }
            job.report(None);
        }
        Ok(())
    }

    /// The tables in use now.
    pub(super) fn stock(&self, frame: Frame) -> Option<Arc<Stock>> {
        self.accounts().iter().find(|account| account.frame == frame)?.stock.clone()
    }

    /// Puts in the cache every table that a goal's boards may want and the memory limit allows.
    pub fn stock_up(&self, goal: &Grid, limits: Limits) -> Result<(), Stop> {
        let (frame, lenses) = Frame::of(goal);
        let offers = self.offers(frame, lenses.len(), &[]);
        let affordable = offers.iter().filter(|offer| offer.fits(limits));
        affordable.into_iter().try_for_each(|offer| self.buy(offer, &[], limits).map(drop))
    }

    fn accounts(&self) -> MutexGuard<'_, Vec<Account>> {
        self.accounts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn offers(&self, frame: Frame, lenses: usize, owned: &[Arc<Table>]) -> Vec<Offer> {
        let offer = |Choice { partitions, strength }| Offer {
            quote: Quote::new(&distinct(&partitions), owned, self.cache.as_ref()),
            strength,
            partitions,
        };
        let all = patterns::choices(frame, lenses).into_iter().map(offer);
        all.filter(|offer| offer.quote.bytes <= MOST_BYTES).collect()
    }

    /// Takes out the offer that gains the most, if any gains.
    fn choose(
        &self,
        all: &mut [Account],
        at: usize,
        outlook: &Outlook,
        job: &Job,
    ) -> Option<Offer> {
        let account = &mut all[at];
        let strength = account.stock.as_ref().map_or(1.0, |stock| stock.strength);
        let typical_board = account.work / account.boards.max(1.0);
        let demand = account.work + outlook.foreseen + job.boards_to_come as f64 * typical_board;
        if demand / strength < LEAST_PRICE {
            return None;
        }
        if account.offers.is_none() {
            account.offers = Some(self.offers(account.frame, outlook.lenses, &account.tables()));
        }
        let gain = |offer: &Offer| demand / strength - demand / offer.strength - offer.price();
        let is_in_time = |offer: &Offer| {
            let seconds = || offer.price() * NODE_TIME / job.limits.shared.crew.threads() as f64;
            job.limits.time_left().is_none_or(|left| 1.5 * seconds() < left.as_secs_f64())
        };
        let too_strong = account.too_strong;
        let wanted =
            |offer: &Offer| gain(offer) > 0.0 && offer.strength < too_strong && is_in_time(offer);
        if account.offers.iter().flatten().any(|offer| wanted(offer) && !offer.fits(job.limits)) {
            // Other shapes' tables make way; they can be had again.
            let others = all.iter_mut().filter(|other| other.frame != outlook.frame);
            others.for_each(|other| (other.stock, other.offers) = (None, None));
        }
        let offers = all[at].offers.as_mut()?;
        let possible =
            (0..offers.len()).filter(|&i| wanted(&offers[i]) && offers[i].fits(job.limits));
        let best = possible.max_by(|&a, &b| gain(&offers[a]).total_cmp(&gain(&offers[b])))?;
        Some(offers.swap_remove(best))
    }

    fn buy(&self, offer: &Offer, owned: &[Arc<Table>], limits: Limits) -> Result<Stock, Stop> {
        let patterns = distinct(&offer.partitions);
        let tables = patterns::obtain(&patterns, owned, self.cache.as_ref(), limits)?;
        let of = |partition: &Partition| {
            tables.iter().filter(|table| partition.contains(&table.pattern())).cloned().collect()
        };
        Ok(Stock {
            partitions: offer.partitions.iter().map(of).collect(),
            strength: offer.strength,
        })
    }
}

impl Account {
    fn new(frame: Frame) -> Account {
        let (boards, work, too_strong) = (0.0, 0.0, f64::INFINITY);
        Account { frame, stock: None, offers: None, too_strong, buying: false, boards, work }
    }

    fn tables(&self) -> Vec<Arc<Table>> {
        self.stock.iter().flat_map(|stock| stock.partitions.concat()).collect()
    }
}

impl Offer {
    fn price(&self) -> f64 {
        self.quote.work as f64
    }

    fn fits(&self, limits: Limits) -> bool {
        limits.shared.memory.has_room(self.quote.bytes + self.quote.scratch)
    }
}

fn distinct(partitions: &[Partition]) -> Vec<Pattern> {
    let mut patterns = partitions.concat();
    patterns.sort_by_key(|pattern| pattern.homes);
    patterns.dedup();
    patterns
}
