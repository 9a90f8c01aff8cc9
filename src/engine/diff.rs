//! Compares the positions of two files.

use super::difference::Difference;
use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::snapshot::Snapshot;

impl Engine<'_> {
    /// Where two positions differ, exactly, even if they are infinite.
    pub fn diff(&self, a: &Input, b: &Input, moment: &Moment) -> Result<Difference, Error> {
        let is_source =
            |input: &Input| input.path.extension().is_none_or(|it| it.eq_ignore_ascii_case("ich"));
        let snapshot = |input: &Input| -> Result<Snapshot, Error> {
            let (mut engine, mut input) = (self.clone(), input.clone());
            let mut moment = moment.clone();
            // Beside a source file, an exported one has nothing to set, to pick or to play.
            if !is_source(&input) && (is_source(a) || is_source(b)) {
                (engine.settings.set, input.position, moment) = Default::default();
            }
            let position = engine.position_at(&input, &moment)?;
            Ok(Snapshot::of_position(&position, self.settings.fuel)?)
        };
        Ok(Difference::between(snapshot(a)?, snapshot(b)?, self.settings.fuel)?)
    }
}
