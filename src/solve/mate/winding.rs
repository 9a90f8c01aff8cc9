//! The rose and the huygen in an army. To the short cuts they are a leaper and a slider that nothing
//! blocks, which only favours White.

use std::sync::{Mutex, PoisonError};

use super::army::Army;
use super::man::{Man, Spot, along, is_between, offset};
use super::term::{Term, Zone};
use crate::board::{Fairy, Movement, Step};
use crate::rules::{arcs, directions, is_prime};

#[derive(Debug)]
pub struct Winding {
    pub movements: Vec<Movement>,
    /// Each arc is the squares that it lands on, counted from its start. None for a ride by primes.
    arcs: Vec<Vec<Step>>,
}

impl Winding {
    /// For a piece that only circles, or only rides by primes.
    pub fn of(fairy: &'static Fairy) -> Option<&'static Self> {
        static MADE: Mutex<Vec<(&Fairy, &Winding)>> = Mutex::new(Vec::new());
        let sizes = fairy.sizes().count();
        (sizes == fairy.circles.len() || sizes == fairy.prime_rides.len()).then_some(())?;
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = made.iter().find(|it| it.0 == fairy) {
            return Some(known);
        }
        let arcs = Vec::from_iter(fairy.circles.iter().flat_map(|it| arcs(*it)));
        let mut steps = arcs.concat();
        steps.extend(fairy.prime_rides.iter().flat_map(|it| directions(*it)));
        steps.sort_unstable();
        steps.dedup();
        let movement =
            |step| Movement { step, slides: arcs.is_empty(), quiet: true, captures: true };
        let movements = steps.into_iter().map(movement).collect();
        let winding = &*Box::leak(Box::new(Self { movements, arcs }));
        made.push((fairy, winding));
        Some(winding)
    }
}

impl Man {
    #[inline]
    pub fn rides_by_primes(&self) -> bool {
        self.winding.is_some() && self.slides()
    }
}

impl Army {
    /// Whether a winding piece on `from` has no way to go so far by this step.
    pub(super) fn is_barred(
        &self,
        winding: &Winding,
        from: Spot,
        step: [i8; 2],
        distance: Term,
        zone: &mut Zone,
    ) -> bool {
        if winding.arcs.is_empty() {
            // No inequality keeps a number prime, so the zone keeps it as it is.
            let is_prime = |term, zone: &mut Zone| is_prime(&zone.pin(term).into());
            let blocks = |zone: &mut Zone, (_, man): &(usize, &Man)| {
                is_between(man.at, from, step, distance, zone)
                    && is_prime(along(offset(from, man.at), step), zone)
            };
            return zone.find(self.standing(), blocks).is_some() || !is_prime(distance, zone);
        }
        let end = Step([step[0].into(), step[1].into(), 0]);
        let ways =
            winding.arcs.iter().filter_map(|it| Some(&it[..it.iter().position(|it| *it == end)?]));
        let is_open = |zone: &mut Zone, way: &&[Step]| {
            let mut spots = way.iter().map(|Step([x, y, _])| [from[0] + *x, from[1] + *y]);
            spots.all(|spot| self.admits(spot, zone) && self.occupant(spot, zone).is_none())
        };
        zone.find(ways, is_open).is_none()
    }
}
