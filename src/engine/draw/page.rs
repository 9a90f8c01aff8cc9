//! A page to explore in a browser: the whole position, its game and its verdicts.

use super::scenes::{Stage, look_alike, named};
use super::view::Picture;
use crate::arith::{Assignment, Int, smallest};
use crate::board::Window;
use crate::claim::{Claim, Setting};
use crate::engine::check::{Detail, Judgement, VerdictReport};
use crate::engine::document::{Needs, bare_construction};
use crate::engine::error::Error;
use crate::engine::game::{Moment, Played};
use crate::engine::handle::Engine;
use crate::engine::load::{Input, Loaded};
use crate::play::Ply;
use crate::render::default_window;
use crate::render::viewer::{self, Parameter, Reason, Scenes, ViewerPage};
use crate::source::{Diagnostic, Severity};

/// How far the first view goes each way from its middle.
const REACH: [i64; 2] = [16, 16];
/// The plies of the longest game that a page holds whole. They take about 2 MB.
const LONGEST: usize = 30_000;
/// The plies that a page holds of a longer game, or of one that cannot be played to its end.
const OPENING: usize = 2000;

impl Engine<'_> {
    /// A page can be scrolled anywhere, so it has the whole position if that can be unfolded.
    fn load_for_page(&self, input: &Input, window: Option<&Window>) -> Result<Loaded, Error> {
        let name = input.position.as_deref();
        let loaded = self.select(self.open(&input.path, Needs::CLAIMS)?, name)?;
        let Some(part) = window.filter(|_| !loaded.construction.is_whole) else {
            return loaded.whole();
        };
        let message = format!("the page has only the pieces and the moves in the window {part}");
        self.remark(Diagnostic::warning(message));
        let source = loaded.document.source().clone();
        self.select(self.elaborate(source, Needs { claims: true, window }), name)
    }

    /// The text of one self-contained HTML file.
    pub fn page(&self, input: &Input, picture: &Picture) -> Result<String, Error> {
        let mut loaded = self.load_for_page(input, picture.view.window.as_ref())?;
        loaded.document.keep_only(&loaded.construction.name);
        let checked = self.check(&loaded.document, Detail { explain: true, ..Detail::default() });
        let data = self.data_for_page(&loaded, picture, &Vec::from_iter(checked.summary()))?;
        Ok(viewer::page(picture.caption.as_ref().unwrap_or(&loaded.construction.name), &data))
    }

    /// The JSON that such a page holds, for verdicts that are known.
    pub fn page_data(
        &self,
        input: &Input,
        picture: &Picture,
        judgements: &[&Judgement],
    ) -> Result<String, Error> {
        self.data_for_page(
            &self.load_for_page(input, picture.view.window.as_ref())?,
            picture,
            judgements,
        )
    }

    fn data_for_page(
        &self,
        loaded: &Loaded,
        picture: &Picture,
        judgements: &[&Judgement],
    ) -> Result<String, Error> {
        let (document, built, view) = (&loaded.document, &loaded.construction, &picture.view);
        let (mut game, mut is_opening) = match view.moment.then.is_empty() {
            true => self.game_for_page(loaded, &view.moment),
            false => (Some(self.game_until(loaded, &view.moment)?), false),
        };
        if let Some((game, window)) =
            game.as_mut().zip(view.window.as_ref()).filter(|_| !built.is_whole)
        {
            let is_inside =
                |ply: &&Ply| window.contains(&ply.play.from) && window.contains(&ply.play.to);
            let inside = game.playout.plies.iter().take_while(is_inside).count();
            is_opening |= inside < game.playout.plies.len();
            game.truncate(inside);
        }
        // A claim may be about other values of the parameters than those that were set.
        let other = (game.as_ref().map(|game| &game.playout.start))
            .filter(|start| !built.parameters.is_empty() && !look_alike(start, &built.position))
            .map(|start| bare_construction(&built.name, start.clone()));
        let construction = other.as_ref().unwrap_or(built);
        let plies = game.as_ref().map_or(&[][..], |game| &game.playout.plies);

        let report = |judgement: &&Judgement| VerdictReport::new(&document.sources, judgement);
        let mut stage = Stage::new(&construction.position, plies, view.moment.seed);
        let scenes = judgements.iter().map(|it| self.scenes(loaded, it, &mut stage)).collect();

        let window = || default_window(&construction.position, None, REACH);
        let asked = view.moment.ply.unwrap_or_default().saturating_add(view.moment.then.len());
        let page = ViewerPage {
            construction,
            parameters: self.parameters_shown(loaded, game.is_some()),
            labelled: picture.gadgets.as_deref(),
            window: &view.window.clone().unwrap_or_else(window),
            is_window_asked: view.window.is_some(),
            game: game.as_ref().map(|game| (&game.playout, asked.min(plies.len()))),
            is_opening,
            values: &game.as_ref().map(|game| game.values()).unwrap_or_default(),
            claims: Vec::from_iter(judgements.iter().map(report)),
            scenes,
            boards: &stage.boards,
        };
        Ok(page.to_json())
    }

    /// As much of the game as a page holds, and whether that is only its opening. A page is a good
    /// way to look at a line that does not hold yet, so a fault is only a warning.
    fn game_for_page(&self, loaded: &Loaded, moment: &Moment) -> (Option<Played>, bool) {
        let until = |ply| self.game(loaded, &Moment { ply: Some(ply), ..moment.clone() });
        let asked = moment.ply.unwrap_or_default();
        let most = asked.max(LONGEST);
        let trouble = match until(most.saturating_add(1)) {
            Ok(Some(game)) if game.playout.plies.len() > most => {
                Diagnostic::warning(format!("the play is longer than {most} plies"))
            }
            Ok(game) => return (game, false),
            Err(error) => Diagnostic { severity: Severity::Warning, ..error },
        };
        let plies = if asked == Moment::END { OPENING } else { asked.max(OPENING) };
        let mut opening = until(plies).ok().flatten();
        // The moves of an ICN file come all at once.
        opening.iter_mut().for_each(|game| game.truncate(plies));
        let is_opening = opening.is_some();
        let note =
            if is_opening { "so the page has only the opening" } else { "so the page has no game" };
        self.listener.warn(&loaded.document.sources, &[trouble.note(note)]);
        (opening, is_opening)
    }

    /// The values of the parameters on the page's board, which are those of its game if it has one.
    fn parameters_shown(&self, loaded: &Loaded, has_game: bool) -> Vec<Parameter> {
        let claim = loaded.claim_with_line().filter(|_| has_game);
        let values = claim.and_then(|claim| Some(named(claim, &self.parameters(claim)?)));
        let parameter = |(name, value): (String, Int)| {
            let mut arguments = claim.iter().flat_map(|claim| &claim.arguments);
            let reason = if self.settings.set.contains(&(name.clone(), value.clone())) {
                Reason::Set
            } else if arguments.any(|(it, form)| *it == name && form.terms().is_empty()) {
                Reason::Claim
            } else {
                Reason::Smallest
            };
            Parameter::new(name, &value, reason)
        };
        let values = values.unwrap_or_else(|| loaded.construction.parameters.clone());
        values.into_iter().map(parameter).collect()
    }

    fn scenes(&self, loaded: &Loaded, judgement: &Judgement, stage: &mut Stage) -> Scenes {
        let values = |claim: &Claim| -> Option<Assignment> {
            let Setting { given, parameters, .. } = &claim.setting;
            self.parameters(claim).or_else(|| smallest(given, parameters))
        };
        let cases = loaded.claims().filter(|claim| claim.span == judgement.span);
        let cases = Vec::from_iter(cases.filter_map(|claim| Some((claim, values(claim)?))));
        Scenes {
            open: stage.open_turns(judgement, &cases),
            faults: judgement.faults().map(|it| stage.failure(it.witness.as_ref()?)).collect(),
        }
    }
}
