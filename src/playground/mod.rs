//! The engine behind the playground in `web/`. Requests and replies are JSON, which
//! `web/src/playground/engine/jobs.ts` describes. It does no input or output of its own.

mod board;
mod editing;
mod files;
mod host;
mod questions;
mod request;

use std::path::Path;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::board::Square;
use crate::engine::{
    Analysis, CheckReport, Checked, Detail, Engine, Error, File, Input, Needs, Picture, Settings,
    View,
};
use crate::ide::{self, Problem};
use board::BoardData;
use files::Files;
pub use host::Host;
use host::Hosted;
use request::{Game, Job, Request};

/// It remembers the last check and the last game, for as long as the files stay the same.
#[derive(Default)]
pub struct Playground {
    files: Files,
    checked: Option<Checked>,
    game: Option<(Game, Analysis)>,
}

type Reply = Result<Box<RawValue>, Error>;

fn reply(value: impl Serialize) -> Reply {
    Ok(to_raw_value(&value).expect("a report serialises"))
}

/// Each fault with its place and its notes.
fn words(error: &Error) -> String {
    let faults = error.diagnostics();
    let each = faults.list.iter().map(|fault| {
        let place = fault.labels.first().map(|(span, _)| faults.sources.place(*span) + ": ");
        let lines = [&fault.message].into_iter().chain(&fault.notes).cloned();
        place.unwrap_or_default() + &Vec::from_iter(lines).join("\n")
    });
    Vec::from_iter(each).join("\n")
}

#[derive(Serialize)]
struct Findings {
    report: CheckReport,
    problems: Vec<Problem>,
}

impl Playground {
    /// The text of a file, read as the command line reads it.
    pub fn decode(name: String, bytes: Vec<u8>) -> Result<String, String> {
        File { name, bytes }.decode().map(|it| it.text).map_err(|it| words(&it))
    }

    /// The reply as JSON, or words for the user.
    pub fn answer(&mut self, request: &str, host: &dyn Host) -> Result<String, String> {
        let Request { files, path, position, set, job } =
            serde_json::from_str(request).map_err(|it| it.to_string())?;
        let files = Files { path, texts: files };
        if files != self.files {
            *self = Self { files: files.clone(), ..Self::default() };
        }
        let (host, settings) = (Hosted::new(host), Settings { set: set.0, ..Settings::default() });
        let engine = Engine { world: &files, settings, listener: &host, store: &host };
        let input = Input { path: files.path.clone().into(), position };
        let reply = self.work(&engine, &input, job, &host);
        self.game.take_if(|(_, analysis)| analysis.is_exact().is_err());
        reply.map(|json| json.get().into()).map_err(|it| words(&it))
    }

    fn work(&mut self, engine: &Engine, input: &Input, job: Job, host: &Hosted) -> Reply {
        match job {
            Job::Examples => reply(files::examples()),
            Job::Read => reply(files::built_in(engine, &input.path)?),
            Job::Edit(request) => editing::answer(engine, &input.path, request),
            Job::Board { window } => board::answer(engine, input, window.map(|it| it.0)),
            Job::Check { explain } => self.check(engine, &input.path, explain),
            Job::Proofs => {
                let claims =
                    self.checked.iter().flat_map(|it| &it.judgements).filter(|it| !it.is_lemma());
                reply(Vec::from_iter(
                    claims.filter_map(|it| it.proof()).map(|it| (it.name.clone(), it.to_text())),
                ))
            }
            Job::Verify => reply(engine.verify(&input.path)?),
            Job::Page { window } => {
                let view = View { window: window.map(|it| it.0), ..View::default() };
                let judgements = Vec::from_iter(self.checked.iter().flat_map(|it| it.summary()));
                let json = engine.page_data(
                    input,
                    &Picture { view, ..Picture::default() },
                    &judgements,
                )?;
                Ok(RawValue::from_string(json).expect("it is JSON"))
            }
            Job::Start { game } => {
                let analysis = self.analysis(engine, input, game)?;
                reply(BoardData::of_game(analysis))
            }
            Job::Play { game, moves } => {
                let analysis = self.analysis(engine, input, game)?;
                analysis.go_to(&moves.0)?;
                reply(analysis.report()?)
            }
            Job::Targets { game, moves, from, landings } => {
                let analysis = self.analysis(engine, input, game)?;
                analysis.go_to(&moves.0)?;
                let landings: Vec<Square> = landings.into_iter().map(|it| it.0).collect();
                reply(analysis.targets(&from.0, &landings)?)
            }
            Job::Position { game, moves } => {
                let analysis = self.analysis(engine, input, game)?;
                analysis.go_to(&moves.0)?;
                reply(engine.json(&analysis.position()?, &Default::default())?)
            }
            Job::Ask(question) => questions::answer(engine, input, question, host),
        }
    }

    fn check(&mut self, engine: &Engine, path: &Path, explain: bool) -> Reply {
        let document = engine.open(path, Needs::CLAIMS)?;
        let checked = engine.check(&document, Detail { explain, ..Detail::default() });
        let mut report = CheckReport::default();
        report.add(&document.sources, &checked);
        let problems = ide::checking_problems(&document, &checked);
        (self.checked, self.game) = (Some(checked), None);
        reply(Findings { report, problems })
    }

    fn analysis(
        &mut self,
        engine: &Engine,
        input: &Input,
        game: Game,
    ) -> Result<&mut Analysis, Error> {
        let analysis = match self.game.take().filter(|(known, _)| *known == game) {
            Some((_, analysis)) => analysis,
            None => {
                let settings = Settings { set: game.set.0.clone(), ..Settings::default() };
                let input = Input { position: game.position.clone(), ..input.clone() };
                let engine = Engine { settings, ..engine.clone() };
                engine.analysis(&input, game.claim, self.checked.as_ref(), &game.number.0)?
            }
        };
        Ok(&mut self.game.insert((game, analysis)).1)
    }
}
